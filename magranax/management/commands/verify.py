from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.models.fields.files import FieldFile
from PIL import Image

from battles.models import Photo
from campaign import journal
from campaign.engine.words import plural
from campaign.journal import history
from campaign.models import ArmyEmblem, Campaign, WorldPicture
from magranax.hosting import schema, uploads


class Command(BaseCommand):
    help = "Check that every campaign's entries add up to its rows, and that its photos are whole."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--remove-unused", action="store_true", help="delete uploads that no campaign uses"
        )

    def handle(self, *args: Any, remove_unused: bool, **options: Any) -> None:
        schema.require_current(connection)
        checks = self.check_entries, self.check_photos, self.check_pictures
        if faults := [fault for check in checks if (fault := check())]:
            raise CommandError("\n".join(faults))
        uploads.settle()
        self.check_unused(remove_unused)

    def check_entries(self) -> str:
        campaigns = list(Campaign.objects.filter(arriving=None).order_by("slug"))
        faulty = 0
        for campaign in campaigns:
            with journal.reading(campaign):
                found = history.mismatches(campaign)
            faulty += bool(found)
            for mismatch in found:
                self.stderr.write(f"{campaign.slug}: {mismatch}")
        if faulty:
            return f"The entries do not add up in {plural(faulty, 'campaign')}."
        self.stdout.write(f"{plural(len(campaigns), 'campaign')} checked: the entries add up.")
        return ""

    def check_photos(self) -> str:
        photos = list(Photo.objects.select_related("attack__campaign"))
        faulty = 0
        for photo in photos:
            found = list(filter(None, map(fault_in, (photo.image, photo.thumbnail))))
            # On a running site, its owner may have removed it since.
            if found and Photo.objects.filter(pk=photo.pk).exists():
                faulty += 1
                for fault in found:
                    self.stderr.write(f"{photo.attack.get_absolute_url()}: {fault}")
        if faulty:
            return (
                f"Files are missing or damaged for {plural(faulty, 'photo')}. Copy them from a "
                "backup's uploads folder, or remove each photo on its battle's page."
            )
        self.stdout.write(f"{plural(len(photos), 'photo')} checked: the files are whole.")
        return ""

    def check_pictures(self) -> str:
        pictures = WorldPicture.objects.select_related("world__campaign")
        emblems = ArmyEmblem.objects.select_related("army__campaign")
        rows: list[tuple[Any, str, Any]] = [(row, "picture", row.world) for row in pictures]
        rows += [(row, "emblem", row.army) for row in emblems]
        return "\n".join(
            f"{owner.campaign.get_absolute_url()}: {fault} Upload the {what} of {owner} again, "
            "or copy it from a backup's uploads folder."
            for row, what, owner in rows
            if (fault := fault_in(row.image)) and type(row).objects.filter(pk=row.pk).exists()
        )

    def check_unused(self, remove: bool) -> None:
        if not (names := uploads.unused_names()):
            return
        files = f"{plural(len(names), 'file')} in {settings.MEDIA_ROOT}"
        if remove:
            for name in names:
                default_storage.delete(name)
            self.stdout.write(f"Removed {files} that no campaign used.")
        else:
            self.stdout.write(f"No campaign uses {files}. To delete them, add --remove-unused.")


def fault_in(file: FieldFile) -> str:
    try:
        with Image.open(file.path, formats=["JPEG"]) as picture:
            picture.draft("L", (1, 1))  # reads every byte, and skips most of the arithmetic
            picture.load()
    except FileNotFoundError:
        return f"{file.path} is missing."
    except (OSError, Image.DecompressionBombError) as error:
        return f"{file.path} cannot be read: {error}."
    return ""
