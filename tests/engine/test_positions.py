import json
from pathlib import Path

import pytest

from campaign.data.presets import AS_WRITTEN
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.lifecycle import draft
from campaign.engine.conditions.objectives import is_met
from campaign.engine.state.factions import Aim
from campaign.engine.steps import turns
from campaign.maps.files import read_map

EXAMPLES = Path(__file__).parent.parent / "examples"
NUMBERS = ("points", "primary_hq", "elites", "support", "seize")


@pytest.mark.parametrize("name", ["position", "late-position"])
def test_attacks_briefings_and_objectives_equal_the_worked_answers(name):
    expected = json.loads((EXAMPLES / f"{name}.expected.json").read_text())["players"]
    position = read_map((EXAMPLES / f"{name}.csv").read_bytes(), f"{name}.csv")
    slugs = list(expected)
    game = AS_WRITTEN.game(position.board, slugs)
    for id, slug in position.owners.items():
        game.hex(id).owner = slugs.index(slug) + 1
    for army, answer in zip(game.armies.values(), expected.values(), strict=True):
        briefings = {
            hex.id: briefing(game, draft(game, army.number, hex))
            for hex in turns.targets(game, army)
        }
        assert answer["met"] == [aim for aim in Aim if is_met(game, army, aim)]
        assert answer["attacks"] == {
            id: {
                side: {number: getattr(getattr(sides, side), number) for number in NUMBERS}
                for side in ("attacker", "defender")
            }
            for id, sides in briefings.items()
        }
