"""Run inside a site that has opened a fixture. This file follows the code; facts.json does not."""

import hashlib
import json
from random import Random

from PIL import Image

from battles.models import Photo, Report, WriteUp
from battles.rosters.records import records_of
from campaign import engine, journal
from campaign.chronicle import sentences
from campaign.engine.autopilot.selfplay import self_play
from campaign.journal import store
from campaign.models import Appointment, Campaign, Deadlines, News


def print_facts():
    campaign = Campaign.objects.get(slug="the-long-war")
    # The story's own battles have comments. Self-play fought the others.
    commented = Report.objects.filter(attack__campaign=campaign).exclude(comment="")
    reports = Report.objects.filter(attack__in=commented.values("attack"))
    deadlines, last = Deadlines.of(campaign), reports.last()
    facts = {
        "campaign": [campaign.name, campaign.turn, campaign.hexes.count()],
        "seats": [[army.name, army.played_by] for army in campaign.armies.all()],
        "owners": dict(campaign.hexes.values_list("code", "owner")),
        "reports": [[r.attack.hex, r.kind, r.comment] for r in reports],
        "disputed": [last.attack.stage, last.attack.result["score"]],
        "loans": list(campaign.loans.values_list("lender", "borrower", "status", "terms")),
        "rewinds": [entry.note for entry in campaign.entries.exclude(rewound_to=None)],
        "units": [
            [r.unit.name, r.unit.rank, r.unit.points, r.models, r.xp, [p.name for p in r.purchases]]
            for r in records_of(campaign.units.all())
        ],
        "write-ups": [[each.member.name, each.text] for each in WriteUp.objects.all()],
        "photos": [[photo.width, photo.height] for photo in Photo.objects.all()],
        "news": list(News.objects.values_list("title", "text")),
        "deadlines": [deadlines.map_minutes, deadlines.confirm_minutes, deadlines.battle_minutes],
        "dates": [[a.attack.hex, f"{a.at:%H:%M}", a.place] for a in Appointment.objects.all()],
        "files": [hashlib.sha256(photo.image.read()).hexdigest() for photo in Photo.objects.all()],
        "thumbnails": [Image.open(photo.thumbnail).format for photo in Photo.objects.all()],
    }
    print(json.dumps(facts))


def print_links(slug):
    """Of pages that between them read everything stored. Every entry is told on the way."""
    campaign = Campaign.objects.get(slug=slug)
    sentences.tell(campaign, campaign.entries.all())
    pages = ["", "standings/", "chronicle/", "army/", "chronicle/timelapse/20/"]
    pages += ["chronicle/log/", "chronicle/hexes/I-E5/"]
    rows = [*campaign.attacks.all(), *campaign.units.all()]
    print(*(f"/c/{slug}/{page}" for page in pages), *(row.get_absolute_url() for row in rows))


def play_into_the_next_turn():
    campaign, rng = Campaign.objects.get(slug="the-long-war"), Random(1)
    gm, turn = campaign.members.filter(is_gm=True).exclude(user=None).first(), campaign.turn
    while (game := store.load(campaign)).turn == turn:
        command = self_play(game, engine.pending(game)[0], rng)
        journal.perform(campaign, gm, command, reason="Playing on")
    print(game.turn)
