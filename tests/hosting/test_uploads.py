"""Every photo has its files, and no file is left without its photo."""

import errno
import io
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command

from battles.models import Photo
from battles.stories import photos
from campaign.web.files import pictures, stored
from magranax.backup import back_up
from magranax.hosting import uploads
from tests.stories.test_stories import jpeg


@pytest.fixture
def picture():
    return pictures.read(jpeg().read())


@pytest.fixture
def photo(war, picture):
    war.play_until(lambda game: bool(game.attacks))
    return photos.keep(war.campaign.attacks.get(), war.ann, picture)


def files_of(photo):
    return {photo.image.name, photo.thumbnail.name}


def an_hour_passes(monkeypatch):
    later = time.time() + 3601
    monkeypatch.setattr(uploads.time, "time", lambda: later)


@pytest.mark.parametrize("which", ["image", "thumbnail"])
@pytest.mark.parametrize("harm", ["remove", "empty", "cut"])
def test_verify_names_a_file_that_is_missing_or_cut_short(photo, capsys, which, harm):
    call_command("verify")
    path = Path(getattr(photo, which).path)
    path.write_bytes(path.read_bytes()[:-10] if harm == "cut" else b"")
    if harm == "remove":
        path.unlink()
    with pytest.raises(CommandError, match="missing or damaged for 1 photo"):
        call_command("verify")
    assert f"/battles/1/: {path}" in capsys.readouterr().err


def test_verify_counts_unused_files_and_removes_them_only_when_asked(photo, picture, capsys):
    (stray := Path(photo.image.path).with_name("stray.jpg")).touch()
    arriving = photos.filed(picture)
    call_command("verify")
    assert "No campaign uses 1 file" in capsys.readouterr().out
    assert stray.exists()
    call_command("verify", "--remove-unused")
    assert uploads.stored_names() == files_of(photo) | files_of(arriving)


def test_a_file_whose_row_never_comes_is_removed_after_an_hour(photo, picture, monkeypatch):
    rowless = photos.filed(picture)
    uploads.settle()
    assert uploads.stored_names() == files_of(photo) | files_of(rowless)
    an_hour_passes(monkeypatch)
    uploads.settle()
    assert uploads.stored_names() == files_of(photo)


def test_a_server_on_the_wrong_database_removes_no_photo(photo, monkeypatch):
    uploads.settle()
    Photo.objects.all().delete()
    an_hour_passes(monkeypatch)
    uploads.settle()
    assert uploads.stored_names() == files_of(photo)


@pytest.mark.parametrize("files_that_fit", [0, 1])
def test_a_disk_that_fills_keeps_no_part_of_the_photo(
    db, settings, picture, monkeypatch, files_that_fit
):
    fits = iter([True] * files_that_fit)

    def chunks(file):
        yield file.read()
        if not next(fits, False):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(ContentFile, "chunks", chunks)
    with pytest.raises(OSError, match="No space"):
        photos.filed(picture)
    assert not list(settings.MEDIA_ROOT.rglob("*.jpg"))


@pytest.mark.slow  # it needs the table of migrations
@pytest.mark.django_db(transaction=True)
def test_a_backup_has_the_files_of_its_photos_though_they_come_and_go(photo, picture, tmp_path):
    class SlowDisk(io.BytesIO):
        def write(self, chunk):
            if photo.pk:
                stored.remove(photo)
                photos.keep(photo.attack, None, picture)
            return super().write(chunk)

    back_up(disk := SlowDisk())
    with zipfile.ZipFile(disk) as archive:
        with closing(sqlite3.connect(archive.extract("database.sqlite3", tmp_path))) as database:
            [names] = database.execute("SELECT image, thumbnail FROM battles_photo")
        assert {f"uploads/{name}" for name in names} <= set(archive.namelist())
