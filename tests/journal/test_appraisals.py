"""An appraisal's rows hold what its entries tell, through rewinds, amendments and exports."""

import json
import zipfile
from itertools import chain
from pathlib import Path

import pytest

from campaign import journal
from campaign.engine import Phase
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import Settle
from campaign.engine.corrections import CorrectHex, CorrectObjective, ObjectiveState
from campaign.engine.state.factions import Aim
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop
from campaign.journal import appraisals, history
from campaign.models import AppraisalPart, Campaign
from magranax.export import import_campaign
from tests.cast import make_club
from tests.reports.table import GUARD, ORKS, TAU

OLD_EXPORT = Path(__file__).parents[1] / "releases/1/export-ended.zip"


def events_in(campaign, number):
    """Those of one appraisal, cut from the story at its start and at what follows it."""
    standing = campaign.entries.filter(undone=False)
    story = [event for entry in standing for event in entry.events]
    story = story[next(n for n, event in enumerate(story) if event.get("appraisal") == number) :]
    end = next(n for n, event in enumerate(story) if event["kind"] in ("turn-began", "ended"))
    return story[:end]


def assert_tells_its_events(campaign, number):
    events = events_in(campaign, number)
    (order,) = [event["rolls"] for event in events if event["kind"] == "order-rolled"]
    parts = campaign.appraisals.get(number=number).parts.exclude(order_dice=[])
    assert {p.army.number: p.order_dice for p in parts} == {r["player"]: r["dice"] for r in order}
    for part in parts:

        def own(kind, fact, army=part.army.number):
            mine = [e for e in events if army in (e.get("player"), e.get("attacker"))]
            return [event[fact] for event in mine if event["kind"] == kind]

        assert [part.position] == own("position-picked", "position")
        assert part.fortified == list(chain(*own("fortified", "hexes")))
        assert part.storms == list(chain(*own("storms-placed", "hexes")))
        assert [roll["dice"] for roll in part.takeovers] == own("takeovers-rolled", "dice")
        assert part.taken_over == list(chain(*own("took-over", "hexes")))
        assert [m["hex"] for m in part.moves_made if "attack" not in m] == own("moved", "hex")
        battles = [m["attack"] for m in part.moves_made if "attack" in m] + part.failstate_battles
        assert battles == own("attack-declared", "attack")


@pytest.mark.slow
def test_each_appraisal_is_kept_as_it_was_played(db):
    club = make_club(last_turn=2, appraisal_every=1)
    club.add_army("chaos", "red")
    club.add_army("eldar", "white")
    club.play_until("takeover")
    appraisal = club.campaign.appraisals.get()
    assert (appraisal.turn, appraisal.step, appraisal.under_way) == (1, "takeovers", True)
    club.play_until(lambda game: game.phase == Phase.ENDED)
    ended = [(a.number, a.turn, a.step, a.under_way) for a in club.campaign.appraisals.all()]
    assert ended == [(1, 1, "", False), (2, 2, "", False)]
    for number in (1, 2):
        assert_tells_its_events(club.campaign, number)
    for column in ("fortified", "storms", "taken_over", "moves_made"):
        assert AppraisalPart.objects.exclude(**{column: []}).exists()
    assert history.mismatches(club.campaign) == []


@pytest.mark.slow
def test_a_rewind_takes_appraisals_back_and_brings_them_forward_again(db):
    club, kept = make_club(last_turn=2, appraisal_every=1), {}

    def remember(game):
        kept[game.appraisal, game.phase] = club.campaign.last_entry, appraisals.read(club.campaign)
        return game.phase == Phase.ENDED

    club.play_until(remember)
    del kept[0, Phase.SETUP]
    assert kept[0, Phase.TURN][1] == {}
    for entry, records in [*reversed(kept.values()), *kept.values()]:
        journal.rewind(club.campaign, club.gm, entry, "Again")
        assert appraisals.read(club.campaign) == records
    assert history.mismatches(club.campaign) == []


def test_an_appraisal_that_the_gm_cuts_short_keeps_its_step(war):
    war.play_until("takeover")
    war.do(Stop())
    appraisal = war.campaign.appraisals.get()
    assert (appraisal.step, appraisal.last_entry) == ("takeovers", war.campaign.last_entry)


@pytest.mark.slow
def test_a_failed_objective_follows_the_amendments_of_its_battle(war):
    master = war.campaign.hexes.get(tile="master").code
    war.play_until("takeover")
    war.do(CorrectHex(master, GUARD, held=9))
    war.play_until("failstate")
    game = war.play_until("report")
    (battle,) = game.attacks.values()
    war.do(Settle(battle.number, Result(Grade.MINOR_DEFEAT)))
    war.play_until(lambda game: game.appraisal == 2)

    def failed():
        parts = AppraisalPart.objects.filter(army__number=battle.attacker)
        return [part.failed for part in parts.order_by("appraisal__number")]

    assert failed() == [[battle.aim], []]
    war.do(AmendResult(battle.number, Result(Grade.DRAW)))
    assert failed() == [[], []]
    war.do(AmendResult(battle.number, Result(Grade.MAJOR_DEFEAT)))
    assert failed() == [[battle.aim], []]
    assert history.mismatches(war.campaign) == []


def test_a_completed_objective_is_scored_until_the_gm_reopens_it(war):
    war.play_until("takeover")
    with journal.editing(war.campaign, war.gm, "An easy aim"):
        objective = war.campaign.factions.get(slug="orks").objectives.get(aim="secondary")
        objective.conditions.all().delete()
        objective.conditions.create(kind="hexes", amount=1)
    war.play_until(lambda game: game.phase == Phase.TURN)
    part = AppraisalPart.objects.filter(army__number=ORKS)
    assert "secondary" in part.get().completed
    war.do(CorrectObjective(ORKS, Aim.SECONDARY, ObjectiveState.OPEN))
    assert "secondary" not in part.get().completed


@pytest.mark.parametrize(("column", "value"), [("taken_over", ["I-A1"]), ("moves", 7)])
def test_verify_finds_a_part_that_was_changed_by_hand(war, column, value):
    war.play_until("takeover")
    AppraisalPart.objects.filter(army__number=ORKS).update(**{column: value})
    (found,) = history.mismatches(war.campaign)
    assert f"has {column} {value}" in found


def test_release_1s_appraisals_are_filled_in_from_its_entries(db):
    old = json.loads(zipfile.ZipFile(OLD_EXPORT).read("campaign.json"))
    with OLD_EXPORT.open("rb") as file:
        campaign = import_campaign(file, None)
    assert campaign.appraisals.count() == old["campaign"][0]["appraisal"] > 1
    for appraisal in campaign.appraisals.all():
        assert_tells_its_events(campaign, appraisal.number)
    stored = [(entry["created"], entry["changes"]) for entry in old["entries"]]
    assert list(campaign.entries.values_list("created", "changes")) == stored


def test_confirmed_control_follows_the_campaigns_setting(war):
    war.do(CorrectHex("I-E5", ORKS, held=3))
    war.do(CorrectHex("I-E4", TAU, held=4))
    for needed, expected in [(5, set()), (4, {"I-E4"}), (3, {"I-E4", "I-E5"})]:
        Campaign.objects.update(confirmed_at=needed)
        hexes = Campaign.objects.get().hexes
        assert {hex.code for hex in hexes.confirmed()} == expected
        assert {hex.code for hex in hexes.all() if hex.confirmed} == expected
