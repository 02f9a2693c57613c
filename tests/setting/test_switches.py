"""The engine obeys each switch, from the start or from the middle of play."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.data.artifacts import ARTIFACTS
from campaign.data.factions import FACTIONS
from campaign.data.presets import SEASON, SHORT
from campaign.engine import Phase, Refused
from campaign.engine.battle import boosts, loans, missions, pregame
from campaign.engine.conditions.hexes import HoldNamedHex
from campaign.engine.corrections import CorrectArtifact, CorrectHex
from campaign.engine.dice import SeededDice
from campaign.engine.sheets.suggestions import outlook, suggested
from campaign.engine.state.factions import Aim, Role
from campaign.engine.state.nights import Person
from campaign.engine.state.settings import Settings
from campaign.engine.steps.turn_order import PickPosition
from campaign.maps.feasibility import misfits
from campaign.maps.files import default_board
from tests.engine.table import Table, faction
from tests.setting.marches import ALL_OFF, SWITCHES, next_command

MAP = "1H 1B 1P . . \n 1M . . 2 2"
EVENTS_OF = {
    "use_artifacts": {"artifacts-placed", "artifact-found", "artifact-sacrificed"},
    "use_confirmed_control": {"held", "confirmed"},
    "use_counters": {"fortified", "storms-placed"},
    "use_takeovers": {"takeovers-rolled", "took-over"},
    "use_moves": {"moved", "moves-declined"},
}


def switch(table, **switches):
    table.game.settings = replace(table.game.settings, **switches)
    table.events += engine.advance(table.game, table.dice)


def test_without_choices_a_briefing_gives_only_points():
    with_choices, without = (Table(MAP, use_choices=on).briefing("I-B4") for on in (True, False))
    assert (with_choices.attacker.primary_hq, with_choices.attacker.elites) == (1, 1)
    side = without.attacker
    assert (side.primary_hq, side.elites, side.support, side.points) == (0, 0, 0, 1030)
    assert [reason.rule for reason in side.reasons] == ["4.3", "4.4"]


def test_without_rolls_a_lead_still_helps_reinforcements():
    side = Table(MAP, use_pregame_rolls=False).briefing("I-B4").attacker
    assert (side.seize, side.reinforcements) == (0, 1)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("use_pregame_rolls", pregame.RollObjectivePlay(2, 1)),
        ("use_pregame_rolls", pregame.RollInitiative(1, 1)),
        ("use_pregame_rolls", missions.SetMission(1, 1, missions.DAWN_ASSAULT)),
        ("use_loans", loans.OfferLoan(1, 2, "I", Role.ELITES)),
        ("use_choices", loans.OfferLoan(1, 2, "I", Role.ELITES)),
        ("use_artifacts", boosts.SpendArtifact(1, 1, 1)),
        ("use_artifacts", CorrectArtifact(1, 1)),
        ("use_artifacts", CorrectHex("I-A4", None, artifact=True)),
        ("use_confirmed_control", CorrectHex("I-A1", 1, held=2)),
    ],
)
def test_a_command_is_refused_only_while_its_part_is_off(name, command):
    table = Table(MAP)
    table.game.artifacts = ARTIFACTS
    table.attack("I-B4")
    switch(table, **{name: False})
    with pytest.raises(Refused, match="is played without"):
        table.do(command)
    switch(table, **{name: True})
    table[1].artifacts = [1]
    table.do(command)


def test_switching_off_clears_the_map_and_ends_the_loans():
    table = Table("1B 1:2 2:4 2")
    table[1].artifacts, table["I-A1"].artifact = [1], True
    table["I-A2"].storm = table["I-A3"].fortified = True
    table.do(loans.OfferLoan(1, 2, "I", Role.ELITES))

    switch(table, **ALL_OFF)

    hexes = table.game.board.hexes.values()
    assert not any(hex.artifact or hex.held or hex.storm or hex.fortified for hex in hexes)
    assert (table[1].artifacts, table.game.loans) == ([], {})


def test_without_confirmed_control_a_hex_never_becomes_safe():
    table = Table("1 2", confirmed_at=1, use_confirmed_control=False, appraisal_every=9)
    table.attack("I-A2", (0, 3))
    table.skip_until("attack", army=1)
    assert table.legal() == {"I-A2"}


@pytest.mark.parametrize("order_sheets", [False, True])
def test_an_appraisal_with_every_step_off_only_scores(order_sheets):
    factions = {1: faction(HoldNamedHex(hex="I-A1"), fortify=10, warp_storm=1, webway=1)}
    table = Table(MAP, factions=factions, appraisal_every=1, order_sheets=order_sheets, **ALL_OFF)
    table.skip_until(turn=2)
    kinds = [event["kind"] for event in table.events]
    after = kinds[kinds.index("appraisal-began") + 1 :]
    assert after == ["order-kept", "objective-completed", "turn-began"]
    assert table.pending == [("attack", 1)]


def test_switching_the_new_order_off_part_way_places_the_rest_by_their_rolls():
    table = Table("1 2 3", appraisal_every=1)
    for army, die in ((1, 2), (2, 4), (3, 6)):
        table.script(f"order, player {army}", die)
    table.skip_until("position")
    table.do(PickPosition(3, 2))
    switch(table, use_new_order=False)
    assert [army.number for army in table.game.order] == [2, 3, 1]


def test_a_battle_of_a_move_is_still_fought_when_moves_are_switched_off():
    table = Table("1P 1P 1 . 2 2", appraisal_every=1)
    table.skip_until("move")
    table.do(engine.pending(table.game)[0].command(["I-A3", "I-A5"]))
    switch(table, use_moves=False)
    assert table.pending == [("report", 1), ("report", 2)]
    table.decide(2, 1)
    assert (table.owners(), table.game.turn) == ("11..12", 2)


def test_a_blocked_objective_is_not_fought_for_without_failstates():
    def pending_after_the_appraisal(**settings):
        factions = {1: faction(HoldNamedHex(hex="I-A3"))}
        table = Table("1 2 2:4", factions=factions, appraisal_every=1, **settings)
        table.skip_until("position")
        table.do(PickPosition(*[table.pending[0][1]] * 2))
        return table.pending

    assert pending_after_the_appraisal() == [("failstate", 1)]
    assert pending_after_the_appraisal(use_failstates=False) == [("attack", 1)]


def test_a_sheet_has_room_only_for_the_steps_that_are_on():
    off = {"use_takeovers": False, "use_new_order": False, "use_counters": False}
    table = Table(
        MAP, factions={1: faction(fortify=10)}, appraisal_every=1, order_sheets=True, **off
    )
    table.skip_until("sheet")
    room, sheet = outlook(table.game, table[1]), suggested(table.game, table[1])
    assert (room.may_move, room.position, sheet.hexes, sheet.fortify) == (True, False, (), ())
    assert table.pending == [("sheet", 1)]  # the other army has no move to order


@pytest.mark.parametrize(
    ("switches", "spoilt"),
    [
        ({"use_confirmed_control": False}, {("imperial-guard", Aim.SECONDARY)}),
        ({"use_failstates": False}, set()),
        ({"use_failstates": False, "elimination": False}, {("eldar", Aim.PRIMARY)}),
    ],
)
def test_objectives_that_need_what_is_off_are_reported(switches, spoilt):
    found = misfits(default_board(), FACTIONS.values(), Settings(**switches))
    assert {(each.faction.slug, each.aim) for each in found} == spoilt


@pytest.mark.parametrize("seed", range(12))
def test_switches_thrown_at_any_moment_leave_nothing_stuck(seed):
    rng, dice = Random(seed), SeededDice(seed)
    game = (SEASON if seed % 3 == 2 else SHORT).game(default_board(), list(FACTIONS)[:5])
    game.people = {number: Person(number, f"Player {number}", number) for number in game.armies}
    game.settings = replace(
        game.settings, last_turn=5, appraisal_every=1, confirmed_at=2, order_sheets=seed % 3 == 1
    )
    for _ in range(3000):
        if game.phase == Phase.ENDED:
            break
        events = engine.perform(game, next_command(game, rng), dice)
        if game.phase != Phase.ENDED and rng.random() < 0.15:
            name = rng.choice(SWITCHES)
            game.settings = replace(game.settings, **{name: not getattr(game.settings, name)})
            events = engine.advance(game, dice)
        off = (kinds for name, kinds in EVENTS_OF.items() if not getattr(game.settings, name))
        assert not set().union(*off) & {event["kind"] for event in events}
    assert game.phase == Phase.ENDED
    assert sorted(army.position for army in game.order) == list(range(1, len(game.order) + 1))
