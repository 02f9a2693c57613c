"""A new campaign from one on this site: the whole of it, or its set-up alone."""

from typing import Any

from campaign import journal
from campaign.engine.state.army import Status
from campaign.journal.stored import CAMPAIGN, HEX
from campaign.lobby.creating import add_member, free_slug
from campaign.lobby.enrolment import players_in
from campaign.models import Campaign
from campaign.models.campaign import new_invite
from magranax.models import plain

from . import rows
from .loading import loading

# The columns of the set-up's tables that say how far play has got.
OF_PLAY = {"campaign": (*CAMPAIGN.names, *Campaign.COUNTERS, "first_turn"), "hexes": HEX.names}


def copy_campaign(campaign: Campaign, user: Any, name: str = "") -> Campaign:
    """A private copy with dice of its own. The user is its GM, and the players have no accounts."""
    tables, uploads = rows.dump(campaign)
    return _make(tables, uploads, user, name or campaign.name)


def reuse_setup(campaign: Campaign, user: Any, name: str) -> Campaign:
    """A campaign yet to start, with this one's map, factions, settings, artifacts and rewards."""
    tables, uploads = rows.dump(campaign, setup_only=True)
    drop_columns(tables, OF_PLAY)
    return _make(tables, uploads, user, name)


def drop_columns(tables: rows.Tables, by_table: dict[str, tuple[str, ...]]) -> None:
    for table, columns in by_table.items():
        tables[table] = [
            {c: v for c, v in row.items() if c not in columns} for row in tables[table]
        ]


def _make(tables: rows.Tables, uploads: rows.Uploads, user: Any, name: str) -> Campaign:
    (settings,) = tables["campaign"]
    settings.update(name=name, public=False)
    del settings["created"]
    with loading(tables, lambda key: rows.read_upload(uploads[key]), free_slug(name)) as made:
        open_for(made, user)
    return made


def open_for(campaign: Campaign, gm: Any) -> None:
    """Put a campaign that has just arrived in a GM's hands, with invites for its players."""
    if gm:
        name, gms = plain(gm.get_username()), campaign.members.filter(is_gm=True)
        same_person = [member.pk for member in gms if plain(member.name) == name]
        gms.filter(pk__in=same_person[:1]).update(user=gm)
        add_member(campaign, gm, is_gm=True)
    if campaign.in_teams:
        for player in players_in(campaign).filter(user=None):
            player.invite = new_invite()
            player.save(update_fields=["invite"])
    else:
        _invite_to_armies(campaign)
    journal.open_campaign(campaign)


def _invite_to_armies(campaign: Campaign) -> None:
    unclaimed = campaign.armies.without_player().exclude(members=None)
    for army in unclaimed.exclude(status=Status.WITHDRAWN):
        army.invite = new_invite()
        army.save(update_fields=["invite"])
