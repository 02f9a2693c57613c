"""Pasting a list, and correcting it in the preview."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.cast import HOSTILE
from tests.desk.forms import Form, at, text_of
from tests.reports.table import ORKS
from tests.rosters.lists import sample

RAID = "Fast Attack\n3x Bikes (75 pts)\n5x Jets (90 pts)\n2x Buggies (80 pts)"


def page(club):
    return Form(club.ann, at(club, "roster-import", ORKS))


def preview(club, **given):
    """The preview's own form, as it is first shown."""
    form = page(club)
    response = form.send(**given)
    form.data, form.text = {}, text_of(response)
    form.feed(response.text)
    return form


def imported(club):
    return list(club.campaign.units.values_list("name", "role", "full_strength", "points"))


def test_a_pasted_list_is_imported_with_a_corrected_model_count(club):
    form = preview(club, text=sample("text-sections.txt").decode())
    assert "4 units, 1,035 points" in form.text
    refused = form.send({"models-1": 0, "role-3": "elites"})
    assert "A unit has 1 to 1,000 models" in text_of(refused)
    assert 'value="elites" selected' in refused.text
    form.save({"models-1": 15, "role-3": "elites"})
    assert imported(club) == [
        ("Colonel Varn", "primary_hq", 1, 85),
        ("Line Infantry", "basic", 15, 120),
        ("Troop Carrier", "support", 1, 85),
        ("Siege Tank", "elites", 1, 745),
    ]


def test_a_text_file_can_be_uploaded(club):
    file = SimpleUploadedFile("list.txt", sample("text-old-battlescribe.txt"))
    preview(club, file=file).save()
    assert imported(club) == [
        ("Dark Lord", "primary_hq", 1, 105),
        ("Legionaries", "basic", 10, 160),
    ]


def test_an_unknown_category_is_asked_about_once_and_a_unit_may_differ(club):
    rows = b"Name,Role,Points\nBikes,Fast Attack,75\nJets,Fast Attack,90\nBuggies,fast attack,80"
    form = preview(club, file=SimpleUploadedFile("list.csv", rows))
    assert form.text.count("Choose a role") == 1
    assert "Choose a role for these units" in text_of(form.send({"role-2": "support"}))
    form.save({"category-0": "elites", "role-2": "support"})
    assert [unit[1] for unit in imported(club)] == ["elites", "elites", "support"]


def test_leaving_everything_out_does_not_empty_the_army(club, mob):
    refused = preview(club, text=RAID).send({"category-0": "leave-out", "replace": "on"})
    assert "nothing to import" in text_of(refused)
    assert club.campaign.units.filter(removed=False).count() == 1


def test_the_preview_says_when_the_total_differs_and_offers_the_text_again(club):
    form = preview(club, text=f"{RAID}\n{HOSTILE} (5 pts)\nTotal: 300 pts")
    assert "total as 300 points, but what was read adds up to 250" in form.text
    assert form.data["text"].startswith(RAID)
    again = form.send()
    assert RAID in again.text
    assert "<Ø>" not in again.text


def test_text_that_is_refused_stays_in_the_box(club):
    refused = page(club).send(text="My lovely army")
    assert refused.status_code == 422
    assert "No unit was found" in refused.text
    assert "My lovely army</textarea>" in refused.text


def test_a_list_must_be_given_in_one_way(club):
    assert "Paste your list into the box" in page(club).send().text
    both = page(club).send(text=RAID, file=SimpleUploadedFile("list.txt", b"Boss (90 pts)"))
    assert "You pasted a list and chose a file" in both.text
