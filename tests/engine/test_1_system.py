from campaign.data.artifacts import ARTIFACTS
from campaign.engine.battle.boosts import SpendArtifact
from campaign.engine.conditions.sacrifices import MakeSacrifices, SacrificeArtifact
from campaign.engine.state.board import Artifact, Bonus, WorldKind, parse_place, place_name
from campaign.engine.state.factions import Aim
from campaign.engine.steps.deployment import Deploy
from campaign.engine.steps.start import Start
from campaign.maps.files import default_board
from tests.engine.table import Table, faction, refused


def test_1_1_the_default_map_has_three_planets_two_moons_and_a_hulk():
    board = default_board()
    kinds = [world.kind for world in board.worlds.values()]
    assert [kinds.count(kind) for kind in WorldKind] == [3, 2, 1, 0]
    assert len(board.hexes) == 173


def test_1_1_hexes_touch_only_within_a_world():
    table = Table("1 2", II=". 2")
    assert [hex.id for hex in table["I-A1"].neighbours] == ["I-A2"]


def test_1_2_e5_touches_the_six_hexes_that_the_rule_names():
    near = {hex.id for hex in default_board().hexes["I-E5"].neighbours}
    assert near == {"I-E4", "I-E6", "I-D4", "I-D5", "I-F4", "I-F5"}


def test_1_2_after_z_come_aa_and_ab():
    assert [place_name(row, 3) for row in (0, 25, 26, 27)] == ["A3", "Z3", "AA3", "AB3"]
    assert parse_place("AB3") == (27, 3)


def test_1_3_each_tile_gives_its_choice_on_its_own_world():
    side = Table("1H 1C 1B 1M 1X 1T 1* 2", II="1H 1B 1M").briefing("I-A8").attacker
    assert (side.primary_hq, side.elites, side.support) == (2, 1, 1)


def deployed_with_artifacts(drawing, **settings):
    table = Table(drawing, to_start=2, starting_hexes=1, **settings)
    table.game.artifacts = ARTIFACTS
    table.do(Start())
    table.skip_until("deploy")
    table.do(Deploy(1, ["I-A1"]), Deploy(2, ["I-A2"]))
    return table


def with_artifacts(table):
    return [hex.id for hex in table.game.board.hexes.values() if hex.artifact]


def test_1_4_artifacts_go_on_plain_hexes_owned_or_not_as_many_as_fit():
    assert with_artifacts(deployed_with_artifacts(". .H . .M")) == ["I-A1", "I-A3"]


def test_1_4_eight_come_after_deployment_and_d3_after_each_appraisal():
    table = deployed_with_artifacts(". " * 20)
    assert len(with_artifacts(table)) == 8
    table.script("appraisal 1, artifacts", 3)
    table.skip_until(turn=4)
    assert len(with_artifacts(table)) == 11


def test_1_4_whoever_next_takes_the_hex_draws_an_artifact_and_may_spend_it_once():
    table = Table("1 2 2")
    table.game.artifacts = {7: Artifact(7, "Seal", Bonus(percent=10, elites=1, seize=2))}
    table["I-A2"].artifact = True
    table.attack("I-A2", (1, 0))
    assert (table[1].artifacts, table["I-A2"].artifact) == ([7], False)
    battle = table.attack("I-A2")
    table.do(SpendArtifact(1, battle, 7))
    side = table.briefing().defender
    assert (side.points, side.elites, side.seize) == (1100, 1, 2)
    with refused("1.4"):
        table.do(SpendArtifact(1, battle, 7))


def test_1_4_sacrifices_are_for_a_faction_that_needs_them_and_count_at_once():
    table = Table("1 2", factions={1: faction(MakeSacrifices(2))})
    table[1].artifacts, table[2].artifacts = [1, 1], [1]
    with refused("1.4"):
        table.do(SacrificeArtifact(2, 1))
    table.do(SacrificeArtifact(1, 1))
    assert table[1].completed == []
    table.do(SacrificeArtifact(1, 1))
    assert table[1].completed == [Aim.PRIMARY]


def test_1_5_a_unique_tile_gives_its_owner_its_bonus_on_that_world():
    table = Table("1 2", II="1 2")
    table["I-A1"].bonus = Bonus(percent=4, support=1)
    here, there = table.briefing("I-A2").attacker, table.briefing("II-A2").attacker
    assert (here.points, here.support, there.points, there.support) == (1040, 1, 1000, 0)
