import io
import json
from itertools import product
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from campaign.data.presets import AS_WRITTEN
from campaign.engine.battle import lifecycle
from campaign.engine.battle.briefing import briefing
from campaign.maps.files import read_map
from campaign.maps.files.attacks import Briefer
from campaign.maps.files.preview import Preview

EXAMPLES = Path(__file__).parents[1] / "examples"


def check_map(*args):
    call_command("check_map", *args, stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("name", ["position", "late-position"])
def test_the_json_gives_each_players_attacks_and_objectives(name):
    expected = json.loads((EXAMPLES / f"{name}.expected.json").read_text())
    assert (
        json.loads(check_map(EXAMPLES / f"{name}.csv", "--json"))["players"] == expected["players"]
    )


def test_a_clean_file_comes_back_unchanged():
    assert check_map(EXAMPLES / "position.csv", "--csv") == (EXAMPLES / "position.csv").read_text()


def test_the_summary_names_worlds_players_and_objectives_met():
    text = check_map(EXAMPLES / "late-position.csv")
    assert text.startswith("173 hexes on 6 worlds.")
    assert "Objectives met: primary, secondary" in text.split("Orks:")[1].splitlines()[1]


def test_a_bad_or_missing_file_is_an_error_with_the_cause(tmp_path):
    file = tmp_path / "map.csv"
    with pytest.raises(CommandError, match="cannot be read"):
        check_map(file)
    file.write_text("world,kind,code,hex,tile,points,owner\nKa,moon,K,A1,,500,Space Marnes")
    with pytest.raises(CommandError, match="Row 2: the owner “Space Marnes” is not known"):
        check_map(file)


@pytest.mark.parametrize("crowding", [0.3, 0.6, 1])
def test_each_briefing_is_the_one_that_declaring_the_attack_would_give(crowding):
    rng = Random(crowding)
    rows = [
        f"{code},planet,{code},{row}{column},{rng.choice('MMBH-')},{rng.randint(5, 20)}00,"
        + rng.choice(["orks", "tau", "dark-eldar"]) * (rng.random() < crowding)
        for code, row, column in product("KL", "ABCDEFGH", range(1, 9))
    ]
    found = read_map("\n".join(["world,kind,code,hex,tile,points,owner", *rows]).encode(), "m.csv")
    preview = Preview(found, AS_WRITTEN.factions, AS_WRITTEN.settings)
    game, briefer = preview.game, Briefer(preview.game)
    attacks = [(held.army.number, hex) for held in preview.holdings for hex in held.targets]
    assert len(attacks) > 30
    for army, hex in attacks:
        assert briefer.brief(army, hex) == briefing(game, lifecycle.draft(game, army, hex))
