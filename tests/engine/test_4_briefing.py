import pytest

from campaign.engine.battle.boosts import SetCap, SpendArtifact, UseLoan
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.loans import AcceptLoan, DeclineLoan, OfferLoan, WithdrawLoan
from campaign.engine.battle.missions import MISSIONS, RollForMission, SetMission
from campaign.engine.battle.pregame import ChooseFirst, RollInitiative, RollObjectivePlay, RollSeize
from campaign.engine.battle.reports import Report
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.factions import Role
from campaign.engine.state.result import Result
from campaign.engine.steps.turns import Pass
from rulesets.chapter_approved import dawn_assault
from tests.engine.table import Table, faction, refused


def test_4_tiles_are_counted_at_the_declaration_and_the_count_is_kept():
    table = Table("1H 2")
    first = table.attack("I-A2")
    table.attack("I-A1", (1, 0))
    assert briefing(table.game, table.game.attacks[first]).attacker.primary_hq == 1


def test_4_nothing_is_added_once_a_result_is_reported():
    table = Table("1 2")
    table.game.artifacts, table[1].artifacts = {1: Artifact(1, "Seal", Bonus(5))}, [1]
    battle = table.attack("I-A2")
    table.do(Report(2, battle, Result()))
    with refused("4"):
        table.do(SpendArtifact(1, battle, 1))


@pytest.mark.parametrize(("points", "extra", "expected"), [(1250, 5, 1350), (750, 0, 772)])
def test_4_1_percentages_are_added_applied_once_and_rounded_down(points, extra, expected):
    table = Table("1M 2")
    table["I-A2"].points, table["I-A1"].bonus = points, Bonus(percent=extra)
    assert table.briefing("I-A2").attacker.points == expected


def test_4_1_the_base_is_the_lowest_of_the_hex_and_both_caps():
    table = Table("1M 2")
    table.do(SetCap(1, 1500))
    table.attack("I-A2")
    assert table.briefing().base == 1000
    table.do(SetCap(2, 500))
    sides = table.briefing()
    assert (sides.attacker.points, sides.defender.points, sides.capped_by) == (515, 500, 2)


def test_4_2_choices_need_no_line():
    side = Table("1H 1B 1M 3 1 2").briefing("I-A6").attacker
    assert (side.primary_hq, side.elites, side.support, side.points) == (1, 1, 1, 1000)


@pytest.mark.parametrize(
    ("more", "points"), [(0, 1000), (1, 1030), (2, 1050), (3, 1100), (4, 1100)]
)
def test_4_3_a_lead_in_supplied_manufactorums_gives_points(more, points):
    sides = Table("2M . " + "1M " * (1 + more)).briefing("I-A1")
    assert (sides.attacker.points, sides.defender.points) == (points, 1000)


def test_4_3_a_supply_line_has_no_depth():
    assert Table("1M 1S 2 2").briefing("I-A4").attacker.points == 1000


@pytest.mark.parametrize(("more", "bonus"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
def test_4_4_a_lead_in_bastions_helps_to_seize_and_reinforce(more, bonus):
    sides = Table("2B " + "1B " * (1 + more)).briefing("I-A1")
    assert (sides.attacker.seize, sides.attacker.reinforcements) == (bonus, bonus)
    assert sides.defender.seize == 0


@pytest.mark.parametrize(("die", "forced"), [(3, False), (4, True)])
def test_4_5_the_defender_forces_objective_play_on_six_with_sensors_once(die, forced):
    table = Table("1 2S 2S")
    battle = table.attack("I-A2")
    table.script("objective play", die)
    with refused("4.5", "defender"):
        table.do(RollObjectivePlay(1, battle))
    table.do(RollObjectivePlay(2, battle))
    assert table.told("objective-play-rolled")[0]["success"] is forced
    with refused("4.5", "already"):
        table.do(RollObjectivePlay(2, battle))


def test_4_5_the_higher_roll_chooses_and_the_second_may_seize():
    table = Table("1B 2", factions={2: faction(rating=2)})
    battle = table.attack("I-A2")
    table.script("initiative", 5, 3, 4, 3)
    table.script("seize", 5)
    table.do(RollInitiative(1, battle))
    with refused("4.5"):
        table.do(ChooseFirst(1, battle, True))
    table.do(ChooseFirst(2, battle, True))
    with refused("4.5", "second"):
        table.do(RollSeize(2, battle))
    table.do(RollSeize(1, battle))
    assert table.told("seize-rolled")[0]["success"]


def test_4_5_a_missions_roll_off_is_rolled_again_while_tied():
    table = Table("1 2")
    battle = table.attack("I-A2")
    table.script("mission", 2, 2, 1, 6)
    table.do(SetMission(1, battle, "dawn-assault"), RollForMission(2, battle, "quarter"))
    assert table.told("mission-rolled")[0]["dice"] == [2, 2, 1, 6]


def test_4_5_a_mission_has_only_its_own_rolls_in_their_order():
    table = Table("1 2")
    battle = table.attack("I-A2")
    with refused("4.5", "no such mission"):
        table.do(SetMission(1, battle, "nonsense"))
    table.script("fifth-turn", 1)
    table.do(SetMission(1, battle, "dawn-assault"), RollForMission(1, battle, "fifth-turn"))
    for command, why in [
        (RollForMission(1, battle, "nonsense"), "no such roll"),
        (RollForMission(1, battle, "fifth-turn"), "already been made"),
        (RollForMission(1, battle, "sixth-turn"), "Roll for the earlier turn first"),
        (RollInitiative(1, battle), "its own rolls"),
    ]:
        with refused("4.5", why):
            table.do(command)


def test_4_5_a_bad_roll_cannot_be_escaped_by_changing_the_mission():
    table = Table("1 2")
    battle = table.attack("I-A2")
    table.do(RollInitiative(1, battle))
    with refused("4.5", "rolls have begun"):
        table.do(SetMission(1, battle, "dawn-assault"))


def lent():
    table = Table("3B 3B 1 2 3", II="1 2")
    table.do(OfferLoan(3, 1, "I", Role.ELITES, "for a drink"), AcceptLoan(1, 1))
    return table


def test_4_6_the_borrower_gains_the_choice_but_no_points_and_the_lender_has_one_fewer():
    table = lent()
    table.do(UseLoan(1, table.attack("I-A4"), 1))
    side = table.briefing().attacker
    assert (side.elites, side.points) == (1, 1000)
    table.attack("I-A5")
    assert table.briefing().defender.elites == 1


@pytest.mark.parametrize("hex", ["I-A2", "II-A2"])
def test_4_6_it_is_not_used_against_the_lender_or_on_another_world(hex):
    table = lent()
    with refused("4.6"):
        table.do(UseLoan(1, table.attack(hex), 1))


def test_4_6_a_loan_lapses_with_the_turn():
    table = lent()
    table.do(Pass(1), Pass(2), Pass(3))
    with refused("4.6"):
        table.do(UseLoan(1, table.attack("I-A4"), 1))


def test_4_6_an_offer_does_nothing_until_accepted_and_one_choice_is_lent_once():
    table = Table("3M 1 2")
    with refused("4.6", "no Elites"):
        table.do(OfferLoan(3, 1, "I", Role.ELITES))
    table.do(OfferLoan(3, 1, "I", Role.SUPPORT), OfferLoan(3, 2, "I", Role.SUPPORT))
    assert table.briefing("I-A1").defender.support == 1
    with refused("4.6"):
        table.do(AcceptLoan(2, 1))
    table.do(AcceptLoan(1, 1))
    with refused("4.6", "no Support"):
        table.do(AcceptLoan(2, 2))


@pytest.mark.parametrize("ending", [DeclineLoan(1, 1), WithdrawLoan(3, 1)])
def test_4_6_an_offer_declined_or_withdrawn_cannot_be_accepted(ending):
    table = Table("3M 1 2")
    table.do(OfferLoan(3, 1, "I", Role.SUPPORT), ending)
    with refused("4.6", "no longer"):
        table.do(AcceptLoan(1, 1))


def test_4_5_the_odds_of_a_longer_game_rest_on_the_missions_own_rolls():
    rolls = MISSIONS["dawn-assault"]
    assert tuple(roll.needs for roll in rolls if roll.needs) == dawn_assault.FURTHER_TURNS
