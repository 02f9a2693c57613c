"""Commands that are killed at a chosen step, or that meet a full disk."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.processes import ROOT, Site

pytestmark = pytest.mark.slow

RELEASE = ROOT / "tests/releases/1"
# Runs a command, and ends as SIGKILL would just before it touches a file that fits a pattern.
KILLED = """
import os, re, sys
events, pattern, skip = sys.argv.pop(1).split(), sys.argv.pop(1), [int(sys.argv.pop(1))]
def watch(event, args):
    if event in events and any(re.search(pattern, str(arg)) for arg in args[:2]):
        skip[0] -= 1
        if skip[0] < 0:
            os._exit(137)
sys.addaudithook(watch)
from magranax.cli import main
main()
"""
WHO_IS_HERE = "print(*User.objects.order_by('username'))"


def kill(site, events, pattern, skip, *args):
    command = [sys.executable, "-c", KILLED, events, pattern, str(skip), *args]
    done = subprocess.run(command, env=site.env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 137, done.stderr


def files_of(site):
    paths = [site.folder / "secret-key", *(site.folder / "uploads").rglob("*")]
    return {
        path.relative_to(site.folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.is_file()
    }


def files_in(backup):
    with zipfile.ZipFile(backup) as archive:
        names = set(archive.namelist()) - {"database.sqlite3", "manifest.json"}
        return {name: hashlib.sha256(archive.read(name)).hexdigest() for name in names}


def folders_in(site):
    return {path.name for path in site.folder.iterdir() if path.is_dir()}


@pytest.fixture(scope="module")
def resident(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("resident") / "data")
    site.without_sample(then="User.objects.create_user('Resident')")
    (site.folder / "uploads").mkdir()
    (site.folder / "uploads/old.jpg").write_text("old")
    return site


@pytest.fixture
def site(resident, tmp_path):
    return Site(shutil.copytree(resident.folder, tmp_path / "data"))


RESTORE = ("restore", "--overwrite", RELEASE / "backup.zip")
AMID_THE_PHOTOS = ("os.rename", "data/uploads/photos", 1)


def assert_is_restored(site):
    assert "Resident" not in site.python(WHO_IS_HERE)
    assert files_of(site) == files_in(RELEASE / "backup.zip")
    assert folders_in(site) <= {"uploads", "backups"}


@pytest.mark.parametrize("step", [("open", "tmp-restore.*jpg", 1), ("os.rename", "before-rest", 0)])
def test_a_restore_that_is_killed_early_changes_nothing_and_leaves_nothing(site, resident, step):
    kill(site, *step, *RESTORE)
    assert site.python(WHO_IS_HERE) == "Resident"
    assert files_of(site) == files_of(resident)
    assert folders_in(site) <= {"uploads", "backups"}
    assert not list(site.folder.glob("backups/*"))


@pytest.mark.parametrize(
    "step",
    [("os.rename", "data/magranax.sqlite3", 0), AMID_THE_PHOTOS, ("os.rename", "restore-done", 0)],
)
def test_a_restore_that_is_killed_late_is_finished_by_the_next_command(site, step):
    kill(site, *step, *RESTORE)
    assert_is_restored(site)


def test_a_killed_restore_into_postgresql_is_finished_there_and_nowhere_else(postgres, tmp_path):
    site = Site(tmp_path / "data", DATABASE_URL=postgres.new_database())
    kill(site, *AMID_THE_PHOTOS, *RESTORE)
    assert "set DATABASE_URL as it was" in Site(site.folder).run("verify", check=False).stderr
    assert_is_restored(site)
    assert "2 campaigns checked" in site.run("verify").stdout


def test_a_backup_that_postgresql_refuses_changes_nothing(postgres, site, tmp_path):
    site.python("User.objects.create_user('too long ' * 9)")
    site.run("backup", tmp_path / "odd.zip")
    moved = Site(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    moved.without_sample(then="User.objects.create_user('Ada')")
    files = files_of(moved)
    said = moved.run("restore", "--overwrite", tmp_path / "odd.zip", check=False).stderr
    assert "PostgreSQL refused" in said
    assert "Nothing was restored" in said
    assert (moved.python(WHO_IS_HERE), files_of(moved)) == ("Ada", files)


def test_a_killed_restore_can_be_typed_again(tmp_path):
    site = Site(tmp_path / "data")
    kill(site, *AMID_THE_PHOTOS, "restore", RELEASE / "backup.zip")
    site.run("restore", RELEASE / "backup.zip")
    assert_is_restored(site)


def test_a_killed_restore_over_a_ruined_database_is_finished_and_keeps_the_ruin(site):
    (site.folder / "magranax.sqlite3").write_bytes(b"ruin" * 5000)
    kill(site, "os.rename", "damaged-.*uploads", 0, *RESTORE)
    assert_is_restored(site)
    [kept] = (site.folder / "backups").iterdir()
    assert (kept / "uploads/old.jpg").exists()
    assert (kept / "magranax.sqlite3").read_bytes().startswith(b"ruin")


def test_a_killed_import_leaves_no_file_once_the_site_has_started(site, resident):
    kill(site, "open", r"uploads/photos/.*-small", 0, "import_campaign", RELEASE / "export.zip")
    assert files_of(site) != files_of(resident)
    with site:
        assert files_of(site) == files_of(resident)


@pytest.mark.skipif(not shutil.which("unshare"), reason="A small disk needs Linux's unshare.")
def test_a_site_on_a_full_disk_is_backed_up_to_another(site, tmp_path):
    (small := tmp_path / "small").mkdir()
    mount = f"mount -t tmpfs -o size=4m none {small}"
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*private, mount], capture_output=True).returncode:
        pytest.skip("This machine lets no test mount a small disk.")
    backup = f"{sys.executable} {ROOT}/manage.py backup"
    script = f"""{mount} && cp -r {site.folder} {small} && cat /dev/zero > {small}/filler
        {backup} {tmp_path}/club.zip; {backup} {small}/club.zip"""
    env = site.env | {"MAGRANAX_DATA_DIR": str(small / "data")}
    said = subprocess.run([*private, script], env=env, capture_output=True, text=True).stderr
    assert files_in(tmp_path / "club.zip") == files_of(site), said
    assert f"the disk that holds {small} is full" in said


def test_a_backup_removes_what_a_killed_one_left_the_day_before(site, tmp_path):
    (shelf := tmp_path / "shelf").mkdir()
    kill(site, "os.rename", "club.zip", 0, "backup", shelf / "club.zip")
    [leftover] = shelf.iterdir()
    os.utime(leftover, (0, 0))
    site.run("backup", shelf / "club.zip")
    assert list(shelf.iterdir()) == [shelf / "club.zip"]
