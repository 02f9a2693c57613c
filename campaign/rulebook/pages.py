"""The rulebook: a campaign's own, or the site's for a preset."""

from collections.abc import Collection, Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import models
from campaign.data.artifacts import ARTIFACTS
from campaign.data.factions import FACTIONS
from campaign.data.presets import CLUB, PRESETS
from campaign.engine.battle.briefing import describe_bonus
from campaign.engine.battle.stakes import margins
from campaign.engine.battle.tallies import ROLE_SOULS, SOULS
from campaign.engine.state.board import Artifact, Board
from campaign.engine.state.factions import Faction
from campaign.engine.state.settings import Settings
from campaign.journal import store
from campaign.maps.files import default_board
from campaign.standings import points
from campaign.standings.profiles import profile
from campaign.web.access import Viewer, for_readers, page

from .presets import changed_objectives, originals, setting_rows

SECTIONS = {
    "system": "The system",
    "starting": "Starting",
    "turn": "A turn",
    "briefing": "The briefing",
    "result": "The result",
    "control": "Confirmed control",
    "appraisal": "Tactical appraisal",
    "factions": "Factions",
    "ending": "Losing and winning",
    "armies": "Armies",
    "presets": "Presets",
    "nights": "Club nights",
    "sheets": "Order sheets",
    "teams": "Teams",
}


def rules(request: HttpRequest) -> HttpResponse:
    preset = PRESETS.get(request.GET.get("preset", ""), CLUB)
    context = _book(preset.settings, default_board(), preset.factions.values(), ARTIFACTS.values())
    context |= {"shown": preset, "setting_rows": setting_rows(None)}
    context["changed_by"] = f"the {preset.name} preset"
    return render(request, "rulebook/book.html", context)


@for_readers
def rulebook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    board, factions = store.load_board(campaign), store.load_factions(campaign).values()
    context = _book(campaign.settings, board, factions, campaign.artifacts.all())
    context |= {"setting_rows": setting_rows(campaign.settings), "changed_by": "this campaign"}
    context["missions"] = campaign.missions.all()
    return page(request, viewer, "rulebook/book.html", context)


def _book(
    settings: Settings,
    board: Board,
    factions: Collection[Faction],
    artifacts: Iterable[Artifact | models.Artifact],
) -> dict[str, Any]:
    profiles = {faction.slug: profile(faction, board, settings, []) for faction in factions}
    usual_board = default_board()
    return {
        "sections": [(f"rulebook/{name}.html", title) for name, title in SECTIONS.items()],
        "settings": settings,
        "board": board,
        "point_rates": points.rates(settings, board, factions),
        "minor": margins(settings, 1),
        "major": margins(settings, 2),
        "slaughter": margins(settings, 3),
        "artifacts": [(artifact, describe_bonus(artifact.bonus)) for artifact in artifacts],
        "unique": [
            (hex, describe_bonus(hex.bonus) if hex.bonus else "")
            for hex in board.hexes.values()
            if hex.bonus or hex.description
        ],
        "usual": {slug.replace("-", "_"): profiles.get(slug) for slug in FACTIONS},
        "originals": [
            (slug, original)
            for slug, each in profiles.items()
            for original in originals(each, board, usual_board)
        ],
        "home_made": [each for slug, each in profiles.items() if slug not in FACTIONS],
        "souls": [(species.label, souls) for species, souls in SOULS.items()],
        "role_souls": [(role.label, souls) for role, souls in ROLE_SOULS.items()],
        "presets": [(each, changed_objectives(each, usual_board)) for each in PRESETS.values()],
    }
