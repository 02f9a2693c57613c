"""The abilities that act on the map: counters, lines, claims and moves."""

from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, Tiles
from campaign.engine.state.board import Bonus
from campaign.engine.words import plural

from .base import PERCENT, Ability


class Fortification(Ability):
    key, name, rule, bounds = "fortify", "Fortify", "8.1", PERCENT
    needs = "use_counters"
    help = "Extra points, in percent, to defend the hex fortified on each world in an appraisal."

    @property
    def text(self) -> str:
        return (
            "In each appraisal, fortify one hex on each world. "
            f"You defend that hex with +{self.number}% points."
        )

    def bonus(self, attack: Attack, army: Army, tiles: Tiles) -> tuple[str, Bonus] | None:
        if tiles.fortified and army.number == attack.defender:
            return "Fortified", Bonus(percent=self.number)
        return None


class WarpStorm(Ability):
    key, name, rule = "warp_storm", "Warp storm", "8.2"
    needs = "use_counters"
    help = (
        "In each appraisal, put a warp storm on one enemy hex on each planet. "
        "That hex gives its owner nothing until the next appraisal."
    )


class BigWaaagh(Ability):
    key, name, rule, bounds = "big_waaagh", "Big Waaagh", "8.4", (0, 9)
    unit = "hexes"
    help = "Extra hexes to claim after a major victory."

    @property
    def text(self) -> str:
        return f"A major victory gives {plural(1 + self.number, 'claim')}, not one."

    def extra_claims(self) -> int:
        return self.number


class LittleWaaagh(Ability):
    key, name, rule = "little_waaagh", "Little Waaagh", "8.4"
    help = "After a minor defeat, claim one hex before the battle hex changes hands."

    def claims_after_minor_defeat(self) -> int:
        return 1


class Webway(Ability):
    key, name, rule, bounds = "webway", "Webway", "8.5", (0, 9)
    unit = "moves"
    needs = "use_moves"
    help = (
        "Extra moves in each appraisal. They come on top of any spaceport moves, and cannot attack."
    )

    @property
    def text(self) -> str:
        return (
            f"Make {plural(self.number, 'extra move')} in each appraisal, on top of any "
            "spaceport moves. A webway move cannot attack."
        )

    def free_moves(self) -> int:
        return self.number


class Depth(Ability):
    key, name, rule, bounds = "depth", "Piratical raiders: depth", "8.7", (0, 9)
    unit = "hexes"
    help = "Extra hexes of the defender's that a line of attack may cross."

    @property
    def text(self) -> str:
        return f"Your lines cross {plural(self.number, 'more hex')} of the defender's."

    def extra_depth(self) -> int:
        return self.number
