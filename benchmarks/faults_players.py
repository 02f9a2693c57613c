"""The players of benchmarks.faults. Each notes what it was told, to hold against the log."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

from django.conf import settings
from django.db import Error, connection, transaction
from django.urls import reverse
from django.utils.crypto import get_random_string

from benchmarks import forms
from campaign import engine, journal
from campaign.data.colours import COLOURS
from campaign.data.presets import AS_WRITTEN
from campaign.engine.dice import SecretDice
from campaign.engine.steps.start import Start
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from magranax.models import User
from tests.cast import client_of
from tests.processes import Visitor

THINKING_SECONDS = 0.5
DOUBLE_CLICKS = 0.2
TRIES = 200

# One thread does everyone's reading, so that the players need one connection between them.
READER = ThreadPoolExecutor(1)


def enrol(campaigns, players_each, ports):
    players = []
    for number in range(campaigns):
        users = [User.objects.create_user(f"Player {number}.{n}") for n in range(players_each)]
        campaign = create_campaign(f"War {number}", AS_WRITTEN, users[0])
        members = [add_member(campaign, user) for user in users]
        factions = Random(number).sample(list(campaign.factions.all()), players_each)
        for member, faction, colour in zip(members, factions, COLOURS, strict=False):
            enrolment.add_army(campaign, member, faction, faction.name, colour, member=member)
        journal.perform(campaign, members[0], Start())
        players += [Player(campaign, member, ports) for member in members]
    connection.close()
    return players


def gist(event):
    return json.dumps([event.get(name) for name in ("kind", "hex", "hexes", "origin")])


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

    def play(self, stop):
        while not stop.wait(self.rng.uniform(0, 2 * THINKING_SECONDS)):
            self.request(self.rng.choice(self.ports), reverse("live", args=[self.slug]))
            if move := READER.submit(self.choose).result():
                self.send(*move)
        return self.counts

    def choose(self):
        try:
            rows = self.member.campaign.waiting.filter(army__members=self.member)
            if not rows.exists():
                return None
            with transaction.atomic():
                campaign = self.member.campaign
                campaign.refresh_from_db()
                row, game = rows.first(), store.load(campaign)
        except Error:
            connection.close()
            return None
        if row is None:
            return None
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
        warned = any(c.startswith("messages=") for c in answer.headers.get_all("Set-Cookie", []))
        assert answer.status in (302, 422), f"{path} answered {answer.status}"
        if answer.status != 302 or warned:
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

    def audit(self):
        entries = self.member.entries.filter(number__gt=self.start)
        logged = Counter(gist(entry.events[0]) for entry in entries)
        unacknowledged = logged - self.acknowledged
        return {
            "moves acknowledged": self.acknowledged.total(),
            "moves lost": (self.acknowledged - logged).total(),
            "moves made but never acknowledged": (unacknowledged & self.in_doubt).total(),
            "moves made twice or unasked": (unacknowledged - self.in_doubt).total(),
        }
