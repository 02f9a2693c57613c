"""What each side may bring, with the reason for every number (section 4)."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from campaign.engine.abilities.kinds import BOOSTS
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, Boost, BoostKind, Tiles
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.game import Game
from campaign.engine.state.settings import GameSize, Settings
from campaign.engine.state.terms import Terms
from campaign.engine.state.tiles import TileKind, counted_together, plurals
from campaign.engine.words import plural

SUPPLY_PERCENT = (0, 3, 5, 10)
UNDERDOG_PERCENT = (0, 5, 10, 15)
UNDERDOG_HEXES = 5  # for each of those steps


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    rule: str
    bonus: Bonus
    artifact: Artifact | None = None


@dataclass(frozen=True, slots=True)
class Side:
    army: int
    points: int
    percent: int
    primary_hq: int
    elites: int
    support: int
    seize: int
    reinforcements: int
    objective_play: int  # the bonus to the roll that forces it (4.5)
    barrages: int
    reasons: list[Reason]

    def share(self, players: int) -> int:
        """Each player's equal share of the side's points, rounded down (14.3)."""
        return self.points // players


@dataclass(frozen=True, slots=True)
class Briefing:
    base: int
    capped_by: int | None  # the army whose cap lowered the base (4.1)
    attacker: Side
    defender: Side


def briefing(game: Game, attack: Attack) -> Briefing:
    ours, theirs = attack.attacker_tiles, attack.defender_tiles
    return Briefing(
        *_base(attack),
        _side(game, attack, game.armies[attack.attacker], ours, theirs),
        _side(game, attack, game.armies[attack.defender], theirs, ours),
    )


def percents(game: Game, attack: Attack) -> tuple[int, int]:
    """Each side's extra points, in percent."""
    ours, theirs = attack.attacker_tiles, attack.defender_tiles
    attacker, defender = game.armies[attack.attacker], game.armies[attack.defender]
    return (
        _percent(game, ours, theirs, _own_reasons(game, attack, attacker, ours)),
        _percent(game, theirs, ours, _own_reasons(game, attack, defender, theirs)),
    )


def points_with(attack: Attack, percent: int) -> int:
    return _base(attack)[0] * (100 + percent) // 100


def _base(attack: Attack) -> tuple[int, int | None]:
    """The points before any bonus, and the army whose cap lowered them."""
    base, capped_by = attack.points, None
    caps = (
        (attack.attacker, attack.attacker_tiles.cap),
        (attack.defender, attack.defender_tiles.cap),
    )
    for army, cap in caps:
        if cap is not None and cap < base and attack.sized_by != GameSize.AGREED:
            base, capped_by = cap, army
    return base, capped_by


def _percent(game: Game, own: Tiles, other: Tiles, own_reasons: list[Reason]) -> int:
    percent = _supply_percent(game.board.tiles.values(), own, other) + _underdog_percent(own, other)
    for reason in own_reasons:
        percent += reason.bonus.percent
    return percent


def _side(game: Game, attack: Attack, army: Army, own: Tiles, other: Tiles) -> Side:
    kinds = game.board.tiles.values()
    leading = [kind for kind in kinds if kind.lead_bonus]
    own_reasons = _own_reasons(game, attack, army, own)
    percent = _percent(game, own, other, own_reasons)
    reasons = _tile_reasons(kinds, own, other) + own_reasons
    if not (game.settings.use_choices and game.settings.use_pregame_rolls):
        reasons = _in_force(reasons, game.settings)
    primary_hq = elites = support = seize = 0
    for reason in reasons:
        bonus = reason.bonus
        primary_hq += bonus.primary_hq
        elites += bonus.elites
        support += bonus.support
        seize += bonus.seize
    return Side(
        army=army.number,
        points=points_with(attack, percent),
        percent=percent,
        primary_hq=primary_hq,
        elites=max(elites, 0),
        support=max(support, 0),
        seize=seize,
        reinforcements=_lead(own.total(leading), other.total(leading)),
        objective_play=own.total(kind for kind in kinds if kind.depth),
        barrages=sum(ability.barrages(kinds, own) for ability in army.abilities),
        reasons=reasons,
    )


def _in_force(reasons: list[Reason], settings: Settings) -> list[Reason]:
    """A spent artifact is still accounted for, and a lead still helps reinforcements."""
    left = [replace(reason, bonus=bonus_in_force(reason.bonus, settings)) for reason in reasons]
    return [reason for reason in left if reason.bonus != Bonus() or reason.rule in ("1.4", "4.4")]


def _lead(own: int, other: int) -> int:
    return min(3, own - other) if own > other else 0


def _supply_percent(kinds: Collection[TileKind], own: Tiles, other: Tiles) -> int:
    lead = _lead(own.supplied, other.supplied)
    return SUPPLY_PERCENT[lead] if lead and any(kind.supply for kind in kinds) else 0


def _underdog_percent(own: Tiles, other: Tiles) -> int:
    return UNDERDOG_PERCENT[_lead((other.hexes - own.hexes) // UNDERDOG_HEXES, 0)]


def _tile_reasons(kinds: Collection[TileKind], own: Tiles, other: Tiles) -> list[Reason]:
    reasons = [
        Reason(kind.counted(count), "4.2", Bonus(**{kind.choice: count}))
        for kind in kinds
        if kind.choice and (count := own.counts.get(kind.slug))
    ]
    if percent := _supply_percent(kinds, own, other):
        sources = counted_together([kind for kind in kinds if kind.supply], own.supplied)
        text = f"Supply: {sources} with a line, against {other.supplied}"
        reasons.append(Reason(text, "4.3", Bonus(percent=percent)))
    leading = [kind for kind in kinds if kind.lead_bonus]
    if lead := _lead(ours := own.total(leading), theirs := other.total(leading)):
        text = f"Lead in {plurals(leading)}, {ours} to {theirs}"
        reasons.append(Reason(text, "4.4", Bonus(seize=lead)))
    if percent := _underdog_percent(own, other):
        text = f"Underdog, with {plural(own.hexes, 'hex')} against {other.hexes}"
        reasons.append(Reason(text, "12.9", Bonus(percent=percent)))
    if own.lent_elites or own.lent_support:
        lent = Bonus(elites=-own.lent_elites, support=-own.lent_support)
        reasons.append(Reason("Lent to an ally", "4.6", lent))
    return reasons


def _own_reasons(game: Game, attack: Attack, army: Army, own: Tiles) -> list[Reason]:
    """Those from the army's unique tiles, its abilities and what it has spent on the battle."""
    reasons = [Reason(f"Unique tile {id}", "1.5", bonus) for id, bonus in own.unique]
    for ability in army.abilities:
        if found := ability.bonus(attack, army, own):
            text, bonus = found
            reasons.append(Reason(text, ability.rule, bonus))
    for boost in attack.boosts:
        if boost.player == army.number:
            reasons.append(_boost_reason(game, boost))
    return reasons


def _boost_reason(game: Game, boost: Boost) -> Reason:
    match boost.kind:
        case BoostKind.ARTIFACT:
            artifact = game.artifacts.get(boost.number)
            return Reason(
                artifact.name if artifact else "An artifact", "1.4", boost.bonus, artifact
            )
        case BoostKind.LOAN:
            lender = game.armies[boost.lender].name
            return Reason(f"Borrowed from {lender}, picked from their list", "4.6", boost.bonus)
        case kind:
            ability = BOOSTS[kind]
            return Reason(game.terms.fill(ability.reason, hex=boost.hex), ability.rule, boost.bonus)


def unused_bonuses(settings: Settings) -> list[str]:
    """The fields of a bonus that do nothing with these settings."""
    choices = [] if settings.use_choices else ["primary_hq", "elites", "support"]
    return choices if settings.use_pregame_rolls else [*choices, "seize"]


def bonus_in_force(bonus: Bonus, settings: Settings) -> Bonus:
    return replace(bonus, **dict.fromkeys(unused_bonuses(settings), 0))


def describe_bonus(bonus: Bonus, settings: Settings, terms: Terms) -> str:
    bonus = bonus_in_force(bonus, settings)
    parts = (
        (bonus.percent, "% points"),
        (bonus.primary_hq, f" {terms.primary_hq}"),
        (bonus.elites, f" {terms.elites}"),
        (bonus.support, f" {terms.support}"),
        (bonus.seize, " to seize"),
    )
    return ", ".join(f"{n:+}".replace("-", "−") + what for n, what in parts if n)
