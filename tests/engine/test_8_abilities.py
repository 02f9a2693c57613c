import pytest

from campaign.engine.abilities.battle_barge import UseBattleBarge
from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.abilities.kinds import abilities_from
from campaign.engine.battle.boosts import UseLoan
from campaign.engine.battle.claims import Claim
from campaign.engine.battle.loans import AcceptLoan, OfferLoan
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.state.factions import Aim, God, Role
from campaign.engine.steps.counters import Fortify, PlaceStorms
from campaign.engine.steps.moves import Move
from campaign.engine.steps.turns import Pass
from tests.engine.table import Table, faction, refused


def test_8_1_one_fortification_on_each_world_helps_its_defender_and_is_lost_with_the_hex():
    table = Table("1 2 2", M="2", factions={2: faction(fortify=5)})
    table.skip_until("fortify")
    for hexes in (["I-A2", "I-A3"], ["I-A1"]):
        with refused("8.1"):
            table.do(Fortify(2, hexes))
    table.do(Fortify(2, ["I-A2", "M-A1"]))
    table.attack("I-A2")
    assert (table.briefing().attacker.points, table.briefing().defender.points) == (1000, 1050)
    table.decide(1, 0)
    assert not table["I-A2"].fortified


def test_8_1_a_barrage_needs_a_set_of_m_s_b_and_h_and_a_city_is_no_h():
    drawing = "1M 1M 1S 1S 1B 1B 1H 1C 2"
    assert (
        Table(drawing, factions={1: faction(barrages=True)}).briefing("I-A9").attacker.barrages == 1
    )
    assert Table(drawing).briefing("I-A9").attacker.barrages == 0


def test_8_2_a_storm_falls_on_one_enemy_hex_of_each_planet():
    table = Table("1 2 2 .", II="2", M="2", factions={1: faction(warp_storm=True)})
    table.skip_until("storm")
    assert (table.legal(), table.legal("I-A2")) == ({"I-A2", "I-A3", "II-A1"}, {"II-A1"})
    for hexes in (["M-A1"], ["I-A1"], ["I-A4"], ["I-A2", "I-A3"]):
        with refused("8.2"):
            table.do(PlaceStorms(1, hexes))


def test_8_2_a_stormed_hex_gives_no_effect_die_or_objective_even_to_a_new_owner():
    factions = {1: faction(warp_storm=True), 2: faction(HoldHexes(3))}
    table = Table("1 2H 2", II="2P", factions=factions)
    table.skip_until("storm")
    table.do(PlaceStorms(1, ["I-A2", "II-A1"]))
    assert [(roll.world, len(roll.dice), roll.bonus) for roll in table[2].part.takeovers] == [
        ("I", 1, 0)
    ]
    assert (table.game.turn, Aim.PRIMARY in table[2].completed) == (4, False)
    table.attack("I-A2", (1, 0))
    assert table.briefing("I-A3").attacker.primary_hq == 0


def test_8_3_the_battle_barge_backs_one_spaceport_attack_an_appraisal():
    table = Table("1P 1P 2 2", factions={1: faction(battle_barge=5)})
    with refused("8.3"):
        table.do(UseBattleBarge(1, table.attack("I-A3")))
    table.decide(0, 0)
    table.skip_until("move")
    table.do(Move(1, "I-A1", "I-A3"), UseBattleBarge(1, 2))
    assert table.briefing().attacker.points == 1050
    with refused("8.3"):
        table.do(Move(1, "I-A2", "I-A4"), UseBattleBarge(1, 3))


def test_8_4_the_big_waaagh_gives_two_claims():
    table = Table("1 2 . . . 2", factions={1: faction(big_waaagh=1)})
    table.do(Claim(1, table.attack("I-A2", (4, 0)), ["I-A3", "I-A4"]))
    assert table.owners() == "1111.2"


def test_8_4_a_defenders_little_waaagh_comes_before_the_hex_changes_hands():
    table = Table("1 2 .", factions={2: faction(little_waaagh=True)})
    battle = table.attack("I-A2", (3, 0))
    assert table.owners() == "12."
    table.do(Claim(2, battle, ["I-A3"]))
    assert table.owners() == "112"


@pytest.mark.parametrize(("score", "claims"), [((0, 3), True), ((0, 4), False), ((0, 0), False)])
def test_8_4_an_attacker_has_the_little_waaagh_only_on_a_minor_defeat(score, claims):
    table = Table(". 1 2", factions={1: faction(little_waaagh=True)})
    table.attack("I-A3", score)
    assert (("claim", 1) in table.pending) is claims


def test_8_5_the_webway_gives_a_move_without_a_spaceport_but_never_an_attack():
    table = Table("1 2", II=".", factions={1: faction(webway=1)})
    table.skip_until("move")
    with refused("8.5"):
        table.do(Move(1, "I-A1", "I-A2"))
    table.do(Move(1, "I-A1", "II-A1"))
    assert (table.owners(), table.owners("II")) == (".2", "1")


def test_8_5_a_peaceful_move_keeps_the_spaceport_for_an_attack():
    table = Table("1P 1 2", II=".", factions={1: faction(webway=1)})
    table.skip_until("move")
    table.do(Move(1, "I-A2", "II-A1"))
    assert "I-A3" in table.legal("I-A1")


def test_8_6_the_greater_good_gives_up_a_hex_once_a_battle():
    table = Table("1 1 1 2", factions={1: faction(greater_good=5)})
    battle = table.attack("I-A4")
    table.do(GiveUpHex(1, battle, "I-A1"))
    assert (table.owners(), table.briefing().attacker.points) == (".112", 1050)
    with refused("8.6"):
        table.do(GiveUpHex(1, battle, "I-A2"))


def test_8_6_never_the_last_hex_a_locked_one_or_in_defence():
    tau = {1: faction(greater_good=5)}
    table = Table("1 2", factions=tau)
    with refused("8.6"):
        table.do(GiveUpHex(1, table.attack("I-A2"), "I-A1"))
    table = Table("1 1 2", factions=tau)
    ours, theirs = table.attack("I-A3"), table.attack("I-A2")
    with refused("3.4"):
        table.do(GiveUpHex(1, ours, "I-A2"))
    with refused("8.6"):
        table.do(GiveUpHex(1, theirs, "I-A1"))


def test_8_6_mercenary_tactics_add_points_to_a_borrowed_choice():
    table = Table("3B 1 2", factions={1: faction(mercenary_tactics=5)})
    table.do(OfferLoan(3, 1, "I", Role.ELITES), AcceptLoan(1, 1))
    battle = table.attack("I-A3")
    assert table.briefing().attacker.points == 1000
    table.do(UseLoan(1, battle, 1))
    assert table.briefing().attacker.points == 1050


def test_8_7_piratical_raiders_reach_one_deeper_and_seize_at_plus_two():
    table = Table("1B 2 2 2", factions={1: faction(depth=1, seize=2)})
    assert table.legal() == {"I-A2", "I-A3"}
    table.do(Pass(1))
    assert table.briefing("I-A1", attacker=2).defender.seize == 3


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        ("barrages", "comm-link"),
        ("veterans", "half"),
        ("blessings", "Veterans or Furies"),
        ("chapter_mastery", "Dreadnought"),
        ("mobile", "Vyper"),
        ("always_attacker", "attacker"),
        ("fleet_of_foot", "D6"),
    ],
)
def test_8_what_matters_only_at_the_table_is_told(ability, words):
    [told] = abilities_from({ability: True})
    assert told.at_table
    assert words in told.text


def test_8_2_each_mark_names_its_own_unit():
    texts = [Blessings().describe(god).text for god in God]
    units = ["Berzerkers", "Plague Marines", "Noise Marines", "Thousand Sons", "Furies"]
    assert all(unit in text for unit, text in zip(units, texts, strict=True))
