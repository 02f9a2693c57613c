import pytest

from campaign.data.factions import CHAOS, DARK_ELDAR, ELDAR
from campaign.data.presets import AS_WRITTEN
from campaign.engine.battle.reports import Confirm, Report
from campaign.engine.battle.tallies import souls
from campaign.engine.conditions.hexes import HoldConnected, HoldHexes
from campaign.engine.conditions.objectives import is_met
from campaign.engine.state.army import Status
from campaign.engine.state.factions import Aim, Role, Species
from campaign.engine.state.result import Kills, Result, Slain
from campaign.engine.steps import scoring
from campaign.engine.steps.start import Start, Withdraw
from campaign.maps.files import default_board
from tests.engine.table import Table, faction, refused


def holding(slug, ids, held=0):
    game = AS_WRITTEN.game(default_board(), [slug])
    game.armies[1].status = Status.PLAYING
    for id in ids:
        game.hex(id).owner, game.hex(id).held = 1, held
    return game, game.armies[1]


def first(count, world):
    return [hex.id for hex in default_board().worlds[world].hexes[:count]]


HALF_THE_HIVES = ["I-B3", "I-E5", "I-E8", "II-B3", "III-F3"]
CHAOS_STAGES = (
    ["I-C5", "I-D4", "I-D5", "I-E5"],
    ["III-A4", "III-G5", "T-B2"],
    ["II-A5", "II-E2", "II-G6"],
)
JUST_ENOUGH = [
    (
        "imperial-guard",
        Aim.PRIMARY,
        ["I-B3", "I-E8", "I-F1", "II-A3", "II-B5", "II-D2", "P-A2", "P-E4", "P-C3"],
    ),
    ("imperial-guard", Aim.SECONDARY, first(7, "P")),
    ("chaos", Aim.PRIMARY, [id for stage in CHAOS_STAGES for id in stage]),
    ("space-marines", Aim.PRIMARY, HALF_THE_HIVES),
    ("space-marines", Aim.SECONDARY, ["A-B5"]),
    ("orks", Aim.PRIMARY, first(20, "I") + first(15, "II") + first(10, "III")),
    ("orks", Aim.SECONDARY, ["A-B5"]),
    ("eldar", Aim.SECONDARY, ["I-A5", "II-F2", "III-A4", "T-B2"]),
    ("tau", Aim.PRIMARY, first(31, "I") + first(19, "II")),
    ("tau", Aim.SECONDARY, ["I-A5", "I-H7", "II-B6", "II-F2", "III-A4", "III-G5"]),
    ("dark-eldar", Aim.SECONDARY, HALF_THE_HIVES),
]


@pytest.mark.parametrize(("slug", "aim", "ids"), JUST_ENOUGH)
def test_8_each_map_objective_needs_every_one_of_just_enough_hexes(slug, aim, ids):
    game, army = holding(slug, ids, held=4)
    assert is_met(game, army, aim)
    for id in ids:
        game.hex(id).owner = None
        assert not is_met(game, army, aim)
        game.hex(id).owner = 1


def test_8_1_hexes_that_are_not_confirmed_do_not_count_for_the_guard():
    assert not is_met(*holding("imperial-guard", first(9, "P"), held=3), Aim.SECONDARY)


def test_8_4_moons_do_not_count_for_the_orks():
    assert not is_met(*holding("orks", first(44, "I") + first(5, "P")), Aim.PRIMARY)


def test_8_2_the_cities_must_be_connected():
    three = HoldConnected(3, "city")
    for drawing, met in (("1C 1C 1 1C 2", False), ("1C 1C 1C 2", True)):
        table = Table(drawing, factions={1: faction(three)})
        assert is_met(table.game, table[1], Aim.PRIMARY) is met


def test_8_2_the_third_stage_waits_for_the_others_which_stay_complete():
    one, two, three = CHAOS_STAGES
    game, army = holding("chaos", two + three)
    scoring.score(game)
    assert army.stages[Aim.PRIMARY] == [2]
    for id in one + two:
        game.hex(id).owner = 1 if id in one else None
    scoring.score(game)
    assert army.completed == [Aim.PRIMARY]


def test_8_2_five_hqs_must_fall_to_one_lord_however_the_name_is_typed():
    table = Table("1 2", factions={1: CHAOS}, appraisal_every=9, confirmed_at=9)
    with refused("8.2", "Name the lord"):
        table.attack("I-A2", (0, 0), attacker_kills=Kills(hqs=1))
    table.decide(0, 0, attacker_kills=Kills(lord="Vor'n the Red", hqs=3))
    table.attack("I-A1", (0, 0), defender_kills=Kills(lord="Another", hqs=2))
    assert table[1].completed == []
    table.attack("I-A2", (0, 0), attacker_kills=Kills(lord=" vor’n  the red", hqs=2))
    assert table[1].completed == [Aim.SECONDARY]


@pytest.mark.parametrize(("armies", "marked"), [(2, 1), (4, 2), (7, 3), (8, 4)])
def test_8_5_half_of_the_others_rounded_up_are_marked(armies, marked):
    table = Table(". " * 40, to_start=armies, factions={1: ELDAR})
    table.do(Start())
    assert len(set(table[1].marked) - {1}) == marked


@pytest.mark.parametrize(("needed", "after_one"), [(None, False), (1, True)])
def test_8_5_the_marked_must_fail_an_objective_or_be_out(needed, after_one):
    table = Table("1 2 3 4", factions={1: ELDAR}, marked_needed=needed)
    table[1].marked = [2, 3]
    table[4].failed = [Aim.PRIMARY]
    assert not is_met(table.game, table[1], Aim.PRIMARY)
    table[2].failed = [Aim.SECONDARY]
    assert is_met(table.game, table[1], Aim.PRIMARY) is after_one
    table.do(Withdraw(3))
    assert is_met(table.game, table[1], Aim.PRIMARY)


def marines(role, count):
    return Slain(Species.SPACE_MARINE, role, count)


def test_8_8_a_captain_four_terminators_and_ten_marines_are_159_souls():
    assert (
        souls([marines(Role.PRIMARY_HQ, 1), marines(Role.ELITES, 4), marines(Role.BASIC, 10)])
        == 159
    )


def test_8_8_each_kind_has_its_worth_and_daemons_and_vehicles_have_none():
    assert [souls([Slain(kind, Role.SUPPORT, 1)]) for kind in Species] == [1, 1, 1, 2, 3, 7, 10, 0]
    assert souls([Slain(Species.NOB, Role.SECONDARY_HQ, 2)]) == 10
    assert souls([Slain(Species.SOULLESS, Role.PRIMARY_HQ, 1)]) == 0


def test_8_9_souls_count_on_confirmation_and_complete_the_objective_at_once():
    table = Table("1 2", factions={1: DARK_ELDAR})
    battle = table.attack("I-A2")
    kills = Kills((marines(Role.BASIC, 50),))
    table.do(Report(1, battle, Result(attacker_kills=kills, defender_kills=kills)))
    assert table[1].souls == 0
    table.do(Confirm(2, battle))
    assert (table[1].souls, table[2].souls, table[1].completed) == (500, 0, [Aim.PRIMARY])


def test_a_condition_says_the_only_of_a_tile_that_has_no_like():
    board = default_board()
    said = [HoldHexes(1, tile).describe(board) for tile in ("x", "t")]
    assert said == ["Hold an X tile on the map", "Hold the T tile on Tathrun"]
