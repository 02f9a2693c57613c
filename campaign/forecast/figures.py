"""A forecast's summary, arranged for the page."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from campaign.data.colours import COLOURS
from campaign.engine.state.factions import Aim
from campaign.models import Campaign
from campaign.web import charts

from .summary import RANKS

MOST_BARS = 12


@dataclass(frozen=True)
class Chance:
    label: str
    share: float
    margin: float

    @property
    def percent(self) -> int:
        return round(self.share * 100)

    @property
    def error(self) -> int:
        return max(1, round(self.margin * 100))

    @property
    def ends(self) -> tuple[str, str, str]:
        """Along the bar: the margin's low end, the share, and the high end."""
        low, high = max(0, self.share - self.margin), min(1, self.share + self.margin)
        return f"{low:.1%}", f"{self.share:.1%}", f"{high:.1%}"


@dataclass(frozen=True)
class Outlook:
    name: str
    colour: str
    objectives: list[Chance]
    ranks: list[Chance]
    territory: list[float]
    points: dict[str, float]  # on average, by source and in total. Empty unless they decide


def figures(campaign: Campaign, summary: dict[str, Any]) -> dict[str, Any]:
    factions = summary["factions"]
    taken = dict(campaign.armies.order_by("-number").values_list("faction__slug", "colour"))
    spare = iter([colour for colour in COLOURS if colour not in taken.values()] + list(COLOURS))
    outlooks = [_outlook(row, taken.get(slug) or next(spare)) for slug, row in _in_order(factions)]
    first, moments = summary["first_turn"], len(outlooks[0].territory)
    series = [charts.Series(each.name, each.territory, each.colour) for each in outlooks]
    turns = [*range(first, first + moments - 1), "End"]
    return {
        "summary": summary,
        "outlooks": outlooks,
        "never": [f"{factions[slug]['name']} {aim}" for slug, aim in summary["never"]],
        "always": [f"{factions[slug]['name']} {aim}" for slug, aim in summary["always"]],
        "unfinished": summary["runs"] - summary["finished"],
        "length_chart": _histogram("How long it lasts", "Last turn", summary["turns"]),
        "battles_chart": _histogram("Battles to be fought", "Battles", summary["battles"]),
        "territory_chart": charts.lines("Hexes held on average", turns, series, "Turn"),
    }


def _in_order(factions: dict[str, Any]) -> list[tuple[str, Any]]:
    return sorted(factions.items(), key=lambda item: (-item[1]["champion"], item[1]["name"]))


def _outlook(row: dict[str, Any], colour: str) -> Outlook:
    def chances(labels: dict[str, str]) -> list[Chance]:
        return [Chance(label, row[key], row["margins"][key]) for key, label in labels.items()]

    objectives = chances(
        {aim.value: aim.capitalize() for aim in Aim if aim not in row.get("lacks", ())}
    )
    points = row.get("points", {})
    ranks = chances(({} if points else RANKS) | {"champion": "Champion"})
    return Outlook(row["name"], colour, objectives, ranks, row["territory"], points)


def _histogram(title: str, axis: str, spread: dict[str, Any]) -> SafeString:
    low, high = spread["min"], spread["max"]
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100, high + 1) if high // s - low // s < MOST_BARS)
    bins: Counter[int] = Counter()
    for value, count in spread["counts"].items():
        bins[int(value) // step * step] += count
    labels = range(low // step * step, high + 1, step)
    shares = [bins[label] / bins.total() for label in labels]
    axis += f", in steps of {step}" if step > 1 else ""
    return charts.bars(title, labels, [charts.Series("Campaigns", shares)], axis, shares=True)
