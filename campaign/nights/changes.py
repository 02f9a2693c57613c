"""Telling players of what makes no new wait for them: a changed table, or a declined challenge."""

from campaign.engine.battle.reports import ReportDecision
from campaign.engine.events import ChallengeFacts
from campaign.journal import outbox
from campaign.journal.waits import waits
from campaign.models import Campaign, Entry, Matter, Topic


def tell(campaign: Campaign, since: int) -> None:
    """Of the entries after this one. Needs the campaign's lock."""
    new: set[int] = set()  # A new battle is announced as any wait is.
    entries = campaign.entries.filter(number__gt=since, undone=False)
    for entry in entries.defer("created", "changes"):
        for event in entry.events:
            match event["kind"]:
                case "battle-arranged":
                    new.add(event["attack"])
                case "table-given" | "table-joined" | "target-changed":
                    if event["attack"] not in new:
                        _table_changed(campaign, entry, event["attack"])
                case "challenge-declined":
                    _declined(campaign, entry, event)


def _table_changed(campaign: Campaign, entry: Entry, battle: int) -> None:
    for wait in waits(campaign, campaign.waiting.filter(kind=ReportDecision.kind, attack=battle)):
        outbox.add_letter(campaign, wait.people, Matter.WAIT, wait.row.number, entry.member)
        outbox.add_post(campaign, Matter.WAIT, wait.row.number, entry.member)


def _declined(campaign: Campaign, entry: Entry, challenge: ChallengeFacts) -> None:
    people = campaign.people
    names = people.names(challenge["defenders"]) or "Your opponent"
    facts = {
        "topic": Topic.BATTLES,
        "subject": f"{names} declined your challenge",
        "text": f"{names} declined your challenge. You can challenge someone else from the map.",
    }
    challengers = people.playing(challenge["attackers"])
    outbox.add_letter(
        campaign, challengers, Matter.WRITTEN, entry.number, entry.member, facts=facts
    )
