"""A battle's briefing, laid out for the screen and for paper."""

from dataclasses import dataclass, replace

from django.utils.safestring import SafeString

from battles.reports.outcome import Armies
from battles.rosters.limits import lent_role
from campaign import models
from campaign.engine import Game
from campaign.engine.abilities.base import Description
from campaign.engine.abilities.in_battle import Barrages
from campaign.engine.battle.briefing import Side, briefing, describe_bonus
from campaign.engine.battle.missions import DAWN_ASSAULT
from campaign.engine.battle.stakes import Stake, effect_of, stakes
from campaign.engine.battle.tiles import stormed_tiles
from campaign.engine.conditions.tallies import SlayHqs, TakeSouls
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, AttackKind, BoostKind
from campaign.engine.state.board import Artifact, Board, Bonus, Hex
from campaign.engine.state.factions import LIMITED_ROLES, Faction, Role
from campaign.engine.state.result import Result
from campaign.engine.state.settings import GameSize
from campaign.engine.state.tiles import counted_together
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
    name: str  # the army's, or its players' where team-mates play each other
    army: models.Army
    players: list[models.Member]  # none where the army's name says who plays
    stand_in: bool
    faction: Faction
    numbers: Side
    reasons: list[Line]
    abilities: list[Description]
    forces: list[tuple[str, str]]

    @property
    def share(self) -> int:
        return self.numbers.share(len(self.players) or 1)


def effect_in(game: Game, attack: Attack, bonus: Bonus) -> str:
    """A bonus in words. A mission has no roll to seize, so that part of the bonus is left out."""
    bonus = replace(bonus, seize=0) if attack.mission else bonus
    return describe_bonus(bonus, game.settings, game.terms)


def artifact_effect(game: Game, attack: Attack, artifact: Artifact) -> str:
    """An artifact's effect in words. With no bonus, players apply its description at the table."""
    if artifact.bonus == Bonus():
        return artifact.description.rstrip(".") or "as the GM rules"
    return effect_in(game, attack, artifact.bonus)


def _abilities_at_the_table(board: Board, army: Army, fielding: list[Army]) -> list[Description]:
    """Barrages come from the army's hexes. The rest go with the units, as a stand-in's may."""
    barrages = [(each, army) for each in army.abilities if isinstance(each, Barrages)]
    with_units = [
        (each, owner)
        for owner in fielding
        for each in owner.abilities
        if each.at_table and not isinstance(each, Barrages)
    ]
    return [ability.describe_on(board, owner.god) for ability, owner in (*barrages, *with_units)]


class Sheet:
    def __init__(self, game: Game, attack: Attack, armies: Armies) -> None:
        self.game, self.attack, self.armies = game, attack, armies
        self.hex = game.board.hexes[attack.hex]
        self.world = game.board.worlds[attack.world]
        self.set_up = dawn_assault.SET_UP if attack.mission == DAWN_ASSAULT else ()
        numbers = briefing(game, attack)
        self.base, self.capped_by = numbers.base, armies.get(numbers.capped_by or 0)
        self.agreed = attack.sized_by == GameSize.AGREED
        self.awaits_a_size = game.settings.game_size == GameSize.AGREED and not self.agreed
        self.has_usual_rolls = game.settings.use_pregame_rolls and not attack.mission
        self.sides = [
            self._side(numbers.attacker, defending=False),
            self._side(numbers.defender, defending=True),
        ]

    def title(self) -> str:
        kinds = {
            AttackKind.RAID: "The raid on",
            AttackKind.SKIRMISH: "A skirmish at",
            AttackKind.FRIENDLY: "A friendly at",
        }
        return f"{kinds.get(self.attack.kind, 'The battle for')} {self.hex.name or self.hex.id}"

    def may_switch_mission(self) -> bool:
        """Dawn Assault is part of Magranax's lore, but a battle may always leave it."""
        fixed = self.attack.rolls or self.attack.table_mission
        return not fixed and (self.game.settings.use_lore or bool(self.attack.mission))

    def distinct_sides(self) -> list[SideSheet]:
        return self.sides[:1] if self.attack.between_team_mates else self.sides

    def compared(self) -> list[tuple[str, list[str]]]:
        """Each number of the briefing, with the attacker's and the defender's."""
        both = [side.numbers for side in self.sides]
        rows = [
            (self.game.terms.role(role).heading, [str(getattr(side, role)) for side in both])
            for role in LIMITED_ROLES
            if self.game.settings.use_choices
        ]
        if self.game.uses.lead_tiles:
            rows.append(("Reinforcements", [f"+{side.reinforcements}" for side in both]))
        if self.has_usual_rolls:
            rows.append(("To seize", [f"+{side.seize}" for side in both]))
        if any(side.barrages for side in both):
            rows.append(("Barrages", [str(side.barrages) for side in both]))
        return rows

    def start(self) -> Line:
        """The points that both sides start from, and why."""
        size, points = f"{self.attack.points:,}", f"{self.base:,} points"
        listed_size = self.attack.sized_by == GameSize.LIST
        if self.capped_by:
            usual = f"in a {size}-point game" if listed_size else f"on a {size}-point hex"
            return Line(f"The largest army that {self.capped_by} can field, {usual}", points, "4.1")
        if listed_size:
            return Line("The size that the GM set for the turn", points, "12.9")
        if self.agreed:
            return Line("The size that the players agreed", points, "12.9")
        return Line("The hex", points, "4.1")

    def drawing(self) -> SafeString:
        return draw(
            self.game.board,
            self.armies.values(),
            title=f"{self.world.name}, with the battle at {self.hex.id}",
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
            if not self.attack.keeps_tallies(side):
                continue
            faction = self.game.armies[side].faction
            if faction.counts(TakeSouls):
                found.append((self.armies[side], "models slain for souls", bool(each.slain)))
            if faction.counts(SlayHqs):
                slain = f"{self.game.terms.primary_hq.plural} slain by a lord"
                found.append((self.armies[side], slain, bool(each.hqs)))
        return found

    def unique_tiles(self) -> list[Hex]:
        """The battle's hex and any hex that gives a bonus here, if they have descriptions."""
        counted = self.attack.attacker_tiles.unique + self.attack.defender_tiles.unique
        hexes = map(self.game.hex, dict.fromkeys([self.hex.id, *(id for id, _ in counted)]))
        return [hex for hex in hexes if hex.description]

    def _side(self, side: Side, *, defending: bool) -> SideSheet:
        attack, army, row = self.attack, self.game.armies[side.army], self.armies[side.army]
        people = attack.defenders if defending else attack.attackers
        stand_in = defending and attack.stand_in
        named = row.campaign.names_players or stand_in or len(people) > 1
        players = list(filter(None, map(row.campaign.people.get, people))) if named else []
        fielding = (self._armies_of(people) if stand_in else []) or [army]
        return SideSheet(
            role="Defender" if defending else "Attacker",
            name=listed(players) if attack.between_team_mates else row.name,
            army=row,
            players=players,
            stand_in=stand_in,
            faction=army.faction,
            numbers=side,
            reasons=self._reasons(side, defending=defending),
            abilities=_abilities_at_the_table(self.game.board, army, fielding),
            forces=self._forces(army, fielding),
        )

    def _armies_of(self, people: list[int]) -> list[Army]:
        armies = {self.game.people[number].army for number in people if number in self.game.people}
        return [self.game.armies[number] for number in sorted(armies)]

    def _reasons(self, side: Side, *, defending: bool) -> list[Line]:
        tiles = self.attack.defender_tiles if defending else self.attack.attacker_tiles
        lines = []
        for reason in side.reasons:
            effect = effect_in(self.game, self.attack, reason.bonus)
            if reason.artifact and reason.bonus == Bonus():
                effect = artifact_effect(self.game, self.attack, reason.artifact)
            if reason.rule == "4.4":
                lead = f"{effect} and" if effect else f"+{side.reinforcements}"
                effect = f"{lead} to reinforcements"
            if effect or reason.rule == "1.4":  # a spent artifact is accounted for, even if wasted
                lines.append(Line(reason.text, effect or "no effect in this battle", reason.rule))
        kinds = self.game.board.tiles.values()
        if side.objective_play and defending and self.has_usual_rolls:
            text = counted_together([kind for kind in kinds if kind.depth], side.objective_play)
            lines.append(Line(text, f"+{side.objective_play} to force objective play", "4.5"))
        if side.barrages:
            text = f"{plural(side.barrages, 'set')} of {listed(k.name for k in kinds if k.barrage)}"
            lines.append(Line(text, plural(side.barrages, "barrage"), "8.1"))
        lines += [
            Line(kind.counted(count), kind.briefing_line, "1.3")
            for kind in kinds
            if kind.briefing_line and (count := tiles.counts.get(kind.slug))
        ]
        # Storms outlast every open battle, but a finished one may be from before them.
        stormed = stormed_tiles(self.game, side.army, tiles.world)
        if stormed and self.attack.number in self.game.attacks:
            storm = self.game.terms.storm.with_article
            lines.append(Line(f"Not counted, under {storm}", listed(stormed), "8.2"))
        if tiles.world != self.attack.world:
            world = self.game.board.worlds[tiles.world].name
            way = self.game.uses.move_tiles or self.game.terms.move
            lines.append(Line(f"Came by {way}", f"tiles are counted on {world}", "7.4"))
        return lines

    def _forces(self, army: Army, fielding: list[Army]) -> list[tuple[str, str]]:
        """The force list of those who field units, then the lender's for each borrowed choice."""
        if not self.game.settings.use_choices:
            return []
        names = {role: self.game.terms.role(role).heading for role in Role}
        forces = [
            (names[role] if each is army else f"{names[role]} of {each.name}", text)
            for each in fielding
            for role, text in each.faction.forces.items()
        ]
        for boost in self.attack.boosts:
            if boost.player == army.number and boost.kind is BoostKind.LOAN:
                lender = self.game.armies[boost.lender]
                role = lent_role(boost)
                forces.append((f"{names[role]} from {lender.name}", lender.faction.forces[role]))
        return [(role, text) for role, text in dict.fromkeys(forces) if text]
