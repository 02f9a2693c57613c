import re

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse

from campaign.chronicle import sentences
from campaign.desk.urls import urlpatterns
from campaign.engine import Phase
from campaign.engine.battle.reports import Dispute
from campaign.journal import history
from campaign.models import Campaign, Entry
from tests.cast import HOSTILE, client_of, make_club
from tests.desk.forms import Form, admin_url, at, last_entry, list_url, text_of


def correction(club, what):
    return Form(club.gm, at(club, "correct", what))


@pytest.mark.slow
def test_every_desk_route_is_for_this_campaigns_gms_alone(war, stranger):
    rival, before = make_club("Another", prefix="x").gm, last_entry(war)
    arguments = {"number": 2, "what": "stop"}
    for who, status in [(None, 302), (stranger, 404), (rival, 404), (war.ann, 403)]:
        client = client_of(who)
        for route in urlpatterns[0].url_patterns:
            url = at(war, route.name, *(arguments[name] for name in route.pattern.converters))
            for response in (client.get(url), client.post(url, {"reason": "x", "on": "yes"})):
                assert response.status_code == status, (who, url)
    assert last_entry(war) == before


@pytest.mark.slow
def test_the_desk_says_who_is_waited_on_at_every_phase(club):
    def desk():
        return Form(club.gm, at(club, "desk")).text

    assert "to start the campaign" in desk() and club.campaign.invite in desk()
    club.play_until("confirm")
    row = club.waiting("confirm")
    assert "to accept a result" in desk() and "Settle battle" not in desk()
    club.do(Dispute(row.army_number, row.attack))
    assert f"Settle battle {row.attack}" in desk()
    club.play_until(lambda game: game.turn == 2)
    assert f"Amend battle {row.attack}" in desk()
    correction(club, "stop").save(reason="The hall closed")
    assert "The campaign has ended" in desk() and "Call the last turn" not in desk()
    assert "<Ø>" not in client_of(club.gm).get(at(club, "desk")).text


def test_a_gm_makes_their_own_move_and_acts_only_for_others(war):
    for army, own in [(1, True), (2, False)]:
        while (row := war.waiting("attack")).army_number != army:
            war.do(row.decision.command([]))
        desk = Form(war.gm, at(war, "desk")).text
        assert ("Make your move" in desk, "(you)" in desk) == (own, own)
        assert ("Act for them" in desk, "Pass for them" in desk) == (not own, not own)


def test_the_header_lights_the_desk_on_its_pages_at_other_addresses(club):
    for url in (at(club, "setup"), at(club, "army-add"), list_url(club, "faction")):
        header = client_of(club.gm).get(url).text.split("</header>")[0]
        assert re.findall(r'href="([^"]*)" aria-current', header) == [at(club, "desk")]


def test_no_select_in_the_admin_has_dashes_for_its_blank(club):
    club.gm.user.is_superuser = True
    club.gm.user.save()
    objective = admin_url(club, "objective", "orks", "primary")
    for url in (admin_url(club, "army", "2"), objective, reverse("admin:name-gm")):
        blanks = re.findall(r'<option value=""[^>]*>([^<]*)', Form(club.gm, url).text)
        assert blanks and all(label[0].isalpha() for label in blanks)


@pytest.mark.parametrize(
    ("kind", "happening"),
    [
        ("position", "position-picked"),
        ("deploy", "deployed"),
        ("attack", "passed"),
        ("fortify", "fortified"),
    ],
)
@pytest.mark.slow
def test_a_pass_declines_or_else_answers_peacefully_and_only_once(club, kind, happening):
    club.play_until(kind)
    row = club.waiting(kind)
    form = Form(club.gm, at(club, "pass-for", row.number))
    assert "Give a reason" in text_of(form.send())
    form.save(reason="On holiday")
    entry = last_entry(club)
    assert (entry.army_number, entry.note, entry.events[0]["kind"]) == (
        row.army_number,
        "On holiday",
        happening,
    )
    assert len(entry.events[0].get("hexes", [])) == (5 if kind == "deploy" else 0)
    form.save(reason="On holiday")
    assert last_entry(club) == entry


def test_a_hex_is_corrected_with_a_reason_that_players_read(war):
    hex = war.game.hexes_of(2)[0]
    correction(war, "hex").save(hex=hex.id.lower(), held=3, reason="Three on paper")
    assert (war.game.hex(hex.id).owner, war.game.hex(hex.id).held) == (2, 3)
    assert "Three on paper" in sentences.tell(war.campaign, [last_entry(war)])[0].text
    correction(war, "hex").save(hex=hex.id, owner=3, artifact="place", reason="Mixed up")
    now = war.game.hex(hex.id)
    assert (now.owner, now.held, now.artifact) == (3, 0, True)
    assert history.mismatches(war.campaign) == []


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"hex": "I-Z9", "owner": 2}, "There is no hex I-Z9"),
        ({"hex": "I-E5", "owner": 0, "held": 2}, "without an owner"),
        ({"hex": "I-E5"}, "like that already"),
    ],
)
def test_a_refused_correction_says_why_and_keeps_the_reason(war, values, why):
    response = correction(war, "hex").send(values, reason="Typed with care")
    assert response.status_code == 422
    assert why in text_of(response) and "Typed with care" in text_of(response)


def test_a_corrected_tally_carries_its_objective_with_it(war):
    assert "No army has an objective that keeps a tally" in correction(war, "tally").text
    war.add_army("dark-eldar", "violet")
    war.play_until(lambda game: game.turn == 2)
    correction(war, "tally").save(tally="4 souls", total=500, reason="A missed squad")
    assert (war.game.armies[4].souls, war.game.armies[4].completed) == (500, ["primary"])
    correction(war, "tally").save(tally="4 souls", total=499, reason="One fled")
    assert war.game.armies[4].completed == []


def test_an_objective_can_be_failed_and_reopened(war):
    correction(war, "objective").save(objective="2 secondary", state="failed", reason="Lost it")
    assert war.game.armies[2].failed == ["secondary"]
    correction(war, "objective").save(objective="2 secondary", state="open", reason="No, a draw")
    assert war.game.armies[2].failed == []


def test_a_double_click_awards_one_artifact_and_it_can_be_taken_away(war):
    form = correction(war, "artifact")
    form.save(army=3, artifact=2, reason="Best painted")
    form.save(army=3, artifact=2, reason="Best painted")
    assert war.game.armies[3].artifacts == [2]
    assert f"{HOSTILE} (holds {war.game.artifacts[2].name})" in correction(war, "artifact").text
    correction(war, "artifact").save(action="take", army=3, artifact=2, reason="A recount")
    assert war.game.armies[3].artifacts == []


def test_calling_the_last_turn_ends_the_campaign_after_its_appraisal(war):
    correction(war, "last-turn").save(reason="Summer")
    desk = Form(war.gm, at(war, "desk")).text
    assert "Turn 1 has been called as the last" in desk and "Call the last turn" not in desk
    assert "This is already the last turn" in correction(war, "last-turn").text
    game = war.play_until(lambda game: game.phase == Phase.ENDED)
    assert (game.turn, game.appraisal) == (1, 1)


@pytest.mark.slow
def test_deleting_a_campaign_takes_its_name_and_leaves_nothing_of_it(
    war, django_capture_on_commit_callbacks
):
    other = make_club("Another", prefix="x").campaign
    war.play_until(lambda game: game.turn == 2)
    files = {name: ContentFile(b"jpeg", f"{name}.jpg") for name in ("image", "thumbnail")}
    photo = war.campaign.attacks.first().photos.create(width=1, height=1, **files)
    form = Form(war.gm, at(war, "campaign-delete"))
    assert form.send(name="Another").status_code == 422
    assert default_storage.exists(photo.image.name)
    with django_capture_on_commit_callbacks(execute=True):
        form.save(name="the test war")
    assert list(Campaign.objects.all()) == [other]
    assert not Entry.objects.exclude(campaign=other).exists()
    assert default_storage.listdir("photos") == ([], [])


@pytest.mark.slow
def test_deleting_a_campaign_removes_the_picture_of_its_map(
    war, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.DATA_DIR = tmp_path
    client_of(war.gm).get(at(war, "map-png"))
    assert len(list(tmp_path.glob("cache/maps/*"))) == 1
    with django_capture_on_commit_callbacks(execute=True):
        Form(war.gm, at(war, "campaign-delete")).save(name="the test war")
    assert list(tmp_path.glob("cache/maps/*")) == []


def test_a_picked_objective_is_shown_in_words_as_it_stands(war):
    war.add_army("chaos", "red")
    war.play_until(lambda game: game.turn == 2)
    correction(war, "objective").save(objective="4 primary", state="open", stages=1, reason="Paper")
    form = Form(war.gm, at(war, "correct", "objective") + "?objective=4+primary")
    assert "Stage 1: Hold 3 connected cities" in form.text
    form.save(state="failed", reason="Only the state was wrong")
    chaos = war.game.armies[4]
    assert (chaos.failed, chaos.stages["primary"]) == (["primary"], [1])
    plain = Form(war.gm, at(war, "correct", "objective") + "?objective=2+primary").text
    assert "hexes across the planets" in plain and "Stage 1" not in plain
