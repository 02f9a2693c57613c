"""What a kind of tile gives, in words, for the map's key and the rulebook."""

from campaign.engine.campaign_points import for_hex
from campaign.engine.state.settings import Settings
from campaign.engine.state.terms import Terms
from campaign.engine.state.tiles import TileKind
from campaign.engine.words import plural


def describe_effects(kind: TileKind, settings: Settings, terms: Terms) -> str:
    if kind.impassable:
        return "Nobody can hold or cross it"
    rolls = settings.use_pregame_rolls
    lead_rolls = f"reinforcement rolls{' and your roll to seize the first turn' * rolls}"
    effects = [
        settings.use_choices and kind.choice and f"One {terms.role(kind.choice)} choice",
        settings.use_takeovers and kind.takeover_bonus and "+1 to your takeover dice in appraisals",
        kind.lead_bonus and f"Holding more than your opponent helps your {lead_rolls}",
        kind.supply and "Having more than your opponent in reach of a battle gives extra points",
        kind.depth and f"Attacks reach one hex deeper{'; +1 to force objective play' * rolls}",
        settings.use_moves and kind.spaceport_move and f"One {terms.move} in each appraisal",
        settings.by_points and kind.campaign_points and _worth(kind, settings),
        kind.briefing_line.rstrip("."),
    ]
    given = ". ".join(effect for effect in effects if isinstance(effect, str) and effect)
    if given or kind.is_plain:
        return given
    return _worth(kind, settings) if settings.by_points else "Counts only for objectives"


def _worth(kind: TileKind, settings: Settings) -> str:
    return f"Worth {plural(for_hex(kind, settings), 'campaign point')}"
