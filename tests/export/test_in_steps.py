"""An import takes many transactions, and an export and a deletion take no long one."""

import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from campaign.desk.deletion import WITH_UPLOADS
from campaign.lobby.membership import campaigns_without_gm
from campaign.models import Calendar, Campaign, Entry
from campaign.nights.alarms import ringing
from campaign.web.access import viewer_of
from magranax.export import archive, import_campaign, loading
from tests.cast import make_club
from tests.export.files import exported


@pytest.fixture
def cut_short(war, stranger, monkeypatch):
    """A public campaign whose import died after its last row, with no chance to tidy up."""
    Campaign.objects.update(public=True)
    Calendar.objects.get_or_create(campaign=war.campaign)
    data = exported(war.campaign)

    def die(campaign):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(archive, "check_play", die)
        patch.setattr(loading, "delete_campaign", lambda campaign: None)
        import_campaign(io.BytesIO(data), stranger)
    return Campaign.objects.exclude(pk=war.campaign.pk).get()


def test_an_import_that_died_is_out_of_reach(war, cut_short, stranger, capsys):
    assert viewer_of(stranger.pk, cut_short.slug) is None
    assert not (cut_short.invite or cut_short.waiting.exists())
    assert not cut_short.armies.exclude(invite="").exists()
    assert cut_short not in campaigns_without_gm()
    assert not ringing().filter(campaign=cut_short).exists()
    call_command("verify")
    assert "1 campaign checked" in capsys.readouterr().out


def test_an_import_that_died_leaves_its_address_to_the_next_try(war, cut_short, stranger):
    again = import_campaign(io.BytesIO(exported(war.campaign)), stranger)
    assert (again.slug, again.public, again.arriving) == (f"{war.campaign.slug}-2", True, None)


def test_an_import_that_died_is_removed_once_it_cannot_be_running(war, cut_short):
    loading.remove_abandoned()
    assert Campaign.objects.count() == 2
    cut_short.arriving -= timedelta(minutes=61)
    cut_short.save()
    loading.remove_abandoned()
    assert list(Campaign.objects.all()) == [war.campaign]
    assert Entry.objects.count() == war.campaign.entries.count()


def test_rows_keep_their_order_across_batches(war, stranger, monkeypatch):
    monkeypatch.setattr(loading, "ROWS_AT_ONCE", 7)
    arrived = import_campaign(io.BytesIO(exported(war.campaign)), stranger)
    columns = "number", "events", "member__name"
    ours, theirs = (c.entries.order_by("pk").values_list(*columns) for c in (war.campaign, arrived))
    assert list(ours) == list(theirs)


@pytest.mark.django_db(transaction=True)
def test_an_export_locks_no_other_campaign():
    campaign = make_club().campaign
    with CaptureQueriesContext(connection) as made:
        exported(campaign)
    queries = [query["sql"] for query in made]
    if connection.vendor == "sqlite":
        assert [sql for sql in queries if sql.startswith("BEGIN")] == ["BEGIN DEFERRED"]
        assert not connection.connection.in_transaction
    else:
        [lock] = [sql for sql in queries if " FOR " in sql]
        assert f'"campaign_campaign"."id" = {campaign.pk}' in lock


def test_a_deletion_knows_every_model_that_has_uploads():
    with_files = {
        model._meta.label
        for model in apps.get_models()
        if any(isinstance(field, models.FileField) for field in model._meta.fields)
    }
    assert with_files == WITH_UPLOADS.keys()
