"""Every ability, in the order that pages list them. Each is a column of the `Faction` model."""

from collections.abc import Mapping

from . import battle_barge, greater_good, in_battle, in_rosters, on_map
from .base import Ability, BoostAbility

ABILITIES: list[type[Ability]] = [
    on_map.Fortification,
    in_rosters.HeroicRegiments,
    in_battle.Barrages,
    in_rosters.Veterans,
    on_map.WarpStorm,
    in_rosters.Blessings,
    battle_barge.BattleBarge,
    in_rosters.ChapterMastery,
    on_map.BigWaaagh,
    on_map.LittleWaaagh,
    on_map.Webway,
    in_rosters.Mobile,
    greater_good.GreaterGood,
    in_battle.MercenaryTactics,
    on_map.Depth,
    in_battle.Seize,
    in_battle.AlwaysAttacker,
    in_battle.FleetOfFoot,
]
BOOSTS: dict[str, type[BoostAbility]] = {
    each.boost: each for each in ABILITIES if issubclass(each, BoostAbility)
}


def abilities_from(numbers: Mapping[str, int]) -> tuple[Ability, ...]:
    """The abilities whose keys have a number above 0, or True."""
    return tuple(each(int(numbers[each.key])) for each in ABILITIES if numbers.get(each.key))
