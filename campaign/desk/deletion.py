"""Deleting a whole campaign."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import models, transaction

from campaign import journal
from campaign.maps.drawing.cache import forget_pictures
from campaign.models import Campaign

# The lookup to its campaign from each model that has uploads.
WITH_UPLOADS = {
    "battles.Photo": "attack__campaign",
    "campaign.WorldPicture": "world__campaign",
    "campaign.ArmyEmblem": "army__campaign",
}


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    """Deletes the rows, then the map's picture and all uploads once the deletion is committed."""
    journal.lock(campaign)
    for name in filter(None, _uploads(campaign)):
        transaction.on_commit(partial(default_storage.delete, name), robust=True)
    transaction.on_commit(partial(forget_pictures, campaign.pk), robust=True)
    campaign.delete()


def _uploads(campaign: Campaign) -> Iterator[str]:
    for label, path in WITH_UPLOADS.items():
        model: Any = apps.get_model(label)
        rows = model.objects.filter(**{path: campaign})
        for field in model._meta.fields:
            if isinstance(field, models.FileField):
                yield from rows.values_list(field.name, flat=True)
