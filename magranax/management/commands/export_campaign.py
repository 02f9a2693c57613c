import shutil
import sys
import tempfile
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaign.models import Campaign
from magranax.export import export_campaign
from magranax.hosting import schema


class Command(BaseCommand):
    help = "Write a whole campaign to standard output, as a ZIP without passwords or secrets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the campaign's name in its address, /c/SLUG/")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        schema.require_current(connection)
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(f"There is no campaign at /c/{slug}/.")
        if sys.stdout.isatty():
            raise CommandError(f"Send it to a file: export_campaign {slug} > {slug}.zip")
        # Through a file, so that a failure writes nothing and a pipe gets the same bytes.
        with tempfile.TemporaryFile() as file:
            export_campaign(campaign, file)
            file.seek(0)
            shutil.copyfileobj(file, sys.stdout.buffer)
