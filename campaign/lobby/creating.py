"""Making a campaign, with its own copy of a map, the factions and the artifact table."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils.text import slugify

from campaign import journal, models
from campaign.data.artifacts import ARTIFACTS
from campaign.data.presets import Preset
from campaign.engine.state.board import Board, Bonus
from campaign.engine.state.factions import Faction
from campaign.engine.state.tiles import TileKind
from campaign.maps.files import default_board
from campaign.models.campaign import SAMPLE_SLUGS

from .slugs import first_free


@transaction.atomic
def create_campaign(
    name: str, preset: Preset, gm: Any = None, *, board: Board | None = None, **fields: Any
) -> models.Campaign:
    """Makes a campaign run by the user `gm`. `fields` are Campaign fields, settings included."""
    fields = {"slug": free_slug(name), **asdict(preset.settings), **fields}
    campaign = models.Campaign(name=name, preset=preset.slug, **fields)
    save_new(campaign)
    board = board or default_board()
    save_tiles(campaign, board.tiles.values())
    save_board(campaign, board)
    for faction in preset.factions.values():
        save_faction(campaign, faction)
    models.Artifact.objects.bulk_create(
        models.Artifact(
            campaign=campaign,
            number=a.number,
            name=a.name,
            description=a.description,
            **asdict(a.bonus),
        )
        for a in ARTIFACTS.values()
    )
    if gm:
        add_member(campaign, gm, is_gm=True)
    journal.open_campaign(campaign)
    return campaign


def save_new(campaign: models.Campaign) -> None:
    """Saves a new campaign, under the next free slug if another has just taken its own."""
    while True:
        try:
            with transaction.atomic():
                return campaign.save()
        except IntegrityError:
            if not models.Campaign.objects.filter(slug=campaign.slug).exists():
                raise
            campaign.slug = free_slug(campaign.name)


def free_slug(name: str) -> str:
    base = slugify(name)[:50].strip("-_") or "campaign"
    taken = {
        *SAMPLE_SLUGS,
        *models.Campaign.objects.filter(slug__startswith=base).values_list("slug", flat=True),
    }
    return first_free(base, taken)


@transaction.atomic
def add_member(campaign: models.Campaign, user: Any, *, is_gm: bool = False) -> models.Member:
    """Returns the user's membership of the campaign, and creates it if they have none."""
    journal.lock(campaign)
    number = next_member_number(campaign)
    defaults = {"number": number, "name": user.get_username(), "is_gm": is_gm}
    return campaign.members.get_or_create(user=user, defaults=defaults)[0]


def next_member_number(campaign: models.Campaign) -> int:
    """Needs the campaign's lock."""
    last: int = campaign.members.aggregate(last=Max("number", default=0))["last"]
    return last + 1


def save_tiles(campaign: models.Campaign, kinds: Iterable[TileKind]) -> None:
    models.TileKind.objects.bulk_create(
        models.TileKind(campaign=campaign, **asdict(kind)) for kind in kinds
    )


def save_board(campaign: models.Campaign, board: Board) -> None:
    """Replaces the map, with each hex's owner and defences. Call it only before the start."""
    campaign.worlds.all().delete()
    for number, world in enumerate(board.worlds.values(), 1):
        row = campaign.worlds.create(
            number=number,
            code=world.code,
            name=world.name,
            kind=world.kind,
            flat_topped=world.flat_topped,
        )
        models.Hex.objects.bulk_create(
            models.Hex(
                campaign=campaign,
                world=row,
                code=hex.id,
                row=hex.row,
                column=hex.column,
                tile=hex.tile.slug,
                points=hex.points,
                name=hex.name,
                description=hex.description,
                owner=hex.owner,
                held=hex.held,
                **asdict(hex.bonus or Bonus()),
            )
            for hex in world.hexes
        )


def save_faction(campaign: models.Campaign, faction: Faction) -> models.Faction:
    row = campaign.factions.create(
        slug=faction.slug,
        name=faction.name,
        rating=faction.rating,
        species=faction.species,
        backstory=faction.backstory,
        emblem=faction.emblem,
        **{role.value: units for role, units in faction.forces.items()},
        **faction.ability_numbers,
    )
    for aim, objective in faction.objectives.items():
        saved = row.objectives.create(
            aim=aim, stage_order=objective.stage_order, any_condition=objective.any_condition
        )
        models.Condition.objects.bulk_create(
            models.Condition(
                objective=saved,
                kind=condition.kind,
                **asdict(condition) | {"tile": condition.tile or ""},
            )
            for condition in objective.conditions
        )
    return row
