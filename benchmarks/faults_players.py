"""The players of benchmarks.faults. Each notes what it was told, to hold against the log."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from http.cookies import SimpleCookie
from random import Random

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error, connection, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import get_random_string

from benchmarks import forms
from campaign import engine
from campaign.engine.dice import SecretDice
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.sheets.suggestions import suggested
from campaign.journal import store
from campaign.sheets.drafts import Draft
from tests.cast import client_of
from tests.processes import Visitor

THINKING_SECONDS = 0.5
DOUBLE_CLICKS = 0.2
TRIES = 200

# One thread does everyone's reading, so that the players need one connection between them.
READER = ThreadPoolExecutor(1)


def gist(event):
    return json.dumps([event.get(name) for name in ("kind", "hex", "hexes", "origin")])


def events_of(campaign, kind):
    lists = campaign.entries.values_list("events", flat=True)
    return [event for events in lists for event in events if event["kind"] == kind]


def was_warned(answer):
    """Whether a redirect carries a message that says that nothing was done."""
    cookies = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie", [])))
    request = HttpRequest()
    request.COOKIES = {name: cookie.value for name, cookie in cookies.items()}
    return any(message.level >= messages.WARNING for message in CookieStorage(request))


class Player:
    def __init__(self, campaign, member, ports):
        self.member, self.ports, self.slug = member, ports, campaign.slug
        self.start = campaign.last_entry
        self.rng = Random(member.pk)
        self.cookies = {
            "sessionid": client_of(member).cookies[settings.SESSION_COOKIE_NAME].value,
            "csrftoken": get_random_string(32),
        }
        self.acknowledged, self.in_doubt, self.counts = Counter(), Counter(), Counter()
        self.sheets = {}  # what they wished for, by appraisal

    def play(self, stop):
        while not stop.wait(self.rng.uniform(0, 2 * THINKING_SECONDS)):
            self.request(self.rng.choice(self.ports), reverse("live", args=[self.slug]))
            if move := READER.submit(self.choose).result():
                self.send(*move)
        return self.counts

    def choose(self):
        try:
            if not self.may_act():
                return None
            with transaction.atomic():
                campaign = self.member.campaign
                campaign.refresh_from_db()
                return self.next_form(campaign, store.load(campaign))
        except Error:
            connection.close()
            return None

    def may_act(self):
        return self.member.campaign.waiting.filter(army__members=self.member).exists()

    def next_form(self, campaign, game):
        """The gist of a move, and the path and fields that make it."""
        rows = list(campaign.waiting.filter(army__members=self.member))
        # By nights, a battle is played only once it has a table.
        early = {n for n, a in game.attacks.items() if campaign.by_nights_now and not a.table}
        row = next((row for row in rows if row.attack not in early), None)
        if row is None:
            return None
        if row.kind == SheetDecision.kind:
            sheet = suggested(game, game.armies[row.army_number], self.rng)
            self.sheets[game.appraisal] = sheet.facts(row.army_number)
            fields = Draft(sheet, 0).fields | {"appraisal": game.appraisal}
            path = reverse("hand-in-sheet", args=[self.slug])
            return gist({"kind": "sheet-handed-in"}), path, fields
        command, path, fields = forms.answer(self.slug, game, row, self.rng)
        first_event = engine.perform(game, command, SecretDice(campaign.secret))[0]
        return gist(first_event), path, fields

    def send(self, move, path, fields):
        """Post the form until a server answers, and now and then to both servers at once."""
        outcomes = []
        for _ in range(TRIES):
            ports = self.rng.sample(self.ports, 2 if self.rng.random() < DOUBLE_CLICKS else 1)
            self.counts["forms sent to both servers at once"] += len(ports) - 1
            with ThreadPoolExecutor(2) as clicks:
                outcomes += clicks.map(lambda port: self.post(port, path, fields), ports)
            if set(outcomes) != {"unknown"}:
                break
            time.sleep(0.2)
        self.counts["forms with no answer, or a 503"] += outcomes.count("unknown")
        self.counts["moves made twice or unasked"] += outcomes.count("done") > 1
        if {"done", "repeated"} & {*outcomes}:
            self.acknowledged[move] += 1
        elif {"unknown", "told to reload"} & {*outcomes}:
            self.in_doubt[move] += 1

    def post(self, port, path, fields):
        answer = self.request(port, path, fields)
        if answer is None or answer.status >= 500:
            return "unknown"
        if answer.status == 409:  # the server that had this form was killed before it answered
            return "told to reload"
        # A refusal either shows the form again, or redirects with a message.
        assert answer.status in (302, 422), f"{path} answered {answer.status}"
        if answer.status != 302 or was_warned(answer):
            return "refused"
        return "repeated" if answer.headers["X-Repeat"] else "done"

    def request(self, port, path, fields=None):
        visitor = Visitor(port)
        visitor.cookies.load(self.cookies)
        try:
            answer = visitor.post(path, fields) if fields else visitor.get(path)
        except (OSError, HTTPException):
            return None
        self.counts[f"answers: {answer.status}"] += 1
        return answer

    def logged(self):
        return [entry.events[0] for entry in self.member.entries.filter(number__gt=self.start)]

    def audit(self):
        logged = Counter(map(gist, self.logged()))
        unacknowledged = logged - self.acknowledged
        return {
            "moves acknowledged": self.acknowledged.total(),
            "moves lost": (self.acknowledged - logged).total(),
            "moves made but never acknowledged": (unacknowledged & self.in_doubt).total(),
            "moves made twice or unasked": (unacknowledged - self.in_doubt).total(),
            "sheets not carried out as handed in": sum(
                sheet != self.sheets[opened["appraisal"]]
                for opened in events_of(self.member.campaign, "sheets-opened")
                for sheet in opened["sheets"]
                if self.member.army and sheet["player"] == self.member.army.number
            ),
        }
