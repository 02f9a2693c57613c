"""A battle before it is declared: both sides' numbers, and what each result would do."""

from typing import Any

from campaign.engine import Game
from campaign.engine.abilities.base import BoostAbility
from campaign.engine.battle.briefing import briefing, describe_bonus
from campaign.engine.battle.stakes import Stake, stakes
from campaign.engine.battle.tiles import stormed_tiles
from campaign.engine.state.attack import Attack
from campaign.engine.state.factions import LIMITED_ROLES
from campaign.engine.words import listed

from .scene import Scene


def preview(scene: Scene, attack: Attack) -> dict[str, Any]:
    brief = briefing(scene.game, attack)
    ours, theirs = brief.attacker, brief.defender
    settings, terms = scene.game.settings, scene.game.terms
    rows: list[tuple[str, object, object]] = [("Points", ours.points, theirs.points)]
    if settings.use_choices:
        rows += [
            (terms.role(r).heading, getattr(ours, r), getattr(theirs, r)) for r in LIMITED_ROLES
        ]
    if settings.use_pregame_rolls:
        rows.append(("Seize bonus", f"+{ours.seize}", f"+{theirs.seize}"))
    if ours.reinforcements or theirs.reinforcements:
        rows.append(
            (
                "Reinforce\N{SOFT HYPHEN}ments",
                f"+{ours.reinforcements}",
                f"+{theirs.reinforcements}",
            )
        )
    if ours.barrages or theirs.barrages:
        rows.append(("Barrages", ours.barrages, theirs.barrages))
    return {
        "sides": [
            {
                "army": scene.labels[side.army],
                "reasons": [
                    (r.text, describe_bonus(r.bonus, settings, terms), r.rule) for r in side.reasons
                ],
                "stormed": stormed_tiles(scene.game, side.army, tiles.world),
            }
            for side, tiles in ((ours, attack.attacker_tiles), (theirs, attack.defender_tiles))
        ],
        "rows": rows,
        "base": brief.base,
        "capped_by": scene.labels.get(brief.capped_by or 0),
        "stakes": _briefly(stakes(scene.game, attack)),
        "line": attack.line,
        "boosts": _boosts(scene.game, attack),
    }


def _boosts(game: Game, attack: Attack) -> str:
    army = game.armies[attack.attacker]
    offered = ["an artifact"] if army.artifacts else []
    for ability in army.abilities:
        if isinstance(ability, BoostAbility) and ability.offered(game, attack, army):
            offered.append(game.terms.reword(ability.noun))
    return listed(offered)


def _briefly(all_stakes: list[Stake]) -> list[tuple[str, str]]:
    """The victories from the least up, each saying only what it adds; then the other results."""
    told, before = [], ""
    for stake in sorted(all_stakes, key=lambda stake: max(stake.grade.level, 0) or 4):
        added = stake.effect.removeprefix(before) if before != stake.effect else stake.effect
        told.append((stake.when, stake.effect if added == stake.effect else f"Also,{added}"))
        before = stake.effect if stake.grade.level > 0 else ""
    return told
