import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from itertools import product

import psycopg
import pytest

from magranax.backup import BackupError, archive, databases
from magranax.models import User
from tests.processes import ROOT, Site, Visitor

pytestmark = pytest.mark.slow

PHOTO = "uploads/photos/Ø battle.jpg"
EVERY_ROW = """
from pprint import pprint
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    pprint([model._meta.label, *model._base_manager.order_by("pk").values_list()], width=10**6)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A site with the sample, a signed-in admin and a photo, backed up while it ran."""
    site = Site(tmp_path_factory.mktemp("original") / "data")
    site.admin = Visitor(site.port)
    site.backup = site.folder.parent / "club.zip"
    with site:
        site.admin.sign_up("T'au <Ø> & @everyone", site.admin_link())
        (site.folder / PHOTO).parent.mkdir(parents=True)
        (site.folder / PHOTO).write_bytes(b"\xff\xd8 a photo")
        site.run("backup", site.backup)
        site.live_restore = site.run("restore", "--overwrite", site.backup, check=False)
    return site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


def test_a_site_moves_to_postgresql_and_back_with_every_row_upload_and_sign_in(
    original, postgres, site, tmp_path
):
    rows = original.python(EVERY_ROW)
    assert "T'au <Ø> & @everyone" in rows
    moved = Site(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    moved.run("restore", original.backup)
    assert moved.python(EVERY_ROW) == rows

    piped = moved.run("backup", "-", text=False).stdout
    site.run("restore", "-", input=piped, text=False)
    assert site.python(EVERY_ROW) == rows
    assert (site.folder / PHOTO).read_bytes() == b"\xff\xd8 a photo"

    moved.port = original.port
    assert "2 campaigns checked" in moved.run("verify").stdout
    with moved:
        assert original.admin.get("/people/").status == 200
        assert Visitor(moved.port).sign_up("Newcomer").status == 302


def test_a_backup_of_an_older_schema_is_brought_up_to_date(postgres, site, tmp_path):
    old = Site(tmp_path / "old", DATABASE_URL=postgres.new_database())
    old.run("migrate", "auth", "0001")
    with psycopg.connect(old.env["DATABASE_URL"]) as database:
        database.execute("INSERT INTO auth_group (name) VALUES ('Veterans')")
    old.run("backup", tmp_path / "old.zip")
    site.run("restore", tmp_path / "old.zip")
    assert site.python("print(Group.objects.get(), User.objects.count())") == "Veterans 0"


DATA_MIGRATION = """
from django.db import migrations

def add_a_user(apps, schema_editor):
    apps.get_model("magranax", "User").objects.create(username="Migrant")

class Migration(migrations.Migration):
    dependencies = [("magranax", "0001_initial")]
    operations = [migrations.RunPython(add_a_user)]
"""


def test_a_data_migration_changes_the_backup_and_not_the_site(db, settings, monkeypatch, tmp_path):
    later = shutil.copytree(ROOT / "magranax/migrations", tmp_path / "later_migrations")
    (later / "9999_data.py").write_text(DATA_MIGRATION)
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"magranax": later.name}
    with databases.open_sqlite(tmp_path / "copy.sqlite3") as copy:
        databases.migrate(copy)
        assert User.objects.using(copy.alias).get().username == "Migrant"
    assert not User.objects.exists()


def test_restore_replaces_a_site_only_when_asked_and_keeps_the_old_one(original, site):
    site.without_sample(then="User.objects.create_user('Resident')")
    assert "add --overwrite" in site.run("restore", original.backup, check=False).stderr
    assert site.python("print(User.objects.get())") == "Resident"

    site.run("restore", "--overwrite", original.backup)
    [former] = (site.folder / "backups").iterdir()
    assert (site.folder / PHOTO).exists()
    site.run("restore", "--overwrite", former)
    assert site.python("print(User.objects.get())") == "Resident"
    assert not (site.folder / PHOTO).exists()


def test_the_keys_for_push_notices_are_made_at_the_first_start_and_restored(original, site):
    keys = "print(PushKeys.objects.get().private)"
    site.run("restore", original.backup)
    assert "PRIVATE KEY" in site.python(keys) == original.python(keys)


def test_restore_refuses_while_the_site_runs(original):
    assert "The site is running" in original.live_restore.stderr
    assert not (original.folder / "backups").exists()


def test_backup_replaces_an_earlier_backup_but_no_other_zip(original, tmp_path):
    original.run("backup", shutil.copy(original.backup, tmp_path))
    other = tmp_path / "export.zip"
    other.write_bytes(contents := pack({"campaign.json": "{}"}).getvalue())
    assert "is not a backup" in original.run("backup", other, check=False).stderr
    assert other.read_bytes() == contents


def test_an_upgrade_on_postgresql_leaves_a_backup_to_go_back_to(postgres, tmp_path):
    site = Site(tmp_path / "data", DATABASE_URL=postgres.new_database())
    assert "holds no site" in site.run("verify", check=False).stderr
    site.without_sample("User.objects.create_user('Ada'); call_command('migrate', 'axes', 'zero')")
    with site:
        [backup] = (site.folder / "backups").iterdir()
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'magranax', '9999', now())")
    assert "an empty one" in site.run("restore", "--overwrite", backup, check=False).stderr
    site.env["DATABASE_URL"] = postgres.new_database()
    site.run("restore", backup)
    assert site.python("print(User.objects.get())") == "Ada"


def test_a_ruined_database_can_be_replaced(original, site):
    shutil.copytree(original.folder, site.folder)
    (site.folder / "magranax.sqlite3").write_bytes(b"ruin" * 5000)
    assert "restore --overwrite" in site.run("serve", "--port", site.port, check=False).stderr
    site.run("restore", "--overwrite", original.backup)
    assert site.python("print(User.objects.count())") == "1"


def test_a_backup_from_a_newer_version_is_refused(original, site, tmp_path):
    with original.backup.open("rb") as source:
        archive.unpack(source, tmp_path)
    with closing(sqlite3.connect(tmp_path / archive.DATABASE)) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999_later' WHERE app = 'sessions'")
    with (tmp_path / "newer.zip").open("wb") as target:
        archive.write(target, [(name, tmp_path / name) for name in (archive.DATABASE, archive.KEY)])
    assert "Upgrade Magranax" in site.run("restore", tmp_path / "newer.zip", check=False).stderr


def test_backup_does_not_pretend_there_is_a_site(site, tmp_path):
    assert "no site to back up" in site.run("backup", tmp_path / "a.zip", check=False).stderr
    assert "holds no site" in site.run("verify", check=False).stderr


@pytest.fixture
def members(tmp_path):
    files = {name: tmp_path / name for name in (archive.DATABASE, archive.KEY)}
    for name, path in files.items():
        path.write_text(name * 40)
    archive.write(packed := io.BytesIO(), files.items())
    with zipfile.ZipFile(packed) as source:
        return {name: source.read(name) for name in source.namelist()}


def pack(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in members.items():
            target.writestr(name, content)
    return packed


def test_a_cut_or_flipped_file_is_refused_or_gives_the_same_contents(members, tmp_path):
    whole = pack(members).getvalue()
    for at in range(len(whole)):
        with pytest.raises(BackupError):
            archive.unpack(io.BytesIO(whole[:at]), tmp_path)
    for at, bit in product(range(len(whole)), range(8)):
        flipped = bytearray(whole)
        flipped[at] ^= 1 << bit
        (tmp_path / "flipped.zip").write_bytes(flipped)
        try:
            with (tmp_path / "flipped.zip").open("rb") as file:
                archive.unpack(file, tmp_path)
        except BackupError:
            continue
        for name in (archive.DATABASE, archive.KEY):
            assert (tmp_path / name).read_bytes() == members[name]


@pytest.mark.parametrize(
    ("change", "listed", "refusal"),
    [
        ({archive.KEY: b"another"}, {}, "secret-key has changed"),
        ({archive.MANIFEST: b"[]"}, None, "not a Magranax backup"),
        ({}, {"version": 2}, "format 2"),
        ({}, {"files": {}}, "database.sqlite3 is missing"),
    ],
)
def test_a_file_that_differs_from_its_manifest_is_refused(
    members, tmp_path, change, listed, refusal
):
    if listed:
        change = {archive.MANIFEST: json.dumps(json.loads(members[archive.MANIFEST]) | listed)}
    with pytest.raises(BackupError, match=refusal):
        archive.unpack(pack(members | change), tmp_path)


def test_an_earlier_format_is_still_read(members, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "VERSION", archive.VERSION + 1)
    (folder := tmp_path / "unpacked").mkdir()
    archive.unpack(pack(members), folder)
    assert (folder / archive.KEY).read_bytes() == members[archive.KEY]


def test_a_member_cannot_land_outside_the_uploads(tmp_path):
    with pytest.raises(BackupError, match="does not belong"):
        archive.place(tmp_path, "uploads/../../elsewhere")
