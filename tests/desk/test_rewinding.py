import re

import pytest

from campaign.journal import history, snapshots
from tests.cast import client_of
from tests.desk.forms import Form, at, last_entry, text_of


def rewind(club, to):
    return Form(club.gm, at(club, "rewind", to))


def test_the_preview_shows_the_map_then_and_what_would_be_undone_and_changes_nothing(war):
    then, hex = last_entry(war).number, war.game.hexes_of(2)[0].id
    Form(war.gm, at(war, "correct", "hex")).save(hex=hex, owner=3, reason="A slip of the hand")
    text = rewind(war, then).text
    assert re.search(f'data-hex="{hex}"[^>]* data-owner="2"', text)
    assert f"1 ringed hex would change hands: {hex}." in text
    assert "1 entry would be undone" in text and "A slip of the hand" in text
    assert war.game.hex(hex).owner == 3


@pytest.mark.slow
def test_a_rewind_restores_the_state_and_can_itself_be_undone(war):
    then, owners = last_entry(war).number, snapshots.of_rows(war.campaign)["hex"]
    war.play_until(lambda game: game.turn == 3)
    latest, later = last_entry(war).number, snapshots.of_rows(war.campaign)
    assert "Give a reason" in text_of(rewind(war, then).send())
    rewind(war, then).save(reason="The wrong map")
    assert (war.game.turn, snapshots.of_rows(war.campaign)["hex"]) == (1, owners)

    listing = Form(war.gm, at(war, "rewinds")).text
    assert f'href="{at(war, "rewind", latest)}">' in listing.split("Undo this rewind")[0]
    undo = rewind(war, latest)
    assert f"{latest - then} entries would be brought back" in undo.text
    assert "<h1>Undo the rewind</h1>" in undo.text
    undo.save(reason="It was the right map")
    assert snapshots.of_rows(war.campaign) == later
    assert last_entry(war).rewound_to == latest
    assert history.mismatches(war.campaign) == []


@pytest.mark.slow
def test_the_same_dice_come_up_after_a_rewind(war):
    def rolls(since):
        entries = war.campaign.entries.filter(number__gt=since)
        return [e for entry in entries for e in entry.events if e["kind"].endswith("-rolled")]

    def pass_until_an_appraisal_is_over():
        while war.game.turn < 4:
            row = war.campaign.waiting.first()
            Form(war.gm, at(war, "pass-for", row.number)).save(reason="Quiet")

    then = last_entry(war).number
    pass_until_an_appraisal_is_over()
    first = rolls(then)
    assert {"order-rolled", "takeovers-rolled"} <= {event["kind"] for event in first}
    rewind(war, then).save(reason="Fishing")
    again = last_entry(war).number
    pass_until_an_appraisal_is_over()
    assert rolls(again) == first


def test_forms_left_open_from_before_a_rewind_are_refused_kindly(war):
    row, then = war.waiting("attack"), last_entry(war).number
    award = Form(war.gm, at(war, "correct", "artifact"))
    war.play_until("report")
    rewind(war, then).save(reason="Again")
    entry = last_entry(war)

    move = client_of(war.holder(row.army_number)).post(
        at(war, "answer"), {"waiting": row.number}, follow=True
    )
    assert "Play had already moved on" in text_of(move)
    refusal = text_of(award.send(army=2, reason="Typed with care"))
    assert "rewound the campaign after this page was opened" in refusal
    assert "Typed with care" in refusal
    assert last_entry(war) == entry


def test_a_preview_that_play_has_overtaken_is_shown_again(war):
    form = rewind(war, last_entry(war).number - 1)
    war.play_until("report")
    text = text_of(form.send(reason="Typed with care"))
    assert "Play has moved on since this preview" in text and "2 entries would be undone" in text
    assert war.waiting("report")


@pytest.mark.slow
def test_only_entries_since_the_start_are_offered_thirty_to_a_page(club):
    client = client_of(club.gm)
    assert "nothing to rewind" in client.get(at(club, "rewinds")).text
    start = last_entry(club).number + 1
    club.play_until(lambda game: game.turn == 4)
    assert client.get(at(club, "rewinds")).text.count("Preview<") == 29
    oldest = client.get(at(club, "rewinds"), {"page": 99}).text
    assert at(club, "rewind", start) in oldest and at(club, "rewind", start - 1) not in oldest
    for number in (start - 1, 9999):
        assert client.get(at(club, "rewind", number)).status_code == 404


@pytest.mark.slow
def test_the_list_of_entries_can_be_narrowed_to_one_turn(war):
    war.play_until(lambda game: game.turn == 3)
    for asked, turns in [("1", {"1"}), ("2", {"2"})]:
        text = Form(war.gm, f"{at(war, 'rewinds')}?turn={asked}").text
        assert set(re.findall(r"· turn (\d+)", text)) == turns
    assert "· turn 2" in Form(war.gm, f"{at(war, 'rewinds')}?turn=soon").text
