"""One army's sheet as a member has it open: what it starts from, and what each button does."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict

from campaign.engine import Game
from campaign.engine.sheets.suggestions import Outlook, outlook, suggested
from campaign.engine.sheets.wishes import Sheet
from campaign.models import Army, Member, OrderSheet

from .drafts import Draft
from .parts import Deployment, Part, parts_of

POSITION = "position"  # the one part that is not filled in on the map


@dataclass(frozen=True)
class Filling:
    game: Game
    member: Member
    army: Army
    row: OrderSheet | None

    @cached_property
    def room(self) -> Outlook:
        return outlook(self.game, self.game.armies[self.army.number])

    @cached_property
    def parts(self) -> dict[str, Part]:
        return parts_of(self.game, self.game.armies[self.army.number], self.room)

    @property
    def revision(self) -> int:
        return self.row.revision if self.row else 0

    @cached_property
    def stored(self) -> Sheet | None:
        """A GM who takes an army from its players does not get to read what they wrote."""
        if self.row is None:
            return None
        by_a_gm = self.row.member is not None and self.row.member.is_gm
        return self.row.sheet if by_a_gm or self.member.army_id == self.army.pk else None

    def suggestion(self) -> Sheet:
        """The autopilot's sheet, as far as the army's standing orders allow."""
        sheet = suggested(self.game, self.game.armies[self.army.number])
        late = self.army.wished_position == Army.Wish.LATEST
        return replace(sheet, late=late, moves=() if self.army.no_moves else sheet.moves)

    def opening(self) -> Draft:
        return Draft(self.stored or self.suggestion(), self.revision)

    def shown(self, draft: Draft) -> str:
        """The key of the part that the draft is open at."""
        keys = [*self.parts, POSITION] if self.room.position or not self.parts else [*self.parts]
        return draft.part if draft.part in keys else keys[0]

    def edited(self, draft: Draft, data: QueryDict) -> Draft:
        """The draft after the button or the tap that was posted. Raises Refused."""
        sheet, key = draft.sheet, self.shown(draft)
        if "show" in data:
            return replace(draft, part=data.get("show", ""), origin="")
        if "discard" in data:
            return replace(self.opening(), part=key).on_the_map(self.game)[0]
        if "wish" in data:
            return replace(draft, sheet=replace(sheet, late=data["wish"] == "late"))
        if "drop" in data:
            kept = [move for move in sheet.moves if f"{move.origin} {move.target}" != data["drop"]]
            return draft.with_moves(kept)
        if (part := self.parts.get(key)) is None:
            return draft
        if "suggest" in data or "clear" in data:
            wishes = getattr(self.suggestion(), key) if "suggest" in data else ()
            return replace(draft.with_list(key, wishes), origin="")
        if "prefer" in data and isinstance(part, Deployment):
            return part.prefer(draft, self.game.hex(data.get("prefer", "")))
        tap = data.get("listed" if "pick-listed" in data else "tap", "")
        return part.tap(draft, self.game.hex(tap)) if tap else draft
