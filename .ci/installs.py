"""Each way of installing gives a working site outside the checkout. Slow, so only CI runs it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from tests.processes import IS_ROOT, ROOT, Postgres, Site, Visitor

DOCKERFILE = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines() if line]


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def folder():
    """An empty virtual environment, in a folder that a user other than root can read."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        run("/usr/bin/python3", "-m", "venv", f"{name}/venv")
        yield Path(name)


@pytest.fixture(scope="module")
def services():
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    config = run(*program, "--profile", "https", "config", "--format", "json", cwd=ROOT)
    return json.loads(config)["services"]


def assert_it_works(site):
    admin = Visitor(site.port)
    assert admin.sign_up("Admin", site.admin_link()).status == 302
    assert admin.get("/people/").status == 200
    page = admin.get("/c/sample/").text
    assert 'data-hex="I-E5"' in page
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert files
    assert {admin.get(path).status for path in files} == {200}
    assert admin.get("/odds/").status == 200
    site.run("verify")


def test_the_wheel_serves(folder):
    pip = folder / "venv/bin/pip"
    run(pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    run(pip, "install", "-c", ROOT / "requirements.txt", *folder.glob("*.whl"))
    with Site(folder / "data", [folder / "venv/bin/magranax"]) as site:
        assert_it_works(site)


def test_an_install_from_a_git_url_serves(folder):
    run(folder / "venv/bin/pip", "install", f"git+{ROOT.as_uri()}")
    with Site(folder / "data", [folder / "venv/bin/magranax"]) as site:
        assert_it_works(site)


def test_every_service_restarts_and_the_database_has_no_network(services):
    assert {name: each["restart"] for name, each in services.items()} == dict.fromkeys(
        ["app", "db", "caddy"], "unless-stopped"
    )
    assert {each["logging"]["driver"] for each in services.values()} == {"local"}
    assert services["db"]["network_mode"] == "none"
    assert all(
        volume["type"] == "volume" for each in services.values() for volume in each["volumes"]
    )
    assert dict(DOCKERFILE)["USER"] not in ("0", "root")


@pytest.mark.parametrize("typed", ["https://club.example/", " HTTPS://Club.Example// "])
def test_caddy_is_given_the_address_without_a_path(services, tmp_path, typed):
    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "caddy").chmod(0o755)
    command = [word.replace("$$", "$") for word in services["caddy"]["command"]]
    assert "SITE_URL" in services["caddy"]["environment"]
    said = run(*command, env={"PATH": f"{tmp_path}:{os.defpath}", "SITE_URL": typed})
    assert said == "reverse-proxy --from https://club.example --to app:8000\n"


def test_the_images_own_commands_install_and_serve_on_postgresql(folder, services):
    path = f"{folder}/venv/bin:{os.environ['PATH']}"
    source = folder / "src"
    source.mkdir()
    for instruction, rest in DOCKERFILE:
        if instruction == "COPY":
            *names, target = rest.split()
            run("cp", "-r", *(ROOT / name for name in names), source / target)
        elif instruction == "RUN" and rest.startswith("pip "):
            run("sh", "-c", rest, cwd=source, env=os.environ | {"PATH": path})
    shutil.rmtree(source)

    with Postgres() as postgres:
        with psycopg.connect(postgres.new_database(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {services['db']['environment']['POSTGRES_USER']}")
        settings = services["app"]["environment"] | {"PATH": path, "PGPORT": str(postgres.port)}
        settings["DATABASE_URL"] = settings["DATABASE_URL"].replace(
            quote("/var/run/postgresql", safe=""), quote(str(postgres.folder), safe="")
        )
        program, *args = json.loads(dict(DOCKERFILE)["CMD"])
        site = Site(folder / "data", [program], HOME=str(folder / "data"), **settings)
        site.folder.mkdir()
        if IS_ROOT:
            shutil.chown(site.folder, "nobody")
            site.options["user"] = "nobody"
        check = dict(DOCKERFILE)["HEALTHCHECK"].split(" CMD ")[1].replace("8000", str(site.port))
        site.start(args)
        try:
            run(*json.loads(check), env=site.env)
            assert_it_works(site)
            assert not list(site.folder.glob("*.sqlite3"))
        finally:
            site.stop()
        assert site.process.returncode == 0
