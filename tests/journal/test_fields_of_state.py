"""A field of state is declared on the engine's class, and old history gets its default."""

import io
from dataclasses import dataclass

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign import journal, models
from campaign.journal import history, snapshots
from campaign.journal.stored import Stored
from magranax.export import import_campaign
from tests.export.files import edited, exported


def test_a_field_with_no_column_is_refused():
    @dataclass
    class Army:
        souls: int = 0
        grudges: int = 0

    with pytest.raises(ImproperlyConfigured, match=r"Army\.grudges would not be saved"):
        Stored(Army, models.Army)
    assert Stored(Army, models.Army, not_state="grudges").defaults == {"souls": 0}


def test_a_default_that_is_not_the_columns_is_refused():
    @dataclass
    class Army:
        souls: int = 3

    with pytest.raises(ImproperlyConfigured, match=r"Army\.souls needs the same default"):
        Stored(Army, models.Army)


def forget(created):
    """Make an entry look as it would from before these fields were added."""
    for kind, name in [("player", "sacrifices"), ("hex", "storm"), ("campaign", "final_turn")]:
        for values in created.get(kind, {}).values():
            del values[name]
    for values in created.get("attack", {}).values():
        del values["attacker_tiles"]["cap"]


def test_entries_from_before_a_field_add_up_and_rewind_as_they_are(war):
    early, then = war.campaign.last_entry, snapshots.of_rows(war.campaign)
    war.play_until("confirm")
    for entry in war.campaign.entries.all():
        forget(entry.created)
        entry.save()
    old = list(war.campaign.entries.values_list("created", "changes"))
    war.play_until(lambda game: game.appraisal == 1)
    assert history.mismatches(war.campaign) == []
    journal.rewind(war.campaign, war.gm, early, "Again")
    assert snapshots.of_rows(war.campaign) | {"attack": {}} == then
    assert history.mismatches(war.campaign) == []
    assert list(war.campaign.entries.values_list("created", "changes"))[: len(old)] == old


def test_an_export_from_before_a_field_gets_its_default(war):
    def make_older(tables):
        for entry in tables["entries"]:
            forget(entry["created"])
        for table, name in [("armies", "sacrifices"), ("hexes", "storm")]:
            for row in tables[table]:
                del row[name]

    arrived = import_campaign(io.BytesIO(edited(exported(war.campaign), make_older)), None)
    assert snapshots.of_rows(arrived) == snapshots.of_rows(war.campaign)
