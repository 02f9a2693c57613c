import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.processes import PASSWORD, Site, Visitor, is_listening, wait_until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Processes are found in /proc."),
]

FORECAST = "/c/war/desk/forecast/"


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("prepared") / "data").without_sample(
        "from campaign.lobby.creating import create_campaign;"
        "from campaign.data.presets import CLUB;"
        f"create_campaign('War', CLUB, User.objects.create_user('gm', password={PASSWORD!r}))"
    )


@pytest.fixture
def site(prepared, tmp_path):
    return Site(shutil.copytree(prepared.folder, tmp_path / "data"))


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def is_running(pid):
    try:
        return "(zombie)" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_signal_ends_every_process_and_the_next_forecast_can_start(site, ending):
    gm = Visitor(site.port)
    site.program = ("env", "--default-signal=HUP", *site.program)  # should we be under nohup
    with site:
        gm.sign_in("gm")
        assert gm.post(FORECAST, {"runs": 1000}).status == 302
        wait_until(lambda: ">0 of " not in gm.get(FORECAST).text, "some runs")
        processes = descendants(site.process.pid)
        assert len(processes) > 1
        site.process.send_signal(getattr(signal, ending))
        site.process.wait(60)
        wait_until(lambda: not any(map(is_running, processes)), "every process to end", 60)
        assert not is_listening(site.port)
    assert "Traceback" not in site.log.read_text()
    with site:
        assert gm.post(FORECAST, {"runs": 50}).status == 302


def test_a_server_under_nohup_outlives_its_terminal(site):
    site.program = ("nohup", *site.program)
    with site:
        status = Path(f"/proc/{site.process.pid}/status").read_text()
        ignored = int(status.split("SigIgn:")[1].split()[0], 16)
        assert ignored >> (signal.SIGHUP - 1) & 1


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_servers_start_together_on_an_empty_database(request, tmp_path, database):
    env = {}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    one, two = sites = [Site(tmp_path / "data", **env) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Site.start, sites))
        admin = Visitor(one.port)
        admin.sign_up("Keeper", two.admin_link())
        admin.port = two.port
        assert admin.get("/people/").status == 200
        assert admin.get("/c/sample/").status == 200
        assert not (one.folder / "backups").exists()
    finally:
        for site in sites:
            site.stop()
