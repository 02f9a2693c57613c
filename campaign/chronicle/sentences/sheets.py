"""Sentences for order sheets."""

from campaign.engine import events

from .names import Names

# By the code of the refusal. Each completes "… was skipped, because …".
_REASONS = {
    "hex-occupied": "{holder} took {hex} first",
    "hex-not-adjacent": "{hex} did not touch any of the army's hexes",
    "hex-is-yours": "the army already held {hex}",
    "hex-unoccupied": "no enemy held {hex} any more",
    "hex-under-storm": "{hex} was already under another army's warp storm",
    "hex-not-yours": "the army no longer held {own}",
    "hex-locked": "another battle had locked {either}",
    "hex-already-attacked": "the army had already attacked {hex} in this appraisal",
    "webway-attack": "the army had no spaceport move left, and a webway move cannot attack",
    "last-appraisal": "the last appraisal starts no battle",
    "no-such-hex": "{either} was no longer on the map",
}


def reason(wish: events.SkippedWish, n: Names) -> str:
    hex, origin = wish["hex"], wish["origin"]
    why = _REASONS.get(wish["why"], "the rules no longer allowed it")
    return n.terms.fill(
        why,
        hex=hex,
        own=origin or hex,
        either=f"{origin} or {hex}" if origin else hex,
        holder=n.army(wish["holder"] or 0),
    )


def _opened(e: events.SheetsOpened, n: Names) -> str:
    occasion = "the appraisal" if e["appraisal"] else "deployment"
    opened = f"The order sheets for {occasion} were opened."
    if revised := e.get("revised"):
        return f"{opened} {n.all(revised)} had changed orders since a rewind showed the outcome."
    return opened


def _skipped(e: events.WishesSkipped, n: Names) -> str:
    reasons = "; ".join(reason(wish, n) for wish in e["wishes"])
    return f"{n.who(e)} did not get all that their order sheet asked for: {reasons}."


def sentence(e: events.Event, n: Names) -> str | None:
    match e["kind"]:
        case "sheet-handed-in":
            return f"{n.who(e)} handed in their order sheet."
        case "sheets-closed":
            return f"The order sheets were collected without waiting for {n.all(e['players'])}."
        case "sheets-opened":
            return _opened(e, n)
        case "wishes-skipped":
            return _skipped(e, n)
    return None
