"""Challenges, which become battles when they are accepted (rule 12.2). They lock no hex."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Decision
from campaign.engine.dice import Dice
from campaign.engine.events import ChallengeFacts
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack
from campaign.engine.state.game import Game
from campaign.engine.state.nights import OpenChallenge

from . import games

MAX_OPEN = 5  # for one person


class ChallengeDecision(Decision):
    """Its serial is the challenge's number."""

    kind = "challenge"
    label = "answer a challenge"
    rule = "12.2"

    @property
    def key(self) -> str:
        return f"challenge {self.serial}"


def battle_of(game: Game, challenge: OpenChallenge) -> Attack:
    """The battle that accepting would start. If its hex has gone, the suggestion is taken."""
    sides = challenge.attacker, challenge.attackers, challenge.defender, challenge.defenders
    try:
        return games.draft(game, *sides, challenge.hex)
    except Refused:
        return games.draft(game, *sides)


def _facts(challenge: OpenChallenge) -> ChallengeFacts:
    return {
        "challenge": challenge.number,
        "attacker": challenge.attacker,
        "defender": challenge.defender,
        "attackers": list(challenge.attackers),
        "defenders": list(challenge.defenders),
    }


def _open(game: Game, number: int) -> OpenChallenge:
    for challenge in game.challenges:
        if challenge.number == number:
            return challenge
    raise Refused("challenge-closed", "That challenge is no longer open.", "12.2")


def _check_party(game: Game, army: int, *parties: int) -> None:
    if army not in parties:
        name = game.army(army).name
        raise Refused("not-your-challenge", f"That challenge is not for {name} to answer.", "12.2")


@dataclass
class Challenge(ArmyCommand):
    """The army offers to attack. A hex of "" leaves the target to the suggestion."""

    attackers: Sequence[int]
    defenders: Sequence[int]
    defender: int
    hex: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        attack = games.draft(
            game, self.army, self.attackers, self.defender, self.defenders, self.hex
        )
        ours = [
            each
            for each in game.challenges
            if (each.attacker, set(each.attackers)) == (self.army, set(self.attackers))
        ]
        if any(
            (o.defender, set(o.defenders)) == (self.defender, set(self.defenders)) for o in ours
        ):
            raise Refused("challenge-already-open", "That challenge is already open.", "12.2")
        if len(ours) >= MAX_OPEN:
            raise Refused(
                "too-many-challenges",
                f"You have {MAX_OPEN} challenges open. Withdraw one before making another.",
                "12.2",
            )
        challenge = OpenChallenge(
            max((each.number for each in game.challenges), default=0) + 1,
            self.army,
            self.defender,
            tuple(self.attackers),
            tuple(self.defenders),
            attack.hex,
            game.person(self.defenders[0]).army if attack.stand_in else self.defender,
        )
        game.challenges.append(challenge)
        game.emit({"kind": "challenged", **_facts(challenge)})


@dataclass
class AcceptChallenge(ArmyCommand):
    challenge: int

    def apply(self, game: Game, dice: Dice) -> None:
        challenge = _open(game, self.challenge)
        _check_party(game, self.army, challenge.asked)
        attack = battle_of(game, challenge)
        game.challenges.remove(challenge)
        games.arrange(game, attack, "challenge")


@dataclass
class DeclineChallenge(ArmyCommand):
    """Given by the challenger, it takes the challenge back."""

    challenge: int

    def apply(self, game: Game, dice: Dice) -> None:
        challenge = _open(game, self.challenge)
        _check_party(game, self.army, challenge.asked, challenge.attacker)
        game.challenges.remove(challenge)
        if self.army == challenge.asked:
            game.emit({"kind": "challenge-declined", **_facts(challenge)})
        else:
            game.emit({"kind": "challenge-withdrawn", **_facts(challenge)})
