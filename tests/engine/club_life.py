"""What a club might do on a night, at random, whether or not the rules allow it."""

from campaign.engine.battle.players import NamePlayers
from campaign.engine.battle.reports import Dispute, Postpone
from campaign.engine.battle.sizes import AgreeSize
from campaign.engine.nights import challenges, pairing, retargeting
from campaign.engine.nights.as_played import ReportAsPlayed
from campaign.engine.nights.games import RecordGame
from campaign.engine.nights.targets import targets
from campaign.engine.state.result import Grade, Result


def anything(game, rng):
    people = list(game.people) or [0]
    coming, tables = rng.sample(people, rng.randint(0, len(people))), rng.choice([None, 1, 3])
    person, other = rng.choices(people, k=2)
    army, enemy = rng.choices(list(game.armies), k=2)
    ours, theirs = (_some(game, each, rng) for each in (army, rng.choice([enemy, enemy, None])))
    battle = rng.choice([*game.attacks.values(), None])
    number, side = (battle.number, rng.choice(battle.sides)) if battle else (0, army)
    challenge = rng.choice([*game.challenges, None])
    return rng.choice(
        [
            pairing.Pair(coming, tables),
            pairing.Pair(coming),
            Postpone(number),
            Dispute(side, number),
            AgreeSize(side, number, 1000),
            pairing.NoShow(person, coming, tables),
            pairing.SwapPlayers(person, other),
            challenges.Challenge(army, ours, theirs, enemy, _hex_of(game, enemy, rng)),
            challenges.AcceptChallenge(challenge.asked if challenge else army, 1),
            challenges.DeclineChallenge(challenge.attacker if challenge else army, 1),
            RecordGame(
                rng.choice([army, enemy]),
                army,
                enemy,
                ours,
                theirs,
                _hex_of(game, enemy, rng),
                Result(rng.choice(list(Grade))),
            ),
            _as_played(game, battle, side, rng) if battle else Postpone(number),
            retargeting.OfferAttack(side, number),
            retargeting.ChangeTarget(
                side, number, _hex_of(game, battle.opponent(side) if battle else enemy, rng)
            ),
            retargeting.ChangeTarget(side, number, _a_target(game, battle, side, rng)),
            NamePlayers(side, number, _some(game, rng.choice([side, side, None]), rng)),
        ]
    )


def _some(game, army, rng):
    """People of the army, or of any."""
    people = game.team(army) if army else list(game.people)
    return rng.sample(people, min(len(people), rng.choice([1, 1, 1, 2])))


def _hex_of(game, army, rng):
    return rng.choice(["", rng.choice([hex.id for hex in game.hexes_of(army)] or [""])])


def _a_target(game, battle, army, rng):
    hexes = targets(game, army, battle.opponent(army)).hexes if battle else []
    return rng.choice(hexes).id if hexes else ""


def _as_played(game, battle, side, rng):
    attacker = rng.choice(battle.sides)
    defender = battle.opponent(attacker)
    people = _some(game, attacker, rng), _some(game, defender, rng)
    result = Result(rng.choice(list(Grade)))
    return ReportAsPlayed(
        side, battle.number, result, attacker, *people, _hex_of(game, defender, rng)
    )
