"""A pack in memory, and making a campaign of it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from campaign.lobby.creating import free_slug
from campaign.models import Campaign
from campaign.models.campaign import FROM_BLANK_PACK, FROM_PACK
from campaign.web.files.raw import BadFile
from magranax.export import rows
from magranax.export.checks import DAMAGE, check_play, check_tables
from magranax.export.loading import loading
from magranax.export.tables import TABLES

from .checks import check_rows
from .setup_checks import check_setup


@dataclass(frozen=True)
class Pack:
    tables: rows.Tables  # as an export holds them. One with no rows may be left out
    read_upload: Callable[[str], bytes]


@contextmanager
def unpacked(pack: Pack, name: str) -> Iterator[Campaign]:
    """Make a campaign with no members, or raise BadFile. If the block fails, nothing is left."""
    with ExitStack() as stack:
        with naming_the_damage():
            check_rows(pack.tables)
            tables: rows.Tables = {table: [] for table in TABLES} | pack.tables
            preset = FROM_PACK if tables["factions"] else FROM_BLANK_PACK
            tables["campaign"] = [r | {"name": name, "preset": preset} for r in tables["campaign"]]
            check_tables(tables)
            campaign = stack.enter_context(loading(tables, pack.read_upload, free_slug(name)))
            check_setup(campaign)
            check_play(campaign)
        yield campaign


@contextmanager
def naming_the_damage() -> Iterator[None]:
    try:
        yield
    except rows.Damaged as error:
        raise BadFile(f"The pack is damaged: {error.cause}.") from error
    except DAMAGE as error:
        raise BadFile("The pack is damaged: its contents do not make a campaign.") from error
