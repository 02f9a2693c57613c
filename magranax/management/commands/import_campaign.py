from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaign.web.files.raw import BadFile
from magranax.export import import_campaign
from magranax.hosting import diagnostics, locks, schema, uploads
from magranax.models import User


class Command(BaseCommand):
    help = "Add a campaign from its export. Its players take their armies back by invite."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a ZIP from GM tools or `export_campaign`")
        parser.add_argument("--gm", metavar="USERNAME", help="by default, the site's first admin")

    def handle(self, *args: Any, file: Path, gm: str | None, **options: Any) -> None:
        with locks.setting_up():
            if not schema.exists(connection):
                call_command("migrate", verbosity=0)
        schema.require_current(connection)
        wanted = User.objects.named(gm) if gm else User.objects.filter(is_superuser=True)
        user = wanted.filter(is_active=True).order_by("pk").first()
        if gm and user is None:
            raise CommandError(f"This site has no account called {gm}.")
        try:
            with file.open("rb") as opened:
                campaign = import_campaign(opened, user)
        except OSError as error:
            if diagnostics.is_out_of_room(error):
                raise
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from error
        except BadFile as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        uploads.settle()
        self.stdout.write(f"Imported as {campaign.slug}: {settings.SITE_URL}/c/{campaign.slug}/")
        if user:
            self.stdout.write(f"{user} is its GM, and finds each army's invite in GM tools.")
        else:
            self.stdout.write("It has no GM yet. The site's admin can name one in the admin panel.")
