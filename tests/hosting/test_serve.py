import sqlite3
import sys
import tomllib
import zipfile
from contextlib import closing

import pytest

from tests.processes import ROOT, Site, Visitor, is_listening, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


def test_the_first_start_sets_everything_up_and_a_restart_keeps_it(site):
    admin = Visitor(site.port)
    with site:
        assert admin.sign_up("Keeper", site.admin_link()).status == 302
        assert 'data-hex="I-E5"' in Visitor(site.port).get("/c/sample/").text
        second = site.run("serve", "--port", site.port, check=False)
        assert "Is Magranax running already?" in second.stderr
    assert site.process.returncode == 0
    assert sys.platform == "win32" or (site.folder / "secret-key").stat().st_mode & 0o077 == 0
    site.log.unlink()
    site.python("Campaign.objects.all().delete()")
    with site:
        assert admin.get("/people/").status == 200
        assert admin.get("/c/sample/").status == 404
        site.process.kill()
        wait_until(lambda: not is_listening(site.port), "the worker to end with its supervisor", 10)
    assert "/setup/" not in site.log.read_text()
    assert not (site.folder / "backups").exists()


def test_serve_backs_up_before_it_migrates_and_refuses_a_newer_database(site, tmp_path):
    site.without_sample(then="call_command('migrate', 'sessions', 'zero')")
    with site:
        [backup] = (site.folder / "backups").iterdir()
    with zipfile.ZipFile(backup) as archive:
        before = archive.extract("database.sqlite3", tmp_path)
    with closing(sqlite3.connect(before)) as database:
        apps = database.execute("SELECT DISTINCT app FROM django_migrations").fetchall()
    assert ("campaign",) in apps
    assert ("sessions",) not in apps

    with closing(sqlite3.connect(site.folder / "magranax.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'magranax', '9999', '2040-01-01')"
        )
    assert "A newer Magranax" in site.run("serve", "--port", site.port, check=False).stderr
    for command in (["verify"], ["migrate"], ["forecast", "--campaign", "war"]):
        assert "A newer Magranax" in site.run(*command, check=False).stderr


def test_a_data_folder_that_cannot_be_written_says_what_to_do(site):
    site.folder.write_text("A file is in the way.")
    said = site.run("serve", check=False).stderr
    assert f"cannot write to its data folder, {site.folder}" in said
    assert "Traceback" not in said


def test_a_forecast_makes_no_data_folder(site):
    site.run("forecast", "--runs", 1)
    assert "no campaign called war" in site.run("forecast", "--campaign", "war", check=False).stderr
    assert not site.folder.exists()


def test_a_generated_map_makes_no_data_folder(site):
    assert site.run("generate_map", "--armies", 2, "--seed", 1).stdout.startswith("world,")
    assert not site.folder.exists()


def test_the_version_is_the_packages(site):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert site.run("version").stdout == f"Magranax {project['version']}\n"


def test_a_forecast_does_not_take_a_damaged_database_for_a_missing_campaign(site):
    site.folder.mkdir()
    (site.folder / "magranax.sqlite3").write_text("Not a database. " * 100)
    assert "damaged" in site.run("forecast", "--campaign", "war", check=False).stderr


def test_a_database_url_that_is_wrong_does_not_show_its_password(site):
    site.env["DATABASE_URL"] = "postgres://club:hunter/2@127.0.0.1/club"
    said = site.run("serve", check=False).stderr
    assert "percent-encoded" in said
    assert "hunter" not in said
