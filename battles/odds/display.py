"""An answer's chances as charts, and its keys as labels."""

from django.utils.safestring import SafeString

from campaign.web import charts
from rulesets.core.chance import Chances

COLOURS = ("gold", "teal", "violet", "pink")
VISIBLE = 0.0005
# For the keys that do not read well as they are.
LABELS = {"tests-on": "Highest 2D6 that passes", "campaign-points": "The unit's points, doubled"}


def visible(spreads: list[Chances]) -> range:
    """The numbers to chart. A long axis is trimmed to those with a visible chance."""
    size = max(len(each) for each in spreads)
    if size <= charts.MOST_LABELS:
        return range(size)
    seen = [int(n) for each in spreads for n in (each >= min(VISIBLE, each.max())).nonzero()[0]]
    return range(min(seen), max(seen) + 1)


def chart(title: str, axis: str, numbers: range, spreads: list[tuple[str, Chances]]) -> SafeString:
    series = [
        charts.Series(name, spread[numbers.start : numbers.stop].tolist(), colour)
        for (name, spread), colour in zip(spreads, COLOURS, strict=False)
    ]
    draw = charts.bars if len(numbers) * len(series) <= 60 else charts.lines
    return draw(title, numbers, series, axis, shares=True)


def label(key: str) -> str:
    return LABELS.get(key) or key.replace("-", " ").capitalize()
