"""Bar and line charts as SVG.

They fill the width they are given at a fixed height, with positions in percent, so their text
stays the same size on a phone. Put the numbers in a table too: a chart is only an image.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

HEIGHT, TOP, BASE = 230, 16, 188
LEFT, WIDTH = 11, 87
MOST_LABELS = 11
DASHES = ("none", "7 4", "2 4", "10 4 2 4")


class Series(NamedTuple):
    """`colour` is the name in one of the `c-` classes of base.css, such as "gold"."""

    name: str
    values: Sequence[float]
    colour: str = "gold"


def percent(chance: float) -> str:
    """Shown as 0% or 100% only when it is that, give or take the error in a sum."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return "0%" if chance < 0.5 else "100%"
    if not 0.001 <= chance <= 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def bars(
    title: str,
    labels: Sequence[object],
    series: Sequence[Series],
    axis: str = "",
    shares: bool = False,
) -> SafeString:
    """A group of bars for each label. With `shares`, values are from 0 to 1 and shown in %."""
    frame, height = _frame(labels, series, axis, shares)
    slot = WIDTH / max(len(labels), 1)
    width = min(slot * 0.8 / max(len(series), 1), 14)
    drawn = []
    for place, each in enumerate(series):
        drawn.append(f'<g class="c-{escape(each.colour)}" fill="var(--army)">')
        for index, (label, value) in enumerate(zip(labels, each.values, strict=False)):
            x = LEFT + slot * (index + 0.5) + width * (place - len(series) / 2)
            y = height(value)
            shown = percent(value) if shares else f"{value:g}"
            drawn.append(
                f'<rect x="{x:.2f}%" y="{y:.1f}" width="{width * 0.92:.2f}%"'
                f' height="{BASE - y:.1f}" rx="2">'
                f"<title>{escape(f'{each.name}, {label}: {shown}')}</title></rect>"
            )
            if len(series) == 1 and len(labels) <= MOST_LABELS and value >= 0.005:
                text = _on_bar(value, len(labels)) if shares else shown
                drawn.append(_text(x + width * 0.46, y - 4, text, 'font-size="11"', "text"))
        drawn.append("</g>")
    return _svg(title, frame + drawn)


def _on_bar(share: float, bars: int) -> str:
    """Many bars leave no room on a phone for the % sign, which the axis has."""
    figure = ">99" if 0.995 <= share < 1 - 1e-12 else f"{share * 100:.0f}"
    return figure if bars > 8 else f"{figure}%"


def lines(
    title: str,
    labels: Sequence[object],
    series: Sequence[Series],
    axis: str = "",
    shares: bool = False,
) -> SafeString:
    """A line for each series. They differ in their dashes as well as their colour."""
    frame, height = _frame(labels, series, axis, shares)
    drawn = [
        f'<svg x="{LEFT}%" width="{WIDTH}%" height="{HEIGHT}" preserveAspectRatio="none"'
        f' viewBox="0 0 {max(len(labels), 1)} {HEIGHT}" fill="none" stroke-width="2.5"'
        ' stroke-linejoin="round" stroke-linecap="round">'
    ]
    for place, each in enumerate(series):
        points = [f"{index + 0.5},{height(value):.1f}" for index, value in enumerate(each.values)]
        drawn.append(
            f'<polyline class="c-{escape(each.colour)}" stroke="var(--army)"'
            f' points="{" ".join(points + points[-1:])}" vector-effect="non-scaling-stroke"'
            f' stroke-dasharray="{DASHES[place % len(DASHES)]}">'
            f"<title>{escape(each.name)}</title></polyline>"
        )
    return _svg(title, [*frame, *drawn, "</svg>"])


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least * (1 - 1e-9))


def _frame(
    labels: Sequence[object], series: Sequence[Series], axis: str, shares: bool
) -> tuple[list[str], Callable[[float], float]]:
    """The grid and both axes, and the way from a value to its height."""
    highest = max((value for each in series for value in each.values), default=0)
    step = _round_step(max(highest / 5, 0.01 if shares else 1))
    steps = max(math.ceil(highest / step - 1e-9), 1)

    def height(value: float) -> float:
        return BASE - (BASE - TOP) * value / (step * steps)

    parts = []
    for value in (step * line for line in range(steps + 1)):
        y = height(value)
        parts.append(
            f'<line x1="{LEFT}%" x2="{LEFT + WIDTH}%" y1="{y:.1f}" y2="{y:.1f}"'
            ' stroke="var(--line)"/>'
        )
        text = f"{value:.0%}" if shares else f"{value:g}"
        parts.append(_text(LEFT - 1, y + 4, text, 'text-anchor="end"'))
    every = int(_round_step(max(len(labels) / MOST_LABELS, 1)))
    for index in range(0, len(labels), every):
        parts.append(_text(LEFT + WIDTH * (index + 0.5) / len(labels), BASE + 17, labels[index]))
    parts.append(_text(LEFT + WIDTH / 2, HEIGHT - 5, axis))
    return parts, height


def _text(x: float, y: float, text: object, attributes: str = "", tone: str = "muted") -> str:
    return (
        f'<text x="{x:.2f}%" y="{y:.1f}" fill="var(--{tone})" {attributes}>'
        f"{escape(str(text))}</text>"
    )


def _svg(title: str, parts: list[str]) -> SafeString:
    return mark_safe(
        f'<svg class="chart" role="img" aria-label="{escape(title)}" width="100%"'
        f' height="{HEIGHT}" font-size="12" text-anchor="middle">{"".join(parts)}</svg>'
    )
