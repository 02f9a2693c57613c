"""Made this folder with release 1's own code, and runs against no other:

    cd CHECKOUT_OF_RELEASE_1 && PYTHONPATH=. python PATH/TO/make.py

One story is played several times, and stopped at a different moment each time.

    backup.zip       a campaign for each stop, and `whole-story`, whose mail and posts were read
    <stop>.zip       the export of that stop's campaign
    story.json       each step's command, its events, and what was owed and held after it
    addresses.json   the addresses that release 1 gave out, and a signed-in cookie for each person
    odds.json        shared odds links, with the figures and dice that each showed

The dice, keys and passwords are throwaways. The files never change.
"""

# ruff: noqa: E402
import json
import os
import re
import tempfile
from copy import deepcopy
from datetime import timedelta
from html import unescape
from pathlib import Path
from random import Random

import django

HERE = Path(__file__).resolve().parent
SITE = "http://testserver"
data = tempfile.TemporaryDirectory()
os.environ.pop("DATABASE_URL", None)
os.environ.update(
    MAGRANAX_DATA_DIR=data.name, SITE_URL=SITE, DJANGO_SETTINGS_MODULE="magranax.settings"
)
django.setup()

from campaign.creating import add_member, create_campaign
from campaign.engine.attack import Stage
from campaign.engine.board import Tile
from campaign.engine.factions import Role
from campaign.engine.loans import OfferLoan
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.http import QueryDict
from django.utils import timezone
from icalendar import Calendar
from pydantic import TypeAdapter

from campaign import engine, journal
from campaign.data.presets import CLUB
from campaign.engine import Owed, Phase, pregame
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.corrections import CorrectHex
from campaign.models import Campaign, Notice, Webhook
from campaign.notices import mail as mailing
from campaign.notices import posting
from magranax import clock
from magranax.export import export_campaign
from magranax.models import Site
from tests.cast import Club, client_of, make_user
from tests.notices.moves import url
from tests.reports.table import give, tiles

SEED = 2  # the first whose story passes every stop
GUARD, CHAOS, ELDAR, ORKS = 1, 2, 3, 4


def owes(game, kind, appraisal=2):
    return game.appraisal == appraisal and kind in {each.kind for each in engine.pending(game)}


def under_way(game):
    return 0 < len(game.queue) < len(game.order)


STOPS = {
    "deployment": lambda game: owes(game, Owed.DEPLOY, 0) and under_way(game),
    "turn": lambda game: (
        owes(game, Owed.ATTACK, 1) and owes(game, Owed.CONFIRM, 1) and owes(game, Owed.REPORT, 1)
    ),
    "order": lambda game: owes(game, Owed.POSITION) and under_way(game),
    "counters": lambda game: (
        game.appraisal == 2
        and game.phase is Phase.COUNTERS
        and any(hex.storm or hex.fortified for hex in game.board.hexes.values())
    ),
    "takeovers": lambda game: owes(game, Owed.TAKEOVER) and under_way(game) and game.queue[1:],
    "moves": lambda game: owes(game, Owed.MOVE) and under_way(game) and game.queue[1:],
    "reconsolidation": lambda game: owes(game, Owed.RECONSOLIDATE),
    "failstates": lambda game: owes(game, Owed.FAILSTATE),
}


def new_club(name, people):
    campaign = create_campaign(name, CLUB, people["gm"], secret=f"story {SEED}")
    Campaign.objects.filter(pk=campaign.pk).update(appraisal_every=1)
    campaign.refresh_from_db()
    ann, bob = (add_member(campaign, people[name]) for name in ("ann", "bob"))
    club = Club(campaign, campaign.members.get(user=people["gm"]), ann, bob, Random(SEED))
    club.add_seat("imperial-guard", "gold", club.gm)
    club.add_seat("chaos", "red", ann)
    club.add_seat("eldar", "teal", bob)
    club.add_seat("orks", "green")
    return club


def commands(club):
    """Self-play into appraisal 3, with rulings that bring on a wipe-out and a failstate battle."""
    ruled = False
    while (game := club.game).appraisal < 3:
        if game.appraisal == 2 and game.phase is Phase.MOVES and not game.queue[1:] and not ruled:
            ruled = True
            master = next(hex for hex in game.board.hexes.values() if hex.tile is Tile.MASTER)
            yield CorrectHex(master.id, GUARD, held=9)
            yield from (CorrectHex(hex.id, None) for hex in game.hexes_of(ORKS))
            continue
        decision = club.rng.choice(engine.pending(game))
        attack = game.attacks.get(decision.attack)
        if decision.kind is Owed.REPORT and not attack.rolls:
            yield pregame.RollInitiative(decision.player, attack.number)
        else:
            yield self_play(game, decision, club.rng)


def record(club):
    played, steps, stops = [], [], {}
    for command in commands(club):
        played.append(deepcopy(command))
        entry = club.do(command)
        entry.refresh_from_db()
        game = club.game
        steps.append(
            {
                "command": type(command).__name__,
                "with": TypeAdapter(type(command)).dump_python(played[-1], mode="json"),
                "entry": entry.number,
                "events": entry.events,
                "owed": [[each.kind, each.player, each.attack] for each in engine.pending(game)],
                "owners": "".join(str(hex.owner or "-") for hex in game.board.hexes.values()),
            }
        )
        for name, reached in STOPS.items():
            if reached(game):
                stops.setdefault(name, len(steps))
        if len(steps) > 62:  # so that the first post has more news than fits
            clock.tick()
            mailing.send_due()
    assert stops.keys() == STOPS.keys(), STOPS.keys() - stops.keys()
    return played, steps, stops


def stop_at(name, played, count, people):
    club = new_club(name, people)
    for command in played[:count]:
        club.do(deepcopy(command))
    if name == "rewound":
        stop = club.campaign.last_entry
        club.do(deepcopy(played[count]))
        journal.rewind(club.campaign, club.gm, stop, "The wrong hexes")
    with (HERE / f"{name}.zip").open("wb") as file:
        export_campaign(Campaign.objects.get(pk=club.campaign.pk), file)


def links(text):
    return re.findall(rf"{SITE}(/[^\s<>\"]*)", unescape(text))


def addresses(club):
    """Do each remaining thing that gives out an address, then read all that was sent."""
    gm, found = client_of(club.gm), {}

    def note(where, who, text):
        for link in links(text):
            found.setdefault((where, link), {"in": where, "for": who, "address": link})

    game = club.play_until(lambda game: owes(game, Owed.REPORT, 3))
    battle = next(each.number for each in game.attacks.values() if each.stage is Stage.DECLARED)
    give(club, GUARD, tiles(club, "II", "bastion")[0])
    club.do(OfferLoan(GUARD, CHAOS, "II", Role.ELITES, "For a pint"))
    when = f"{timezone.now() + timedelta(days=7):%Y-%m-%d}T19:30"
    for address, fields in [
        (url(club, "appointment", battle), {"at": when, "place": "The hall"}),
        (url(club, "news"), {"title": "Winter comes", "text": "Bring dice."}),
    ]:
        assert gm.post(address, fields).status_code == 302
    clock.tick()
    mailing.send_due()

    for message in mail.outbox:
        note("mail", message.to[0].partition("@")[0], message.body)
    for post in Notice.objects.filter(user=None):
        note("post", "gm", post.text)
    calendar = url(club, "appointment-ics", battle)
    (event,) = Calendar.from_ical(gm.get(calendar).content).walk("VEVENT")
    note("calendar", "gm", f"{event['url']} {event['description']}")
    gm.post(url(club, "seat-invite", ORKS), {"on": "yes"})
    for page in (url(club, "setup"), url(club, "desk")):
        note("invite", "cat", " ".join(re.findall(r'data-copy="([^"]*)"', gm.get(page).text)))
    Campaign.objects.filter(pk=club.campaign.pk).update(public=True)
    preview = re.findall(r'"og:(?:url|image)" content="([^"]*)"', gm.get(url(club, "map")).text)
    note("preview", None, " ".join(preview))
    Campaign.objects.filter(pk=club.campaign.pk).update(public=False)
    return {"links": list(found.values()), "calendar": [calendar, str(event["uid"])]}


def odds():
    """Of every page with a question: as it opens, with each field changed, picked and rolled."""
    client, waiting, pages = client_of(None), ["/odds/"], {}
    while waiting:
        if (address := waiting.pop().partition("?")[0]) not in pages:
            pages[address] = client.get(address).text
            waiting += re.findall(r'href="(/odds/[^"#]*)', pages[address])
    shared = {}
    for _, page in sorted(pages.items()):
        if first := share_link(page):
            changed = with_fields_changed(client, first, page)
            actions = [*re.findall(r'value="(pick:[^"]*)"', page)[:1], "compare", "roll:a"]
            asked = [f"{first}&do={do}" for do in actions if f'value="{do}"' in page]
            for each in (first, changed, *asked):
                each = each if "?" in each else each.replace("&", "?", 1)
                link = share_link(client.get(each, follow=True).text)
                shared[link] = figures(client.get(link, headers={"HX-Request": "true"}).text)
    return shared


def share_link(page):
    return next(iter(links(" ".join(re.findall(r'data-copy="([^"]*)"', page)))), None)


def figures(answer):
    words = re.sub(r"<svg.*?</svg>|<[^>]*>", " ", answer, flags=re.S)
    numbers = re.findall(r"\d+\.\d+%?|\d+%|\d+(?=\s+Points)", words)
    return " ".join(re.findall(r"rolled \d", answer) + numbers[:12])


def with_fields_changed(client, link, page):
    changes = {}
    for name, options in re.findall(r'<select[^>]* name="([^"]+)"(.*?)</select>', page, re.S):
        changes[name] = re.findall(r'value="([^"]*)"', options)[-1]
    for tag in re.findall(r"<input[^>]*>", page):
        field = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        value = field.get("value", "")
        if field.get("type") in ("checkbox", "radio"):
            changes[field.get("name")] = value or "on"
        elif field.get("type") != "hidden":
            changes[field.get("name")] = str(int(value) + 1) if value.isdigit() else "2"
    for name, value in changes.items():
        if name not in (None, "do"):
            path, _, query = link.partition("?")
            query = QueryDict(query, mutable=True)
            query[name] = unescape(value)
            answer = client.get(f"{path}?{query.urlencode()}").text
            if "data-invalid" not in answer:
                link = share_link(answer) or link
    return link


def write(name, tables):
    """As JSON with a row to a line."""
    text = json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
    text = re.sub(r'(\{"command"|\{"in"|"/odds/)', r"\n\1", text)
    (HERE / name).write_text(text + "\n", encoding="utf-8")


def main():
    call_command("migrate", verbosity=0)
    Site.change(has_started=True)
    people = {
        name: make_user(name, email=f"{name}@club.test", can_start_campaigns=name == "gm")
        for name in ("gm", "ann", "bob", "cat")
    }
    settings.MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    club = new_club("Whole Story", people)
    posting.connect(club.campaign, "https://chat.invalid/hooks/1")  # Posts are read, never sent.
    played, steps, stops = record(club)
    given_out = addresses(club)
    Webhook.objects.all().delete()
    Notice.objects.all().delete()
    settings.MAIL_CONFIGURED = False

    stops["rewound"] = stops["takeovers"]
    for name, count in stops.items():
        stop_at(name, played, count, people)
    cookies = {name: client_of(user).cookies["sessionid"].value for name, user in people.items()}
    write("story.json", {"secret": club.campaign.secret, "stops": stops, "steps": steps})
    write("addresses.json", {"cookies": cookies, **given_out})
    write("odds.json", odds())
    call_command("backup", HERE / "backup.zip")


main()
