"""Amending the latest battle gives what reporting that result would have given."""

from dataclasses import dataclass, replace
from random import Random

import pytest
from django.db import transaction

from campaign import engine
from campaign.engine.battle import lifecycle
from campaign.engine.battle.claims import Claim
from campaign.engine.battle.reports import Settle, Void
from campaign.engine.commands import GmCommand
from campaign.engine.state.result import Grade, Result
from campaign.journal import history
from tests.reports.table import GUARD, ORKS, TAU, Battle
from tests.reports.test_amending import as_shown, send

pytestmark = pytest.mark.slow


@dataclass
class RandomBattle(GmCommand):
    """A battle on two crowded moons, with artifacts, fortifications and defences about."""

    rng: Random

    def apply(self, game, dice):
        rng, worlds = self.rng, game.board.worlds.values()
        moons = [world.hexes for world in worlds if world.kind == "moon"]
        attacker, defender, third = rng.sample([GUARD, ORKS, TAU], 3)
        owners = [defender, third, None, None, *[attacker] * rng.randrange(2)]
        for hex in moons[0] + moons[1]:
            hex.owner, hex.artifact = rng.choice(owners), rng.random() < 0.5
            hex.held = rng.randrange(3) if hex.owner else 0
            hex.fortified = bool(hex.owner) and rng.random() < 0.5
        target = rng.choice(moons[0])
        origin = rng.choice(rng.choice([target.neighbours, moons[1]]))
        target.owner, origin.owner = defender, attacker
        # Whoever is up can always attack here, so the step goes on after the battle.
        hulk = next(world.hexes for world in worlds if world.kind == "hulk")
        for hex in hulk:
            hex.owner = None
        hulk[0].owner, hulk[0].neighbours[0].owner = third, attacker
        hulk[0].neighbours[1].owner = defender
        game.queue = [third, *rng.sample([attacker, defender], rng.randrange(3))]
        if landing := rng.random() < 0.5:
            game.appraisal = 1
            game.emit({"kind": "appraisal-began", "appraisal": 1, "turn": game.turn})
            game.phase, game.armies[third].part.moves = "moves", 1
        else:
            game.armies[defender].attacked += 1
        lifecycle.declare(
            game, lifecycle.draft(game, attacker, target, origin if landing else None)
        )


def claim_owed(game):
    return next((each for each in engine.pending(game) if each.kind == "claim"), None)


def outcome(battle):
    game, row = battle.club.game, battle.row
    return {
        "hexes": {
            h.id: (h.owner, h.held, h.fortified, h.artifact) for h in game.board.hexes.values()
        },
        "players": [replace(p, artifacts=sorted(p.artifacts)) for p in game.armies.values()],
        "battle": (row.stage, row.result, row.claimant, row.claims, sorted(row.claimed)),
    }


def amended(battle, first, *later):
    club = battle.club
    club.do(Settle(battle.number, Result(first)))
    if owed := claim_owed(game := club.game):
        club.do(owed.suggest(game))
    for grade in later:
        query, fields = ("", {"grade": grade.value}) if grade else ("?void", {})
        send(battle, query, **fields, **as_shown(send(battle, query, **fields)))
    club.campaign.refresh_from_db()
    assert history.mismatches(club.campaign) == []
    return outcome(battle), battle.row.claimed


def reported(battle, grade, claimed):
    """With the same claims, which must be legal and must be all that are owed."""
    club = battle.club
    club.do(Settle(battle.number, Result(grade)) if grade else Void(battle.number))
    if owed := claim_owed(game := club.game):
        assert owed.legal(game, [game.hex(id) for id in claimed]) == []
        club.do(Claim(owed.army, battle.number, claimed))
    return outcome(battle)


@pytest.mark.parametrize("defender_claims", [False, True])
def test_amending_the_latest_battle_gives_what_reporting_that_result_would_have(
    war, defender_claims
):
    war.campaign.defender_claims = defender_claims
    war.campaign.save()
    for seed in range(10):
        rng = Random(f"{seed} {defender_claims}")
        grades = rng.sample(list(Grade), rng.choice([2, 3]))
        grades[-1] = rng.choice([*grades[-1:] * 5, None])
        with transaction.atomic():
            war.do(RandomBattle(rng))
            battle = Battle(war, war.campaign.last_attack)
            with transaction.atomic():
                found, claimed = amended(battle, *grades)
                transaction.set_rollback(True)
            assert found == reported(battle, grades[-1], claimed), (seed, grades)
            transaction.set_rollback(True)
