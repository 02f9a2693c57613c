"""Saving a story. The write-up and good photos are kept, and each bad photo is named."""

from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from campaign import journal
from campaign.engine.words import listed, plural
from campaign.models import Attack, Member
from campaign.web.files import pictures

from . import photos


@dataclass
class Saved:
    write_up: bool
    photos: int = 0
    refusals: list[str] = field(default_factory=list)

    def in_words(self) -> str:
        kept = ["your write-up"] if self.write_up else []
        if self.photos:
            kept.append(plural(self.photos, "photo"))
        rest = f"The rest was saved: {listed(kept)}." if kept else "Nothing was saved."
        return " ".join([*self.refusals, rest])


def save_story(
    battle: Attack, author: Member, text: str, uploads: list[UploadedFile], caption: str
) -> Saved:
    if text:
        battle.write_ups.update_or_create(member=author, defaults={"text": text})
    saved = Saved(write_up=bool(text))
    for place, upload in enumerate(uploads):
        if (room := photos.room_in(battle)).places == 0:
            left = [each.name for each in uploads[place:]]
            verb = "was" if len(left) == 1 else "were"
            saved.refusals.append(f"{listed(left)} {verb} not added. {room.limit}")
            break
        try:
            _add_photo(battle, author, upload, caption)
            saved.photos += 1
        except ValidationError as error:
            saved.refusals.append(f"{upload.name} was not added. {error.messages[0]}")
    return saved


def _add_photo(battle: Attack, author: Member, upload: UploadedFile, caption: str) -> None:
    pictures.check_bytes(upload.size or 0)
    picture = pictures.read(upload.read())
    with transaction.atomic():
        journal.lock(battle.campaign)
        # Someone else may have taken the last place while the picture was read.
        if (room := photos.room_in(battle)).places == 0:
            raise ValidationError(room.limit)
        photos.keep(battle, author, picture, caption)
