"""The viewer's battles that have no agreed result yet, by club nights."""

from dataclasses import dataclass

from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.reports import ConfirmDecision
from campaign.engine.battle.stakes import effect_of
from campaign.engine.nights.retargeting import OfferAttack, may_change
from campaign.engine.state.attack import UNDECIDED, Attack, Stage
from campaign.models import Waiting

from .scene import Scene
from .target import may_pick_target


@dataclass(frozen=True)
class Fixture:
    battle: Attack
    army: int
    row: Waiting
    own: bool  # or else a result that a GM accepts for players with no account
    attacking: bool
    opponent: int | str  # the number of one of them, if any is named
    opponents: str
    partners: str
    points: int  # the viewer's share
    result: str
    effect: str
    to_accept: bool
    may_pick_target: bool
    may_offer: bool
    may_take_attack: bool


def fixtures(scene: Scene) -> list[Fixture]:
    """What takes one tap comes first, and then tonight's table."""
    found = [each for attack in scene.game.attacks.values() if (each := _fixture(scene, attack))]
    return sorted(found, key=lambda f: (not f.to_accept, bool(f.result), not f.battle.table))


def _fixture(scene: Scene, attack: Attack) -> Fixture | None:
    viewer, game = scene.viewer, scene.game
    rows = [row for row in scene.waiting if row.attack == attack.number]
    if attack.stage not in UNDECIDED or not rows:
        return None
    army = next((side for side in attack.sides if viewer.at_table(attack, side)), None)
    for_others = rows[0].kind == ConfirmDecision.kind and scene.is_left_to_gm(rows[0])
    if for_others:
        army = rows[0].army_number
    if army is None:
        return None
    attacking = army == attack.attacker and not (
        attack.between_team_mates and scene.person in attack.defenders
    )
    ours, theirs = (attack.attackers, attack.defenders)[:: 1 if attacking else -1]
    brief = briefing(game, attack)
    changes = may_change(game, attack) and viewer.may(OfferAttack(army, attack.number))
    return Fixture(
        attack,
        army,
        next((row for row in rows if row.army_number == army), rows[0]),
        not for_others,
        attacking,
        opponent=theirs[0] if theirs else "",
        opponents=scene.players(attack.opponent(army), theirs),
        partners=viewer.campaign.people.names(n for n in ours if n != scene.person),
        points=(brief.attacker if attacking else brief.defender).share(len(ours) or 1),
        result=_result(attack, attacking, scene.players(army, ours) if for_others else "You"),
        effect=effect_of(game, attack, attack.result.grade) if attack.result else "",
        to_accept=attack.stage is Stage.REPORTED and attack.reporter != army,
        may_pick_target=changes and may_pick_target(game, attack, army),
        may_offer=changes and attacking and not (attack.offered or attack.stand_in),
        may_take_attack=changes and not attacking and attack.offered,
    )


def _result(attack: Attack, attacking: bool, who: str) -> str:
    """Such as "You won 9–5, a major victory"."""
    if attack.result is None:
        return ""
    result = attack.result if attacking else attack.result.mirrored()
    score = " {}–{}".format(*result.score) if result.score else ""
    if result.grade.level == 0:
        return f"{who} drew{score}"
    if result.grade.level > 0:
        return f"{who} won{score}, a {result.grade.label}"
    return f"{who} lost{score}, a {result.grade.label.replace('victory', 'defeat')}"
