from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, transaction
from django.urls import reverse

from campaign.lobby.creating import SAMPLE_SLUG
from campaign.models import Campaign
from magranax import sample
from magranax.accounts import first_admin
from magranax.backup import back_up_before
from magranax.hosting import diagnostics, locks, schema, server, uploads
from magranax.models import Site


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default: 127.0.0.1)"
        )
        parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 < port < 2**16:
            raise CommandError(f"--port must be from 1 to 65535, not {port}.")
        try:
            host = server.check_port(host, port)
        except OSError as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error.strerror}. "
                "Is Magranax running already? Choose another --port or --host."
            ) from error
        other_urls: list[str] = []
        if not settings.SITE_URL_IS_SET:
            settings.SITE_URL, *other_urls = server.urls_for(host, port)
        with locks.setting_up():
            self.prepare()
        if other_urls:
            self.say(
                f"If phones cannot open {settings.SITE_URL}, set SITE_URL to another of this "
                f"machine's addresses and start again: {', '.join(other_urls)}"
            )
        server.run(host, port)

    def prepare(self) -> None:
        self.migrate()
        self.make_sample()
        call_command("clearsessions")
        uploads.settle()
        self.say(f"Magranax is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}")
        if token := first_admin.token():
            link = settings.SITE_URL + reverse("first_admin", args=[token])
            self.say(f"Create the site's admin with this link, which works once:\n\n    {link}\n")

    def migrate(self) -> None:
        if schema.is_from_a_newer_version(connection):
            raise CommandError(diagnostics.NEWER)
        if not schema.pending(connection):
            return
        if schema.exists(connection):
            self.say(f"Backed up to {back_up_before('upgrade')}")
        self.say("Setting up the database...")
        call_command("migrate", verbosity=0, interactive=False)

    @transaction.atomic
    def make_sample(self) -> None:
        """Only at the first start, so that a sample that was deleted stays deleted."""
        if Site.load().has_started:
            return
        Site.change(has_started=True)
        if not Campaign.objects.filter(slug=SAMPLE_SLUG).exists():
            self.say("Playing the sample campaign...")
            sample.create_sample()

    def say(self, text: str) -> None:
        self.stdout.write(text + "\n")
        self.stdout.flush()
