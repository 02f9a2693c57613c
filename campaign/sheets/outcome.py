"""What each army's sheet asked for, what the army got, and why they differ (13.5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaign.chronicle.sentences.names import Names, ordinal
from campaign.chronicle.sentences.sheets import reason
from campaign.engine import Game
from campaign.engine.events import SkippedWish
from campaign.engine.sheets.wishes import Sheet
from campaign.engine.steps.moves import MovesStep
from campaign.engine.words import listed, plural
from campaign.journal.sheets import opening
from campaign.models import Army, Campaign


@dataclass(frozen=True)
class Line:
    asked: str
    answer: str
    tone: str  # a CSS class: "good" if granted, "bad" if skipped, "muted" if not needed


@dataclass(frozen=True)
class Outcome:
    army: Army
    handed_in: bool
    revised: bool  # after a rewind
    lines: list[Line]

    @property
    def granted(self) -> int:
        return sum(line.tone == "good" for line in self.lines)

    @property
    def skipped(self) -> int:
        return sum(line.tone == "bad" for line in self.lines)


def outcomes(campaign: Campaign, game: Game, armies: list[Army], appraisal: int) -> list[Outcome]:
    """In turn order. Empty until those sheets are opened, and if there were none."""
    if (opened := opening(campaign, appraisal)) is None:
        return []
    number, event = opened
    sheets = {facts["player"]: Sheet.of(facts) for facts in event["sheets"]}
    by_number = {army.number: army for army in armies}
    worlds = {code: world.name for code, world in game.board.worlds.items()}
    names = Names({army.number: army.name for army in armies}, worlds, {}, {}, terms=game.terms)
    events = list(_events_from(campaign, number))
    places = {e["player"]: e["position"] for e in events if e["kind"] == "position-picked"}
    for kept in (e["players"] for e in events if e["kind"] == "order-kept"):
        places = {army: place for place, army in enumerate(kept, 1)}
    moving = game.queue if (game.appraisal, game.phase) == (appraisal, MovesStep.phase) else []
    return [
        Outcome(
            by_number[army],
            army in sheets,
            army in event.get("revised", ()),
            list(
                _Story(army, events, names, appraisal > 0, army in moving).lines(sheets.get(army))
            ),
        )
        for army in sorted(places, key=places.__getitem__)
    ]


def _events_from(campaign: Campaign, first: int) -> Iterator[Any]:
    """From that entry until the next turn."""
    entries = campaign.entries.filter(number__gte=first, undone=False)
    for events in entries.values_list("events", flat=True).iterator(chunk_size=100):
        for event in events:
            if event["kind"] in ("turn-began", "ended"):
                return
            yield event


@dataclass(frozen=True)
class _Story:
    """One army's part in the events."""

    army: int
    events: list[Any]
    names: Names
    in_appraisal: bool
    yet_to_move: bool

    def lines(self, sheet: Sheet | None) -> Iterator[Line]:
        if self._own("position-picked"):
            yield self._position(sheet)
        reword = self.names.terms.reword
        wishes, by = sheet or Sheet(), "The autopilot picked" if sheet else "Got"
        lists = [
            ("Fortify", "fortify", "fortified", wishes.fortify),
            (reword("Warp storm on"), "storm", "storms-placed", wishes.storms),
            ("Take over", "takeover", "took-over", wishes.hexes)
            if self.in_appraisal
            else ("Deploy on", "deploy", "deployed", wishes.hexes),
        ]
        for verb, decision, kind, wanted in lists:
            got = [id for event in self._own(kind) for id in event["hexes"]]
            for id in wanted:
                yield Line(f"{verb} {id}", *self._answer(decision, id, got))
            if others := [id for id in got if id not in wanted]:
                why = ", as no legal wish was left" if sheet else ""
                yield Line(reword(_HEADINGS[decision]), f"{by} {listed(others)}{why}.", "")
        yield from self._moves(wishes)

    def _own(self, kind: str) -> list[Any]:
        return [e for e in self.events if e["kind"] == kind and e["player"] == self.army]

    def _skipped(self, decision: str, id: str, origin: str = "") -> str:
        wishes: list[SkippedWish] = [w for e in self._own("wishes-skipped") for w in e["wishes"]]
        for wish in wishes:
            if (wish["decision"], wish["hex"], wish["origin"]) == (decision, id, origin):
                return reason(wish, self.names)
        return ""

    def _position(self, sheet: Sheet | None) -> Line:
        places = [e["position"] for e in self.events if e["kind"] == "position-picked"]
        place = self._own("position-picked")[0]["position"]
        got = f"Got {ordinal(place)} place"
        if sheet is None:
            return Line("Turn order", f"{got}.", "")
        asked, best = (
            ("Late in the turn order", max(places))
            if sheet.late
            else ("Early in the turn order", 1)
        )
        if place == best:
            return Line(asked, f"{got}.", "good")
        return Line(asked, f"{got}, because armies that rolled higher picked first.", "")

    def _answer(self, decision: str, id: str, got: list[str]) -> tuple[str, str]:
        if id in got:
            return "Done.", "good"
        if why := self._skipped(decision, id):
            return f"Skipped, because {why}.", "bad"
        if decision == "deploy":
            return f"Not needed: the army deployed on {plural(len(got), 'other hex')}.", "muted"
        if decision != "takeover":
            return "Not placed, because the army had no counter left for it.", "muted"
        return self._not_taken(id, got)

    def _not_taken(self, id: str, got: list[str]) -> tuple[str, str]:
        world = id.rpartition("-")[0]
        claims = sum(e["claims"] for e in self._own("takeovers-rolled") if e["world"] == world)
        if claims <= sum(each.rpartition("-")[0] == world for each in got):
            gave = f"only {plural(claims, 'takeover')}" if claims else "no takeover"
            return f"The dice gave {gave} on {self.names.worlds.get(world, world)}.", "muted"
        for event in self.events:
            if event["kind"] == "took-over" and id in event["hexes"]:
                return f"Skipped, because {self.names.who(event)} took {id} first.", "bad"
        return "Skipped, because it was not an unoccupied hex next to the army's own.", "bad"

    def _moves(self, sheet: Sheet) -> Iterator[Line]:
        made = {(e["origin"], e["hex"]): "Done." for e in self._own("moved")} | {
            (e["origin"], e["hex"]): f"Declared as battle {e['attack']}."
            for e in self.events
            if e["kind"] == "attack-declared" and e["origin"] and e["attacker"] == self.army
        }
        for move in sheet.moves:
            asked = f"{'Attack' if move.attack else 'Move to'} {move.target} from {move.origin}"
            if answer := made.pop((move.origin, move.target), ""):
                yield Line(asked, answer, "good")
            elif why := self._skipped("move", move.target, move.origin):
                yield Line(asked, f"Dropped, because {why}.", "bad")
            elif self.yet_to_move:
                yield Line(asked, "Still to come.", "muted")
            else:
                yield Line(asked, "The army had no move left that it could make.", "muted")
        for (origin, target), answer in made.items():
            yield Line(self.names.terms.move.heading, f"From {origin} to {target}. {answer}", "")


_HEADINGS = {
    "fortify": "Fortifications",
    "storm": "Warp storms",
    "takeover": "Takeovers",
    "deploy": "Deployment",
}
