"""The open challenges, as one viewer sees them (rule 12.2)."""

from contextlib import suppress
from dataclasses import dataclass

from campaign.engine import Refused
from campaign.engine.battle.briefing import briefing
from campaign.engine.nights.challenges import ChallengeDecision, DeclineChallenge, battle_of
from campaign.engine.state.attack import Attack
from campaign.engine.state.nights import OpenChallenge
from campaign.models import Waiting

from .scene import Scene


@dataclass(frozen=True)
class ShownChallenge:
    challenge: OpenChallenge
    row: Waiting
    challengers: str
    challenged: str
    battle: Attack | None  # that accepting would start, unless the rules now refuse it
    points: int
    for_me: bool
    by_me: bool
    may_answer: bool
    may_take_back: bool


def open_challenges(scene: Scene) -> list[ShownChallenge]:
    rows = {row.serial: row for row in scene.waiting if row.kind == ChallengeDecision.kind}
    shown = [
        _shown(scene, each, rows[str(each.number)])
        for each in scene.game.challenges
        if str(each.number) in rows
    ]
    return sorted(shown, key=lambda each: (not each.for_me, not each.by_me))


def _shown(scene: Scene, challenge: OpenChallenge, row: Waiting) -> ShownChallenge:
    viewer, game, battle = scene.viewer, scene.game, None
    with suppress(Refused):
        battle = battle_of(game, challenge)
    for_me = scene.is_mine(row)
    one_army = challenge.attacker == challenge.asked  # whose no is told as declining
    return ShownChallenge(
        challenge,
        row,
        scene.players(challenge.attacker, challenge.attackers),
        scene.players(challenge.defender, challenge.defenders),
        battle,
        briefing(game, battle).base if battle else 0,
        for_me,
        scene.person in challenge.attackers,
        may_answer=for_me or viewer.is_gm,
        may_take_back=not (one_army and for_me)
        and viewer.may(DeclineChallenge(challenge.attacker, challenge.number)),
    )
