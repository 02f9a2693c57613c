from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, transaction
from django.urls import reverse

from campaign.models import Campaign
from campaign.models.campaign import SAMPLE_SEASON_SLUG, SAMPLE_SLUG
from campaign.notices import push
from magranax import sample
from magranax.accounts import first_admin
from magranax.backup import back_up_before
from magranax.hosting import locks, schema, server, uploads
from magranax.models import Site
from magranax.sample.season import create_sample_season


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
        self.make_samples()
        push.keys()
        call_command("clearsessions")
        uploads.settle()
        self.say(f"Magranax is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}")
        if token := first_admin.token():
            link = settings.SITE_URL + reverse("first_admin", args=[token])
            self.say(f"Create the site's admin with this link, which works once:\n\n    {link}\n")

    def migrate(self) -> None:
        schema.require_known(connection)
        if not schema.pending(connection):
            return
        if schema.exists(connection):
            self.say(f"Backed up to {back_up_before('upgrade')}")
        self.say("Setting up the database...")
        call_command("migrate", verbosity=0, interactive=False)

    @transaction.atomic
    def make_samples(self) -> None:
        """Each only once, so that a sample that was deleted stays deleted."""
        site, slugs = Site.load(), Campaign.objects.values_list("slug", flat=True)
        if not site.has_started and not slugs.filter(slug=SAMPLE_SLUG):
            self.say("Playing the sample campaign...")
            sample.create_sample()
        # A site whose admin has deleted the first sample is not given a second.
        wanted = not site.had_sample_season and slugs.filter(slug=SAMPLE_SLUG)
        if wanted and not slugs.filter(slug=SAMPLE_SEASON_SLUG):
            self.say("Playing the sample season...")
            create_sample_season()
        Site.change(has_started=True, had_sample_season=True)

    def say(self, text: str) -> None:
        self.stdout.write(text + "\n")
        self.stdout.flush()
