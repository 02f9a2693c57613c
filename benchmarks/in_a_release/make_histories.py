"""Play a usual campaign and one ten times as long, with rosters. It runs on release 1's code.

Its arguments are the data folder, and how many times the usual map to play on.
"""

import sys
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.sites import first_site

TURNS = {"usual": 18, "long": 180}
UNITS, FIELDED = 20, 12
ROLES = "primary_hq", "basic", "basic", "elites", "support"
TICKED = "target-down", "repel", "cqc", "get-close", "get-dirty", "secured", "hold-1"


def play(slug, turns, times):
    from campaign.creating import add_member, create_campaign
    from campaign.maps.colours import COLOURS

    from benchmarks.wars import larger_board
    from campaign import engine, journal, seats, store
    from campaign.data.presets import CLUB
    from campaign.engine.autopilot.selfplay import self_play
    from campaign.engine.dice import SecretDice
    from campaign.models import By
    from magranax.models import User

    gm = User.objects.create_user(f"GM of {slug}")
    options = {"last_turn": turns, "earliest_end": turns, "rosters": True}
    options |= {"confirmed_at": 99, "appraisals_count": False}  # or the map would freeze
    if times > 1:
        options |= {"board": larger_board(times), "starting_hexes": 10 * times}
    campaign = create_campaign(slug, CLUB, gm, slug=slug, secret="history", **options)
    for faction, colour in zip(campaign.factions.all(), COLOURS, strict=False):
        member = add_member(campaign, User.objects.create_user(f"{faction.name} in {slug}"))
        seats.add_seat(campaign, member, faction, faction.name, colour, member=member)
    game, dice, rng = store.load(campaign), SecretDice("history"), Random(1)
    while decisions := engine.pending(game):
        command = self_play(game, decisions[0], rng)
        journal.perform(campaign, By.AUTOPILOT, command)
        engine.perform(game, command, dice)
    assert campaign.turn == turns, f"{slug} ended in turn {campaign.turn}"
    return campaign


def enlist(campaign):
    from battles.models import Unit

    return {
        army.number: Unit.objects.bulk_create(
            Unit(
                campaign=campaign,
                number=army.number * UNITS + n,
                player=army,
                name=f"Unit {n}",
                species=army.faction.species,
                role=role,
                full_strength=10,
                points=100,
            )
            for n, role in zip(range(UNITS), cycle(ROLES))
        )
        for army in campaign.players.all()
    }


def field(campaign, units):
    """Both sides hand in a roster for each battle, enter its losses, and then reinforce."""
    from battles.models import Fielding, Reinforcement

    rng, fieldings, reinforcements = Random(1), [], []
    for battle in campaign.attacks.exclude(result=None):
        at = timezone.now() - timedelta(hours=campaign.last_attack - battle.number + 1)
        for army in battle.attacker, battle.defender:
            roster = battle.rosters.create(player=units[army][0].player, losses_at=at)
            for unit in rng.sample(units[army], FIELDED):
                left, ticked = rng.randint(0, 10), " ".join(rng.sample(TICKED, rng.randint(0, 3)))
                profile = {"role": unit.role, "full_strength": 10, "points": 100, "fielded": 10}
                fieldings += [
                    Fielding(roster=roster, unit=unit, left=left, ticked=ticked, **profile)
                ]
                if left < 10:
                    later = at + timedelta(minutes=1)
                    reinforcements += [Reinforcement(unit=unit, added=10 - left, at=later)]
    Fielding.objects.bulk_create(fieldings)
    Reinforcement.objects.bulk_create(reinforcements)


def main():
    first_site(Path(sys.argv[1]))
    from benchmarks import wars

    with transaction.atomic():
        wars.play_to_the_middle()
        for slug, turns in TURNS.items():
            campaign = play(slug, turns, int(sys.argv[2]))
            field(campaign, enlist(campaign))
    connection.close()


if __name__ == "__main__":
    main()
