"""What closing the turn now would do, in words, for the GM who is about to (12.7)."""

from enum import Enum
from zlib import crc32

from campaign.engine.state.attack import Stage
from campaign.engine.words import plural

from .fixtures import Fixture
from .plan import Plan


class Fate(Enum):
    VOID = "Will be void", "No result has been reported, so the map stays as it is."
    LOST = "Disputed", "This is the last turn, so a dispute is void unless you settle it in time."
    DISPUTED = "Disputed", "A dispute is carried over until you settle it, and its hex is locked."
    STANDS = "Will stand as reported", "The autopilot picks any hexes that a result wins."
    CLAIMED = "Hexes still to claim", "The autopilot picks them."
    CARRIED = "Carried over", "These are the first to get tables on the next night."

    def __init__(self, heading: str, explanation: str) -> None:
        self.heading, self.explanation = heading, explanation


class Closing:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.game = plan, plan.club.game
        self.fates = {f: self._fate(f) for f in plan.fixtures if f.row.number in self.game.attacks}

    def _fate(self, fixture: Fixture) -> Fate:
        match fixture.summary.stage:
            case Stage.CLAIMING:
                return Fate.CLAIMED
            case Stage.DISPUTED:
                return Fate.LOST if self.game.is_last_turn else Fate.DISPUTED
            case Stage.REPORTED:
                return Fate.STANDS
        return Fate.CARRIED if fixture in self.plan.put_off else Fate.VOID

    @property
    def by_fate(self) -> list[tuple[Fate, list[Fixture]]]:
        groups = [(fate, [f for f in self.fates if self.fates[f] is fate]) for fate in Fate]
        return [(fate, fixtures) for fate, fixtures in groups if fixtures]

    @property
    def fingerprint(self) -> int:
        """Goes with the form, so that a turn is closed only on what the GM was told."""
        told = [(f.row.number, fate.name, f.attack.result) for f, fate in self.fates.items()]
        return crc32(repr(told).encode()) % 10**9

    @property
    def afterwards(self) -> list[str]:
        game, lines = self.game, []
        for bye in self.plan.byes:
            if bye.hex != "":
                hex = bye.hex or "a hex that the autopilot picks"
                lines.append(f"For the bye of {bye.player or bye.army}, {bye.army} takes {hex}.")
        if game.challenges:
            lines.append(f"{plural(len(game.challenges), 'unanswered challenge')} will be dropped.")
        if game.is_last_turn:
            return [*lines, "The last appraisal follows, and then the campaign ends."]
        if game.appraisal_follows:
            return [*lines, "An appraisal follows, and each army is asked for its order sheet."]
        return [*lines, f"Turn {game.turn + 1} opens."]
