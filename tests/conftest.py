import gc
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.live_server import LiveServer
from tests.processes import Postgres, postgres_programs

pytest_plugins = ["tests.cast", "tests.moved_time", "tests.paces"]

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
IN_CI = bool(os.environ.get("CI"))

# A form is sent in the background, so an expectation may have to outwait a whole page load.
expect.set_options(timeout=20_000)


@pytest.hookimpl(tryfirst=True)  # so that `-m` sees the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if "live_server" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
            if not (CHROMIUM or IN_CI):
                item.add_marker(pytest.mark.skip(reason="Browser tests need Chromium on the PATH."))


def pytest_collection_finish():
    # Else the collector keeps walking every module and collected test, none of which is garbage.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if IN_CI and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing, but this test was skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    assert CHROMIUM, "Browser tests need Chromium on the PATH."
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": quiet}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """A service worker would hide requests from the tests that watch them. tests/app allows it."""
    return {**browser_context_args, "service_workers": "block"}


@pytest.fixture(scope="session")
def live_server():
    """In place of pytest-django's, which is WSGI and so has no stream of news."""
    with LiveServer() as server:
        yield server


@pytest.fixture(autouse=True)
def _live_server_helper(request):
    """In place of pytest-django's, which works only with its own server."""
    if "live_server" in request.fixturenames:
        request.getfixturevalue("transactional_db")


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("This test needs PostgreSQL's initdb.")
    with Postgres(durable=False) as postgres:
        yield postgres


@pytest.fixture(autouse=True)
def _uploads_in_a_fresh_folder(request):
    if {"db", "transactional_db", "_django_db_helper"} & set(request.fixturenames):
        settings = request.getfixturevalue("settings")
        settings.MEDIA_ROOT = request.getfixturevalue("tmp_path") / "uploads"
