"""A battle's briefing, laid out for the screen and for paper."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString

from battles.reports.outcome import Armies
from battles.rosters.limits import lent_role
from campaign import models
from campaign.engine import Game
from campaign.engine.abilities.base import Description
from campaign.engine.battle.briefing import Side, briefing, describe_bonus
from campaign.engine.battle.missions import DAWN_ASSAULT
from campaign.engine.battle.stakes import Stake, effect_of, stakes
from campaign.engine.battle.tiles import stormed_tiles
from campaign.engine.conditions.tallies import SlayHqs, TakeSouls
from campaign.engine.state.attack import Attack, BoostKind, Tiles
from campaign.engine.state.board import Artifact, Bonus, Hex
from campaign.engine.state.factions import Faction
from campaign.engine.state.result import Result
from campaign.engine.words import listed, plural
from campaign.maps.drawing.svg import draw
from rulesets.chapter_approved import dawn_assault


@dataclass(frozen=True)
class Line:
    text: str
    effect: str
    rule: str


@dataclass(frozen=True)
class SideSheet:
    role: str
    army: models.Army
    faction: Faction
    numbers: Side
    reasons: list[Line]
    abilities: list[Description]
    forces: list[tuple[str, str]]


def effect_in(attack: Attack, bonus: Bonus) -> str:
    """A bonus in words. A mission has no roll to seize, so that part of the bonus is left out."""
    return describe_bonus(replace(bonus, seize=0) if attack.mission else bonus)


def artifact_effect(attack: Attack, artifact: Artifact) -> str:
    """An artifact's effect in words. With no bonus, players apply its description at the table."""
    if artifact.bonus == Bonus():
        return artifact.description.rstrip(".") or "as the GM rules"
    return effect_in(attack, artifact.bonus)


class Sheet:
    def __init__(self, game: Game, attack: Attack, armies: Armies) -> None:
        self.game, self.attack, self.armies = game, attack, armies
        self.hex = game.board.hexes[attack.hex]
        self.world = game.board.worlds[attack.world]
        self.set_up = dawn_assault.SET_UP if attack.mission == DAWN_ASSAULT else ()
        numbers = briefing(game, attack)
        self.base, self.capped_by = numbers.base, armies.get(numbers.capped_by or 0)
        self.sides = [
            self._side("Attacker", numbers.attacker, attack.attacker_tiles),
            self._side("Defender", numbers.defender, attack.defender_tiles),
        ]

    def drawing(self) -> SafeString:
        return draw(
            self.game.board,
            self.armies.values(),
            title=f"{self.world.name}, with the attack on {self.hex.id}",
            confirmed_at=self.game.settings.confirmed_at,
            world=self.world.code,
            picked=[self.hex.id],
            line=self.attack.line,
        )

    def stakes(self) -> list[Stake]:
        return stakes(self.game, self.attack)

    def quarters(self) -> list[int]:
        """The table quarters behind a Dawn Assault's score, the attacker's first."""
        result = self.attack.result
        if self.attack.mission != DAWN_ASSAULT or not result or not result.score:
            return []
        return [points // dawn_assault.POINTS_A_QUARTER for points in result.score]

    def effect(self) -> str:
        """What the reported result would do."""
        result = self.attack.result
        return effect_of(self.game, self.attack, result.grade) if result else ""

    def tallies(self) -> list[tuple[models.Army, str, bool]]:
        """For each tally that a side keeps: the side, what it counts, and whether any is given."""
        result, found = self.attack.result or Result(), []
        kills = (result.attacker_kills, result.defender_kills)
        for side, each in zip(self.attack.sides, kills, strict=True):
            faction = self.game.armies[side].faction
            if faction.counts(TakeSouls):
                found.append((self.armies[side], "models slain for souls", bool(each.slain)))
            if faction.counts(SlayHqs):
                found.append((self.armies[side], "Primary HQs slain by a lord", bool(each.hqs)))
        return found

    def unique_tiles(self) -> list[Hex]:
        """The battle's hex and any hex that gives a bonus here, if they have descriptions."""
        counted = self.attack.attacker_tiles.unique + self.attack.defender_tiles.unique
        hexes = map(self.game.hex, dict.fromkeys([self.hex.id, *(id for id, _ in counted)]))
        return [hex for hex in hexes if hex.description]

    def _side(self, role: str, side: Side, tiles: Tiles) -> SideSheet:
        army = self.game.armies[side.army]
        return SideSheet(
            role,
            self.armies[side.army],
            army.faction,
            side,
            self._reasons(side, tiles),
            [ability.describe(army.god) for ability in army.abilities if ability.at_table],
            self._forces(side.army),
        )

    def _reasons(self, side: Side, tiles: Tiles) -> list[Line]:
        lines = []
        for reason in side.reasons:
            effect = effect_in(self.attack, reason.bonus)
            if reason.artifact and reason.bonus == Bonus():
                effect = artifact_effect(self.attack, reason.artifact)
            if reason.rule == "4.4":
                lead = f"{effect} and" if effect else f"+{side.reinforcements}"
                effect = f"{lead} to reinforcements"
            if effect or reason.rule == "1.4":  # a spent artifact is accounted for, even if wasted
                lines.append(Line(reason.text, effect or "no effect in this battle", reason.rule))
        if side.sensors and side.army == self.attack.defender and not self.attack.mission:
            effect = f"+{side.sensors} to force objective play"
            lines.append(Line(plural(side.sensors, "sensor array"), effect, "4.5"))
        if side.barrages:
            text = f"{plural(side.barrages, 'set')} of manufactorum, sensor, bastion and hive"
            lines.append(Line(text, plural(side.barrages, "barrage"), "8.1"))
        # Storms outlast every open battle, but a finished one may be from before them.
        stormed = stormed_tiles(self.game, side.army, tiles.world)
        if stormed and self.attack.number in self.game.attacks:
            lines.append(Line("Not counted, under a warp storm", listed(stormed), "8.2"))
        if tiles.world != self.attack.world:
            world = self.game.board.worlds[tiles.world].name
            lines.append(Line("Came by spaceport", f"tiles are counted on {world}", "7.4"))
        return lines

    def _forces(self, army: int) -> list[tuple[str, str]]:
        """The army's force list, then the lender's list for each borrowed choice."""
        forces = [(r.label, text) for r, text in self.game.armies[army].faction.forces.items()]
        for boost in self.attack.boosts:
            if boost.player == army and boost.kind is BoostKind.LOAN:
                lender = self.game.armies[boost.lender]
                role = lent_role(boost)
                forces.append((f"{role.label} from {lender.name}", lender.faction.forces[role]))
        return [(role, text) for role, text in dict.fromkeys(forces) if text]
