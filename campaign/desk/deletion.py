"""Deleting a whole campaign."""

from functools import partial
from itertools import chain

from django.contrib.admin.utils import NestedObjects
from django.db import DEFAULT_DB_ALIAS, models, transaction

from campaign import journal
from campaign.maps.drawing.cache import forget_pictures
from campaign.models import Campaign


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    """Deletes the rows, then the map's picture and all uploads once the deletion is committed."""
    journal.lock(campaign)
    doomed = NestedObjects(DEFAULT_DB_ALIAS)
    doomed.collect([campaign])
    for row in chain.from_iterable(doomed.model_objs.values()):
        columns = [each.name for each in row._meta.fields if isinstance(each, models.FileField)]
        for file in filter(None, (getattr(row, name) for name in columns)):
            transaction.on_commit(partial(file.storage.delete, file.name), robust=True)
    transaction.on_commit(partial(forget_pictures, campaign.pk), robust=True)
    campaign.delete()
