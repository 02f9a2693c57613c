"""Changing what a club night's battle is for, or who attacks, before it is reported (rule 12.4)."""

from dataclasses import dataclass, replace

from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.settings import GameSize

from .games import draft_at
from .targets import targets


def may_change(game: Game, attack: Attack) -> bool:
    kinds = AttackKind.TURN, AttackKind.RAID, AttackKind.SKIRMISH
    return game.by_nights_now and attack.stage is Stage.DECLARED and attack.kind in kinds


def changed(game: Game, attack: Attack, army: int, hex: str = "") -> Attack:
    """The battle as it would be if this side attacked that hex. It keeps its place's dice."""
    open_to_attack = targets(game, army, attack.opponent(army), changing=attack)
    ground = open_to_attack.picked(game, hex)
    same_sides = army == attack.attacker
    new = draft_at(game, army, open_to_attack.defender, open_to_attack.kind, ground)
    if attack.sized_by == GameSize.AGREED:
        new.sized_by, new.points = attack.sized_by, attack.points
    return replace(
        new,
        number=attack.number,
        turn=attack.turn,
        due_turn=attack.due_turn,
        place=attack.place,
        table=attack.table,
        table_mission=attack.table_mission,
        attackers=attack.attackers if same_sides else attack.defenders,
        defenders=attack.defenders if same_sides else attack.attackers,
        stand_in=attack.stand_in,
        # A hex that was given up for this battle cannot be given back.
        boosts=[boost for boost in attack.boosts if boost.hex and boost.player == army],
        revision=attack.revision + 1,
    )


def _changeable(game: Game, number: int, army: int) -> Attack:
    attack = lifecycle.unreported(game, number, army)
    if not may_change(game, attack):
        raise Refused("target-is-fixed", "The target of this battle cannot be changed.", "12.4")
    return attack


@dataclass
class ChangeTarget(ArmyCommand):
    """Given by the defender, it takes up the attacker's offer. "" picks the suggestion."""

    attack: int
    hex: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        attack = _changeable(game, self.attack, self.army)
        if self.army != attack.attacker and not attack.offered:
            attacker = game.armies[attack.attacker].name
            raise Refused(
                "attack-not-offered",
                f"{attacker} picks the target, unless they offer to let you attack.",
                "12.4",
            )
        new = changed(game, attack, self.army, self.hex)
        if (new.attacker, new.hex, new.kind) == (attack.attacker, attack.hex, attack.kind):
            raise Refused("no-change", f"The battle is already at {attack.hex}.", "12.4")
        lifecycle.give_back(game, attack)
        game.attacks[attack.number] = new
        game.emit({"kind": "target-changed", **new.night_facts, "origin": attack.hex})


@dataclass
class OfferAttack(ArmyCommand):
    """The attacker agrees that the other side may attack instead."""

    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = _changeable(game, self.attack, self.army)
        if self.army != attack.attacker:
            raise Refused("not-attacker", "Only the attacker can offer the attack.", "12.4")
        if attack.stand_in:
            raise Refused("stand-in-attacks", "A stand-in plays only the defence.", "12.8")
        if attack.offered:
            raise Refused("no-change", "The attack has already been offered.", "12.4")
        attack.offered = True
        game.emit({"kind": "attack-offered", **attack.facts})
