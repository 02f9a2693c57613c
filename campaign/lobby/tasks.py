"""What a member has to do next in one campaign, in a line each, with the page to do it on."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.urls import reverse

from campaign.engine.battle.reports import ConfirmDecision, ReportDecision, SettleDecision
from campaign.engine.state.settings import MIN_ARMIES
from campaign.engine.steps.start import StartDecision
from campaign.engine.words import capital, listed
from campaign.journal import asked
from campaign.journal.waits import Wait
from campaign.models import Army, Attack, Member

_ORDER = {ConfirmDecision.kind: 0, SettleDecision.kind: 0, ReportDecision.kind: 2}


@dataclass(frozen=True)
class Task:
    words: str
    path: str
    detail: str = ""
    deadline: datetime | None = None


@dataclass
class Outlook:
    tasks: list[Task] = field(default_factory=list)  # the quickest first, and battles last
    waits_on: list[str] = field(default_factory=list)


def outlook(member: Member, waits: list[Wait]) -> Outlook:
    """Each wait holds one row."""
    found, campaign = Outlook(), member.campaign
    own: dict[str, Task] = {}
    for_others: dict[str, list[tuple[str, Wait]]] = defaultdict(list)
    for wait in sorted(waits, key=lambda wait: (wait.row.postponed, _ORDER.get(wait.row.kind, 1))):
        army = wait.by_number.get(wait.row.army_number or 0)
        players = asked.players(wait.everyone, wait.decision, wait.battle)
        if member in players or (member.is_gm and army is None):
            own.setdefault(wait.decision.key, _task(wait, member))
        elif dispute := _dispute(wait, member):
            own[wait.decision.key] = dispute
        elif army is None:
            found.waits_on.append("the GM")
        elif member.is_gm and not asked.with_accounts(players):
            for_others[wait.label].append((asked.named(campaign, players) or army.name, wait))
        else:
            team_mates = asked.named(campaign, players) if army == member.army else ""
            found.waits_on.append(team_mates or army.name)
    found.tasks += own.values()
    for label, owed in for_others.items():
        who, first = listed(dict.fromkeys(name for name, _ in owed)), owed[0][1]
        path = first.path if len(owed) == 1 else campaign.get_absolute_url()
        detail = "You act for them, because they have no account."
        found.tasks.append(Task(f"{capital(label)}, for {who}", path, detail, first.row.deadline))
    return found


def _task(wait: Wait, member: Member) -> Task:
    if isinstance(wait.decision, StartDecision):
        return _setting_up(member, list(wait.by_number.values()))
    words, detail, battle = capital(wait.label), "", wait.battle
    if battle:
        detail = f"Battle {battle.number}, {battle.played_for}"
        if isinstance(wait.decision, ReportDecision):
            words = f"Play {_opponent(wait, battle, member)} and report the score"
            detail += f", at table {battle.table}" if battle.table else ""
            detail += f", put off to turn {battle.due_turn}" if wait.row.postponed else ""
        elif isinstance(wait.decision, ConfirmDecision):
            words = f"Accept a result from {_opponent(wait, battle, member)}, or dispute it"
    return Task(words, wait.path, detail, wait.row.deadline)


def _dispute(wait: Wait, member: Member) -> Task | None:
    """A dispute waits on the GM, but the battle's players can end it sooner by agreeing."""
    battle = wait.battle
    if not (battle and isinstance(wait.decision, SettleDecision)):
        return None
    at_table = wait.everyone.at_table
    if member not in at_table(battle, battle.attacker) + at_table(battle, battle.defender):
        return None
    detail = f"Battle {battle.number}, {battle.played_for}. If you cannot agree, the GM settles it."
    return Task("Agree a result for your disputed game", wait.path, detail)


def _setting_up(gm: Member, armies: list[Army]) -> Task:
    path = reverse("setup", args=[gm.campaign.slug])
    if len(armies) < MIN_ARMIES:
        return Task("Invite your players", path, "You can start once there are two armies.")
    detail = f"{len(armies)} armies have joined so far."
    return Task("Start the campaign when everyone has joined", path, detail)


def _opponent(wait: Wait, battle: Attack, member: Member) -> str:
    attacking = wait.row.army_number == battle.attacker and member.number not in battle.defenders
    army = battle.defender if attacking else battle.attacker
    people = battle.defenders if attacking else battle.attackers
    names = wait.everyone.names(people) if member.campaign.names_players else ""
    return names or wait.by_number[army].name
