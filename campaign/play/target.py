"""Changing a battle's target on the map. It is asked like any decision, though nobody owes it."""

from collections.abc import Sequence

from campaign.engine import Decision, Game, MapDecision
from campaign.engine.battle.reports import ReportDecision
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Prompt
from campaign.engine.nights.retargeting import ChangeTarget, changed, may_change
from campaign.engine.nights.targets import Targets, targets
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.board import Hex
from campaign.engine.words import plural
from campaign.models import Waiting


def decision_of(game: Game, row: Waiting) -> Decision:
    """On the map, the attacker's row for playing a battle stands for picking its target."""
    attack = game.attacks.get(row.attack or 0)
    if (
        row.kind == ReportDecision.kind
        and attack
        and may_pick_target(game, attack, row.army_number)
    ):
        return TargetDecision(attack.attacker, attack.number, row.serial)
    return row.decision


def may_pick_target(game: Game, attack: Attack, army: int | None) -> bool:
    if army != attack.attacker or not may_change(game, attack):
        return False
    return bool(targets(game, attack.attacker, attack.defender, attack).hexes)


class TargetDecision(MapDecision):
    kind = "target"
    label = "change the target"
    rule = "12.4"

    def _battle(self, game: Game) -> Attack:
        return game.attacks[self.attack or 0]

    def _targets(self, game: Game) -> Targets:
        attack = self._battle(game)
        return targets(game, attack.attacker, attack.defender, attack)

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else self._targets(game).hexes

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        self._targets(game).picked(game, hex.id)

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return ChangeTarget(self.army, self.attack or 0, self._only(ids))

    def preview(self, game: Game, picked: Sequence[Hex]) -> Attack | None:
        return changed(game, self._battle(game), self.army, picked[0].id) if picked else None

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        attack, open_to_attack = self._battle(game), self._targets(game)
        defender, raid = game.armies[attack.defender].name, open_to_attack.kind is AttackKind.RAID
        if raid:
            hint = (
                f"You can reach no hex of {defender}, so this is a raid on any lit hex. "
                "A win takes that hex, but gives no claim."
            )
        else:
            hint = f"You can reach {plural(len(open_to_attack.hexes), 'hex')} of {defender}."
        send = "Change the target"
        if not picked:
            return Prompt(f"Pick a lit hex to {'raid' if raid else 'attack'}", hint, send)
        [hex] = picked
        if (hex.id, open_to_attack.kind) == (attack.hex, attack.kind):
            return Prompt(f"{hex.id} is your target already", hint, send)
        rolled = attack.boosts or attack.rolls or attack.mission
        again = "The mission, the rolls and anything added to the battle must then be chosen again."
        question = f"{'Raid' if raid else 'Attack'} {hex.described} instead?"
        return Prompt(question, hint, send, True, warning=again if rolled else "")
