import pytest
from django.urls import reverse

from campaign.engine import Phase
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.state.board import Bonus
from campaign.engine.state.factions import Aim
from campaign.journal import history
from campaign.lobby.creating import add_member
from campaign.models import Campaign
from tests.cast import HOSTILE, client_of, make_club, make_user
from tests.desk.forms import Form, admin_url, last_entry, list_url, text_of

pytestmark = pytest.mark.slow


def edit(club, *row):
    return Form(club.gm, admin_url(club, *row))


def condition(index, **values):
    return {f"conditions-{index}-{name}": value for name, value in values.items()}


def refused(club, form, values):
    before = club.campaign.entries.count()
    response = form.send(values)
    assert response.status_code == 200
    assert club.campaign.entries.count() == before
    return text_of(response)


def test_an_edit_is_logged_in_plain_words_and_takes_effect(war):
    edit(war, "campaign").save(last_turn=9, elimination=None, attacked_limit=2)
    assert last_entry(war).note == (
        "Changed the settings: most attacks on one army in a turn from none to 2; "
        "last turn from 18 to 9; knocking out armies turned off."
    )
    assert (war.game.settings.last_turn, war.game.settings.elimination) == (9, False)


def test_saving_a_form_untouched_changes_and_logs_nothing(war):
    rows = [("campaign",), ("hex", "I-E5"), ("artifact", "1"), ("army", "3")]
    for slug in ("chaos", "eldar", "dark-eldar"):  # stages, a named hex, marks and tiers
        rows += [("faction", slug), ("objective", slug, "primary")]
    before = last_entry(war)
    for row in rows:
        edit(war, *row).save()
        assert last_entry(war) == before, row


def test_a_campaign_with_an_underscore_in_its_address_can_be_edited(db):
    club = make_club("War_40k")
    edit(club, "faction", "orks").save(rating=6)
    assert club.game.armies[2].faction.rating == 6


def test_an_old_page_undoes_neither_play_nor_another_gms_edit(war):
    old, old_hex = edit(war, "campaign"), edit(war, "hex", "I-E5")
    edit(war, "campaign").save(confirmed_at=2)
    war.play_until(lambda game: game.turn == 2)
    old.save(away_limit=5, turn=99, phase="ended")
    old_hex.save(name="The Spire", owner=3, held=9)
    game = war.game
    assert (game.turn, game.settings.confirmed_at, game.settings.away_limit) == (2, 2, 5)
    assert history.mismatches(war.campaign) == []


def test_an_edit_that_frees_a_decision_lets_play_run_on(war):
    edit(war, "campaign").save(one_battle_at_a_time="on")
    war.play_until("report")
    assert not war.waiting("attack")
    edit(war, "campaign").save(one_battle_at_a_time=None)
    assert war.waiting("attack")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"last_turn": 1}, "has reached turn 2"),
        ({"first_turn": 2}, "its first turn is fixed"),
        ({"starting_artifacts": 1}, "The artifacts have been placed"),
        ({"major_margin": 7}, "total slaughter a bigger lead still"),
        ({"appraisal_every": 0}, "Enter a whole number from 1 to 50."),
    ],
)
def test_settings_that_would_strand_the_campaign_are_refused(war, values, reason):
    war.play_until(lambda game: game.turn == 2)
    text = refused(war, edit(war, "campaign"), values | {"name": "Typed with care"})
    assert reason in text and "Nothing was saved" in text and "Typed with care" in text


def test_deployment_must_fit_the_map_and_is_fixed_while_under_way(club):
    form = edit(club, "campaign")
    assert "take 180 hexes, and the map has 173" in refused(club, form, {"starting_hexes": 60})
    club.play_until("deploy")
    assert "Deployment is under way" in refused(club, form, {"starting_hexes": 3})


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (condition(0, DELETE="on"), "needs at least one condition"),
        (condition(1, kind="hexes", stage=2), "stages cannot be added or removed"),
        (condition(0, amount=500), "the planets have only"),
        (condition(1, kind="hexes", tile="master", scope="world", world="I"), "has no Master"),
        (condition(1, kind="hex"), "Pick the hex."),
        (condition(1, kind="hex", hex="IX-A1"), "Select a valid choice"),
        (condition(1, kind="hexes", scope="world"), "Pick the world."),
        (condition(1, kind="share", amount=101), "at most 100"),
        (condition(1, kind="souls", amount=500, tiers="400"), "above 500"),
        (condition(1, kind="souls", tiers="[1000]"), "whole numbers"),
    ],
)
def test_an_objective_that_could_not_be_played_is_refused(war, values, reason):
    assert reason in refused(war, edit(war, "objective", "orks", "primary"), values)


def test_a_stage_is_deleted_only_from_an_objective_that_nobody_plays(club):
    count = (
        club.campaign.factions.get(slug="chaos").objectives.get(aim="primary").conditions.count()
    )
    club.add_army("chaos", "red")
    club.play_until("deploy")
    last_stage = condition(count - 1, DELETE="on")
    form = edit(club, "objective", "chaos", "primary")
    assert "stages 1, 2 and 3" in refused(club, form, last_stage)
    club = make_club("Without Chaos", prefix="x")
    club.play_until("deploy")
    edit(club, "objective", "chaos", "primary").save(last_stage)
    assert "Stage 2" in last_entry(club).note and "Stage 3" not in last_entry(club).note


def test_what_is_in_use_cannot_be_deleted(war):
    for row, reason in [(("faction", "orks"), "faction of Orks"), (("artifact", "1"), "started")]:
        form = Form(war.gm, admin_url(war, *row, page="delete"))
        assert reason in refused(war, form, {"post": "yes"})
    for row in [("army", "2"), ("hex", "I-E5"), ("objective", "orks", "primary"), ("campaign",)]:
        url = admin_url(war, *row, page="delete")
        assert client_of(war.gm).post(url, {"post": "yes"}).status_code == 403
    Form(war.gm, admin_url(war, "faction", "eldar", page="delete")).save(post="yes")
    assert last_entry(war).note == "Deleted the faction Eldar."
    assert war.campaign.factions.count() == 6


def test_artifacts_are_numbered_for_the_gm(club):
    Form(club.gm, admin_url(club, "artifact", "2", page="delete")).save(post="yes")
    Form(club.gm, list_url(club, "artifact", "add")).save(name=HOSTILE, percent=7)
    artifacts = club.game.artifacts
    assert list(artifacts) == [1, 3, 4, 5, 6, 7]
    assert (artifacts[7].name, artifacts[7].bonus) == (HOSTILE, Bonus(percent=7))
    assert "<Ø>" not in client_of(club.gm).get(list_url(club, "artifact")).text


def test_any_hex_can_be_made_a_unique_tile(war):
    edit(war, "hex", "II-C3").save(description="A wrecked titan.", seize=1)
    assert war.game.board.hexes["II-C3"].bonus == Bonus(seize=1)
    listed = client_of(war.gm).get(list_url(war, "hex") + "&show=unique&world=II").text
    assert "II-C3" in listed and "II-C4" not in listed


def test_a_seat_changes_faction_only_before_the_start(club):
    chaos, eldar = (club.campaign.factions.get(slug=slug).pk for slug in ("chaos", "eldar"))
    edit(club, "army", "2").save(faction=chaos)
    assert "faction from Orks to Chaos" in last_entry(club).note
    assert club.game.armies[2].god == "undivided"
    club.play_until("position")
    form = edit(club, "army", "2")
    assert "Nothing was saved" in refused(club, form, {"faction": eldar})
    assert "already has that colour" in refused(club, form, {"colour": "gold"})


def test_a_club_makes_an_eighth_faction_and_plays_it_to_the_end(club):
    add = Form(club.gm, list_url(club, "faction", "add"))
    assert "already a faction called Orks" in refused(club, add, {"name": "orks"})
    add.save(name="Necrons", rating=4, basic="Warriors", fortify=10, depth=1)
    edit(club, "objective", "necrons", "primary").save(
        condition(0, kind="hexes", amount=2) | condition(1, kind="hexes", stage=2, amount=3)
    )
    edit(club, "objective", "necrons", "secondary").save(
        condition(0, kind="souls", amount=1, tile="hive", tiers="1,000, 1500")
        | condition(1, kind="hexes", tile="hive", scope="world", world="II", hex="I-E5")
    )
    edit(club, "campaign").save(last_turn=2)
    cat = add_member(club.campaign, make_user("cat"))
    client_of(cat).post(reverse("join", args=[club.campaign.invite]), {"faction": "necrons"})
    assert club.game.armies[4].faction.objectives[Aim.SECONDARY].conditions == (
        TakeSouls(1, tiers=(1000, 1500)),
        HoldHexes(1, "hive", Scope.WORLD, "II"),
    )

    necrons = club.play_until(lambda game: game.phase == Phase.ENDED).armies[4]
    assert Aim.PRIMARY in necrons.completed and necrons.stages[Aim.PRIMARY] == [1, 2]
    assert any(
        e.army_number == 4 and e.events[0]["kind"] == "fortified"
        for e in club.campaign.entries.all()
    )
    assert history.mismatches(club.campaign) == []


@pytest.mark.parametrize("rosters", [True, False])
def test_the_panel_offers_rewards_only_to_a_campaign_with_rosters(db, rosters):
    club = make_club()
    Campaign.objects.update(rosters=rosters)
    rewards = f"{reverse('admin:battles_reward_changelist')}?campaign={club.campaign.slug}"
    assert (rewards in client_of(club.gm).get(admin_url(club, "campaign")).text) is rosters
    assert client_of(club.gm).get(rewards).status_code == (200 if rosters else 404)
