"""The rulebook: a campaign's own, or the site's for a preset."""

from collections.abc import Collection, Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign import models
from campaign.data.artifacts import ARTIFACTS
from campaign.data.factions import FACTIONS
from campaign.data.presets import CLUB, PRESETS
from campaign.engine.battle.briefing import describe_bonus
from campaign.engine.battle.stakes import margins
from campaign.engine.battle.tallies import ROLE_SOULS, SOULS
from campaign.engine.state.board import Artifact, Board, WorldKind
from campaign.engine.state.factions import Faction
from campaign.engine.state.settings import Settings
from campaign.engine.state.uses import Uses
from campaign.journal import store
from campaign.lobby.invites import campaign_of
from campaign.maps import world_kinds
from campaign.maps.files import default_board
from campaign.standings import points
from campaign.standings.profiles import profile
from campaign.web.access import Viewer, for_readers, page

from .factions import faction_rules
from .presets import changed_objectives, originals, setting_rows

SECTIONS = {
    "system": "The map",
    "starting": "Starting",
    "turn": "A turn",
    "briefing": "The briefing",
    "result": "The result",
    "control": "Confirmed control",
    "appraisal": "Tactical appraisal",
    "factions": "Factions",
    "ending": "Losing and winning",
    "armies": "Rosters and experience",
    "presets": "Presets",
    "nights": "Club nights",
    "sheets": "Order sheets",
    "teams": "Teams",
}


def rules(request: HttpRequest) -> HttpResponse:
    preset = PRESETS.get(request.GET.get("preset", ""), CLUB)
    context = _book(preset.settings, default_board(), preset.factions.values(), ARTIFACTS.values())
    context |= {"shown": preset, "changed_by": f"the {preset.name} preset"}
    context["setting_rows"] = setting_rows(context["uses"], context["terms"], own=False)
    return render(request, "rulebook/book.html", context)


@for_readers
def rulebook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "rulebook/book.html", _own_book(viewer.campaign))


@never_cache
def for_the_invited(request: HttpRequest, token: str) -> HttpResponse:
    """A newcomer may read the campaign's own rules before joining."""
    campaign = campaign_of(token)
    if not campaign:
        return render(request, "lobby/no_invite.html", status=404)
    return render(request, "rulebook/book.html", _own_book(campaign) | {"campaign": campaign})


def _own_book(campaign: models.Campaign) -> dict[str, Any]:
    board, factions = store.load_board(campaign), store.load_factions(campaign).values()
    context = _book(campaign.settings, board, factions, campaign.artifacts.all())
    context["changed_by"] = "this campaign"
    context["setting_rows"] = setting_rows(context["uses"], context["terms"], own=True)
    context["missions"] = campaign.missions.all()
    return context


def _sections(uses: Uses) -> list[tuple[int, str, str]]:
    """A section that is left out keeps its number, so that a rule's is the same everywhere."""
    titles = SECTIONS if uses.lore else SECTIONS | {"presets": "Settings"}
    return [
        (number, f"rulebook/{name}.html", title)
        for number, (name, title) in enumerate(titles.items(), 1)
        if name != "control" or uses.confirmed_control
    ]


def _usual_board(board: Board) -> Board:
    """The map that the presets were written for, in the campaign's own words."""
    usual = default_board()
    return Board(usual.worlds.values(), {**usual.tiles, **board.tiles}, board.terms)


def _book(
    settings: Settings,
    board: Board,
    factions: Collection[Faction],
    artifacts: Iterable[Artifact | models.Artifact],
) -> dict[str, Any]:
    profiles = {faction.slug: profile(faction, board, settings, []) for faction in factions}
    usual_board, terms = _usual_board(board), board.terms
    uses = Uses(settings, board.tiles.values(), factions)
    usual = {slug: each for slug, each in profiles.items() if uses.lore and slug in FACTIONS}
    presets = PRESETS.values() if uses.lore else ()
    return {
        "sections": _sections(uses),
        "uses": uses,
        "terms": terms,
        "settings": settings,
        "board": board,
        "point_rates": points.rates(settings, board, factions),
        "minor": margins(settings, 1),
        "major": margins(settings, 2),
        "slaughter": margins(settings, 3),
        "artifacts": [(a, describe_bonus(a.bonus, settings, terms)) for a in artifacts],
        "unique": [
            (hex, describe_bonus(hex.bonus, settings, terms) if hex.bonus else "")
            for hex in board.hexes.values()
            if hex.bonus or hex.description
        ],
        "rules": faction_rules(profiles, uses, terms),
        "worlds": [(w, world_kinds.name(w.kind, settings)) for w in board.worlds.values()],
        "has_minor_worlds": any(not w.kind.counts_as_planet for w in board.worlds.values()),
        "has_lands": any(w.kind is WorldKind.LAND for w in board.worlds.values()),
        "originals": [
            (slug, original)
            for slug, each in usual.items()
            for original in originals(each, board, usual_board)
        ],
        "home_made": [each for slug, each in profiles.items() if slug not in usual],
        "souls": [(species.label, souls) for species, souls in SOULS.items()],
        "role_souls": [(terms.role(role), souls) for role, souls in ROLE_SOULS.items()],
        "presets": [(each, changed_objectives(each, usual_board)) for each in presets],
    }
