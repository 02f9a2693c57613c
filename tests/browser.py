"""Helpers for tests that drive Chromium."""

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client


def assert_accessible(page):
    """Run axe on the page as it stands. It is evaluated, so our CSP stays in force."""
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def sign_in(page, live_server, user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
    )
