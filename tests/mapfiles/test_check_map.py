import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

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
