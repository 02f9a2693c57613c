"""The names by which a program gives commands and reads refusals."""

import ast
import re
from pathlib import Path

from campaign.engine import commands
from campaign.engine.battle.pregame import RollObjectivePlay

NAMES = """
    accept-loan amend-result call-last-turn choose-first claim confirm correct-artifact correct-hex
    correct-marked correct-objective correct-tally declare-attack declare-failstate decline-loan
    decline-moves deploy dispute forfeit fortify give-up-hex move offer-loan pass pick-position
    place-storms postpone reconsolidate report roll-for-mission roll-initiative roll-objective-play
    roll-seize sacrifice-artifact set-away set-cap set-mission settle spend-artifact start stop
    take-over use-battle-barge use-loan void withdraw withdraw-loan
"""


def test_no_command_loses_its_name():
    assert set(NAMES.split()) <= set(commands.by_name())
    assert commands.by_name()["roll-objective-play"] is RollObjectivePlay
    assert not {"army-command", "gm-command"} & set(commands.by_name())


def test_every_refusal_has_a_code_in_kebab_case():
    root = Path(__file__).parents[2]
    codes = [
        ast.unparse(node.args[0])
        for package in ("campaign", "battles", "magranax")
        for file in (root / package).rglob("*.py")
        if "Refused(" in (source := file.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refused"
    ]
    assert len(codes) > 100
    assert [code for code in codes if not re.fullmatch(r"'[a-z]+(-[a-z]+)*'", code)] == []
