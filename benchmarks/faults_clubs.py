"""The campaigns of benchmarks.faults: half by turns, and half by nights with a GM to run them."""

from collections import Counter
from random import Random

from django.db import connection
from django.urls import reverse

from battles.club_night.closing import Closing
from battles.club_night.fixtures import Club
from battles.club_night.plan import Plan
from benchmarks.faults_players import Player, events_of, gist
from campaign import engine, journal
from campaign.data.colours import COLOURS
from campaign.data.presets import AS_WRITTEN, SEASON
from campaign.engine import Phase
from campaign.engine.steps.start import Start
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from campaign.models import Attendance, Campaign
from campaign.nights.schedule import Schedule
from campaign.web.access import Viewer
from magranax.models import User

NIGHTS = 99
IMPATIENCE = 0.25  # the chance that a GM who looks closes what others are still answering


def enrol(campaigns, players_each, ports):
    players = []
    for number in range(campaigns):
        by_nights, gm = number % 2, User.objects.create_user(f"GM {number}")
        preset, settings = (SEASON, {"last_turn": NIGHTS}) if by_nights else (AS_WRITTEN, {})
        campaign = create_campaign(f"War {number}", preset, gm, **settings)
        gm = campaign.members.get()
        users = [User.objects.create_user(f"Player {number}.{n}") for n in range(players_each)]
        members = [add_member(campaign, user) for user in users]
        factions = Random(number).sample(list(campaign.factions.all()), players_each)
        for member, faction, colour in zip(members, factions, COLOURS, strict=False):
            enrolment.add_army(campaign, member, faction, faction.name, colour, member=member)
        journal.perform(campaign, gm, Start())
        players += [Player(campaign, m, ports) for m in campaign.members.filter(is_gm=False)]
        if by_nights:
            Attendance.objects.bulk_create(
                Attendance(member=member, turn=turn + 1, coming=True)
                for member in members
                for turn in range(NIGHTS)
            )
            players.append(Gm(campaign, gm, ports))
    connection.close()
    return players


class Gm(Player):
    """Pairs each night, and closes nights and order sheets while the players are still moving."""

    def may_act(self):
        return True

    def next_form(self, campaign, game):
        schedule, step = Schedule(campaign), reverse("club-night-step", args=[self.slug])
        if schedule.is_open and not schedule.paired:
            return gist({"kind": "paired"}), step, {"do": "pair", "turn": game.turn}
        if self.rng.random() > IMPATIENCE:
            return None
        if game.phase == Phase.SHEETS:
            fields = {"appraisal": game.appraisal, "seen": campaign.last_entry}
            return (
                gist({"kind": "sheets-closed"}),
                reverse("close-sheets", args=[self.slug]),
                fields,
            )
        if schedule.is_open:
            told = Closing(Plan(Club(Viewer(campaign, self.member)))).fingerprint
            fields = {"do": "close", "turn": game.turn, "told": told}
            return gist({"kind": "turn-closed"}), step, fields
        return None

    def logged(self):
        closings = "sheets-closed", "turn-closed"
        kinds = [event["kind"] for event in super().logged()]
        return [{"kind": kind if kind in closings else "paired"} for kind in kinds]


def audit():
    """A night's closing and the carrying out of sheets each make many entries, or else none."""
    counts = Counter()
    for campaign in Campaign.objects.all():
        nights = [event["turn"] for event in events_of(campaign, "turn-closed")]
        sheets = [event["appraisal"] for event in events_of(campaign, "sheets-opened")]
        counts["nights closed"] += len(nights)
        counts["rounds of sheets carried out"] += len(sheets)
        counts["nights or sheets closed twice"] += sum(len(n) - len({*n}) for n in (nights, sheets))
        pending = set(engine.pending(store.load(campaign)))
        waiting = {row.decision for row in campaign.waiting.all()}
        in_hand = campaign.by_nights_now and campaign.phase not in (Phase.SHEETS, Phase.TURN)
        stuck = campaign.closing or (in_hand and not campaign.ended) or pending != waiting
        counts["campaigns left halfway"] += stuck
    return counts
