"""What a kind of tile gives, in words, for the map's key and the rulebook."""

from campaign.engine.state.factions import Role
from campaign.engine.state.tiles import TileKind
from campaign.engine.words import plural


def describe_effects(kind: TileKind) -> str:
    if kind.impassable:
        return "Nobody can hold or cross it"
    effects = [
        kind.choice and f"One {Role(kind.choice).label} choice",
        kind.takeover_bonus and "+1 to takeover dice",
        kind.lead_bonus and "A lead helps to seize and reinforce",
        kind.supply and "A lead gives extra points",
        kind.depth and "Attacks reach one hex deeper; +1 to force objective play",
        kind.spaceport_move and "One spaceport move in each appraisal",
        kind.campaign_points and plural(kind.campaign_points, "campaign point"),
        kind.briefing_line.rstrip("."),
    ]
    given = ". ".join(effect for effect in effects if isinstance(effect, str) and effect)
    return given or ("" if kind.is_plain else "Counts only for objectives")
