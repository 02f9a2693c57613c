"""Every form on every page, found from the URL table, is sent twice and acts once."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.conf import settings
from django.core import mail
from django.db import transaction
from django.test import Client
from django.urls import resolve

from magranax.models import Receipt
from tests.cast import client_of
from tests.notices.chat_service import ChatService
from tests.test_every_page_in_a_browser import paths_of, routes
from tests.web.forms import Forms
from tests.web.scenes import SCENES, filled_in

pytestmark = pytest.mark.slow

NO_FORMS = re.compile(r"\.\w+$|^/(api|odds)/|/(timelapse|charts|rules|history)/")
CHANGE_NOTHING = {"battle-roster-check", "give_reset_link", "order-sheet"}


@pytest.fixture
def chat(settings):
    with ChatService() as server:
        settings.WEBHOOK_PREFIXES = [server.prefix]
        settings.PUSH_PREFIXES = [f"http://127.0.0.1:{server.server_port}/push/"]
        yield server


class Walk:
    def __init__(self, chat):
        self.chat = chat
        self.found, self.acted, self.templates = set(), set(), set()

    def effects(self):
        models = [model for model in apps.get_models() if model is not Receipt]
        rows = [list(model._base_manager.order_by("pk").values_list()) for model in models]
        files = sorted(Path(settings.MEDIA_ROOT).rglob("*"))
        return rows, files, len(mail.outbox), len(self.chat.posts)

    def read(self, scene, client, path, response, steps_left=2):
        self.templates |= {template.name for template in response.templates}
        if "text/html" not in response.get("Content-Type", ""):
            return
        for form in Forms(path, response.text).found:
            for button in form.buttons:
                action = button.action or form.action
                name = resolve(urlsplit(action).path).view_name
                fields = filled_in(scene, name, form.fields) | button.fields
                verb = re.sub(r"\d+", "", f"{name} {sorted(fields)} {button.fields}")
                self.found.add(name)
                if verb not in self.acted:
                    self.send_twice(scene, client, action, fields, (name, verb), steps_left)

    def send_twice(self, scene, client, action, fields, names, steps_left):
        """Nothing that the form did is kept for the next."""
        browser = Client(enforce_csrf_checks=True)
        browser.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})

        def send():
            files = {name: value() for name, value in fields.items() if callable(value)}
            return browser.post(action, fields | files)

        with transaction.atomic():
            before, first = self.effects(), send()
            once = self.effects()
            assert first.status_code < 500, action
            if first.status_code == 302 or (first.status_code == 200 and once != before):
                assert send().get("Location") == first.get("Location"), action
                assert self.effects() == once, f"{action} acted twice on {fields}"
                self.acted |= {*names}
            # Each button of an order sheet draws all of them again.
            elif first.status_code == 200 and steps_left and names[0] != "order-sheet":
                self.read(scene, browser, action, first, steps_left - 1)
            transaction.set_rollback(True)

    def visit(self, scene):
        client = client_of(scene.user)
        wanted = [r for r in routes() if re.match(scene.routes, r) and not NO_FORMS.search(r)]
        paths = [path for route in wanted for path in paths_of(route, scene.campaign)]
        for path in dict.fromkeys(paths + scene.more_paths):
            response = client.get(path, follow=path in scene.more_paths)
            path = response.wsgi_request.get_full_path()
            if response.status_code == 405:
                self.found.add(response.resolver_match.view_name)
            self.read(scene, client, path, response)


def test_every_form_sent_twice_acts_once(db, chat, monkeypatch, settings):
    monkeypatch.setattr("campaign.forecast.background._run", lambda *_: None)
    settings.MAIL_CONFIGURED, settings.EMAIL_HOST = True, "localhost"
    walk = Walk(chat)
    for make in SCENES:
        with transaction.atomic():
            walk.visit(make())
            transaction.set_rollback(True)

    folder = settings.BASE_DIR / "templates"
    with_forms = {
        file.relative_to(folder).as_posix()
        for file in folder.rglob("*.html")
        if 'method="post"' in file.read_text()
    }
    assert with_forms - walk.templates == set(), "No scene shows these forms."
    assert walk.found - walk.acted == CHANGE_NOTHING, "These were never sent a valid form."
