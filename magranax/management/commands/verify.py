from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

from campaign import history, journal
from campaign.engine.words import plural
from campaign.models import Campaign
from magranax import schema


class Command(BaseCommand):
    help = "Check that every campaign's entries add up to its rows."

    def handle(self, *args: Any, **options: Any) -> None:
        schema.require_current(connection)
        campaigns = list(Campaign.objects.order_by("slug"))
        faulty = 0
        for campaign in campaigns:
            with transaction.atomic():
                journal.lock(campaign)
                found = history.mismatches(campaign)
            faulty += bool(found)
            for mismatch in found:
                self.stderr.write(f"{campaign.slug}: {mismatch}")
        if faulty:
            raise CommandError(f"The entries do not add up in {plural(faulty, 'campaign')}.")
        self.stdout.write(f"{plural(len(campaigns), 'campaign')} checked: the entries add up.")
