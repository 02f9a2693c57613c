"""A sheet being filled in. It travels in the form, and is stored only when handed in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from campaign.engine import Game, Refused
from campaign.engine.sheets.wishes import Sheet, WishedMove
from campaign.web.posted import number

MOST_WISHES = 200  # in one list


@dataclass(frozen=True)
class Draft:
    sheet: Sheet
    revision: int  # of the stored sheet that it began from, or 0
    part: str = ""  # the one on show
    origin: str = ""  # of a move that has no target yet

    @classmethod
    def read(cls, data: QueryDict) -> "Draft":
        def ids(name: str) -> tuple[str, ...]:
            return tuple(dict.fromkeys(data.get(name, "").split()))[:MOST_WISHES]

        words = data.get("moves", "").split()[: 3 * MOST_WISHES]
        moves = [
            WishedMove(origin, target, kind == "attacks")
            for origin, kind, target in zip(words[::3], words[1::3], words[2::3], strict=False)
        ]
        sheet = Sheet(data.get("position") == "late", ids("fortify"), ids("storms"), ids("hexes"))
        revision = number(data, "revision") or 0
        return cls(sheet, revision, data.get("part", ""), data.get("origin", "")).with_moves(moves)

    @property
    def fields(self) -> dict[str, str]:
        """What `read` reads, but for the revision."""
        sheet = self.sheet
        return {
            "position": "late" if sheet.late else "early",
            "fortify": " ".join(sheet.fortify),
            "storms": " ".join(sheet.storms),
            "hexes": " ".join(sheet.hexes),
            "moves": " ".join(
                f"{move.origin} {'attacks' if move.attack else 'to'} {move.target}"
                for move in sheet.moves
            ),
            "part": self.part,
            "origin": self.origin,
        }

    def with_list(self, name: str, wishes: Sequence[Any]) -> "Draft":
        if len(wishes) > MOST_WISHES:
            raise Refused("too-many-wishes", f"A list holds at most {MOST_WISHES} wishes.", "13.2")
        changed: dict[str, Any] = {name: tuple(wishes)}
        return replace(self, sheet=replace(self.sheet, **changed))

    def with_moves(self, moves: Sequence[WishedMove]) -> "Draft":
        """The same move is never listed twice."""
        return self.with_list("moves", [*{(m.origin, m.target): m for m in moves}.values()])

    def on_the_map(self, game: Game) -> tuple["Draft", Refused | None]:
        """The draft without any hex that the map lacks, and a refusal that names one."""
        hexes, sheet = game.board.hexes, self.sheet
        moved = [id for move in sheet.moves for id in (move.origin, move.target)]
        named = (*sheet.fortify, *sheet.storms, *sheet.hexes, *moved)
        missing = next((id for id in named if id not in hexes), None)
        draft = replace(self, origin=self.origin if self.origin in hexes else "")
        if missing is None:
            return draft, None
        for name in ("fortify", "storms", "hexes"):
            draft = draft.with_list(name, [id for id in getattr(sheet, name) if id in hexes])
        moves = [move for move in sheet.moves if move.origin in hexes and move.target in hexes]
        why = f"There is no hex {missing[:20]} on this map, so it has been taken off the sheet."
        return draft.with_moves(moves), Refused("no-such-hex", why, "1.2")
