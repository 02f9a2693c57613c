"""Who may start a campaign, and the games that each preset would give the organiser's club."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaign.data.presets import PRESETS, Preset
from campaign.engine.state.settings import Settings
from campaign.forecast.club import Club

from .campaign_forms import ClubForm


@dataclass(frozen=True)
class Offer:
    preset: Preset
    games: int = 0  # in the whole campaign, if it is played by turns
    games_each: int = 0


def offer(preset: Preset, club: Club) -> Offer:
    if preset.settings.by_nights:
        return Offer(preset, games_each=max(1, round(club.games_each)))
    games = rough_games(preset.settings, club.armies)
    return Offer(preset, games, max(1, round(2 * games / club.people)))


def rough_games(settings: Settings, armies: int) -> int:
    """Estimates a campaign's games, to the nearest five.

    Each army attacks once a turn, and once in every other appraisal.
    """
    last = settings.last_turn or settings.earliest_end
    first = min(settings.earliest_end, last)
    # Forecasts show that if appraisals confirm hexes, most campaigns end soon after one can be won.
    turns = first + (last - first) * (0.25 if settings.appraisals_count else 0.85)
    appraisals = ceil(turns / settings.appraisal_every)
    return 5 * round(armies * (turns + appraisals / 2) / 5)


def check_may_start(request: HttpRequest) -> None:
    if not getattr(request.user, "may_start_campaigns", False):
        raise PermissionDenied("The site's admin says who may start campaigns. Ask them.")


def figures(answers: Any) -> dict[str, Any]:
    form = ClubForm(answers)
    if not form.is_valid():
        trouble = [(form.fields[name].label, errors[0]) for name, errors in form.errors.items()]
        return {"offers": [Offer(preset) for preset in PRESETS.values()], "trouble": trouble}
    club = form.club
    return {
        "offers": [offer(preset, club) for preset in PRESETS.values()],
        "club": club,
        "in_teams": form.in_teams,
        "smallest_team": club.people // club.armies,
    }
