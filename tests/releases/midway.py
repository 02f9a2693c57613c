"""Run inside a site that has opened `1-midway`. This file follows the code; the folder does not."""

import io
import json
from pathlib import Path

from django.core.management import call_command
from pydantic import TypeAdapter

from campaign import engine, journal
from campaign.models import AppraisalPart, Campaign
from magranax.export import export_campaign
from magranax.models import User
from tests.cast import Club, client_of
from tests.engine.commands import every_command
from tests.releases.test_releases import assert_holds, tables_in_export

COMMANDS = every_command()
FOLDER = Path(__file__).parent / "1-midway"
STORY = json.loads((FOLDER / "story.json").read_text(encoding="utf-8"))
STEPS, STOPS = STORY["steps"], STORY["stops"]  # A stop is a count of the steps already played.

# Between them the stops play every step from the second appraisal's order to the third's.
STEPS_PLAYED = {"moves": 20, "reconsolidation": 21}


def import_exports():
    """An export has no secret, so each is given the story's, to compare the dice still to come."""
    User.objects.create_user("heir")
    for stop in STOPS:
        call_command("import_campaign", FOLDER / f"{stop}.zip", gm="heir", stdout=io.StringIO())
    Campaign.objects.update(secret=STORY["secret"])


def check_every_stop():
    for stop, played in STOPS.items():
        print("Checking", stop)
        campaign = Campaign.objects.get(slug=stop)
        export_campaign(campaign, now := io.BytesIO())
        assert_holds(tables_in_export(now), tables_in_export(FOLDER / f"{stop}.zip"))
        gm = campaign.members.filter(is_gm=True).exclude(user=None).get()
        check_stop(Club(campaign, gm, None, None, None), played, STEPS_PLAYED.get(stop, 6))
    call_command("verify")


def check_stop(club, played, count):
    campaign, stopped_at, to_come = club.campaign, STEPS[played - 1], STEPS[played:][:count]
    upgraded_at, last_attack = campaign.last_entry, campaign.last_attack
    assert_as_after(club, stopped_at)
    assert_takeover_dice_are_kept(campaign, STEPS[:played])
    assert client_of(club.gm).get(f"/c/{campaign.slug}/").status_code == 200
    for step in to_come:
        play(club, step)
    played_to = campaign.last_entry

    earlier = STEPS[max(0, played - 30)]
    for entry, step in [(earlier["entry"], earlier), (upgraded_at, stopped_at)]:
        journal.rewind(campaign, club.gm, entry, "Back to release 1")
        assert_as_after(club, step)
    # The battles that were undone keep their numbers, so those fought again have later ones.
    undone = campaign.last_attack - last_attack
    for step in to_come[:4]:
        play(club, renumbered(step, last_attack, undone))
    journal.rewind(campaign, club.gm, played_to, "Forward again")
    assert_as_after(club, to_come[-1])
    assert_takeover_dice_are_kept(campaign, STEPS[:played] + to_come)


def play(club, step):
    """The command that release 1 was given tells of the same events, and so of the same dice."""
    fields = {"army" if name == "player" else name: value for name, value in step["with"].items()}
    club.do(TypeAdapter(COMMANDS[step["command"]]).validate_python(fields))
    told = club.campaign.entries.values_list("events", flat=True).get(
        number=club.campaign.last_entry
    )
    assert len(told) == len(step["events"]), (told, step)
    for now, then in zip(told, step["events"], strict=True):
        assert now | then == now, (now, then)  # An event may have gained facts.
    assert_as_after(club, step)


def assert_as_after(club, step):
    game = club.game
    owed = [[each.kind, each.army, each.attack] for each in engine.pending(game)]
    assert owed == step["owed"], (owed, step)
    assert {row.decision for row in club.campaign.waiting.all()} == set(engine.pending(game))
    assert "".join(str(hex.owner or "-") for hex in game.board.hexes.values()) == step["owners"]


def assert_takeover_dice_are_kept(campaign, steps):
    """Those of past appraisals too, which release 1 kept only in its entries."""
    rolled, appraisal = [], 0
    for event in (event for step in steps for event in step["events"]):
        if event["kind"] == "appraisal-began":
            appraisal = event["appraisal"]
        elif event["kind"] == "takeovers-rolled":
            rolled.append((appraisal, event["player"], event["world"], event["dice"]))
    kept = [
        (part.appraisal.number, part.army.number, roll["world"], roll["dice"])
        for part in AppraisalPart.objects.filter(appraisal__campaign=campaign)
        for roll in part.takeovers
    ]
    assert sorted(kept) == sorted(rolled), (kept, rolled)


def renumbered(step, last_attack, by):
    def number(attack):
        return attack + by if attack and attack > last_attack else attack

    def facts(old):
        return old | {"attack": number(old["attack"])} if "attack" in old else old

    return step | {
        "with": facts(step["with"]),
        "events": [facts(event) for event in step["events"]],
        "owed": [[kind, army, number(attack)] for kind, army, attack in step["owed"]],
    }
