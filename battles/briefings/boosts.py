"""The boosts that an army can add to a battle, and the command for each one's button."""

from dataclasses import dataclass

from django.core.exceptions import BadRequest

from campaign.engine import Game
from campaign.engine.abilities.base import BoostAbility
from campaign.engine.abilities.kinds import BOOSTS
from campaign.engine.battle import boosts, missions, pregame
from campaign.engine.commands import Command
from campaign.engine.nights.retargeting import ChangeTarget, OfferAttack
from campaign.engine.state.attack import Attack, AttackKind
from campaign.engine.state.board import Hex
from campaign.web import posted

from .sheet import artifact_effect


@dataclass(frozen=True)
class Offer:
    name: str
    effect: str
    rule: str
    label: str
    do: str  # the button's value
    hexes: tuple[Hex, ...] = ()  # to pick one from


def offers(game: Game, attack: Attack, side: int) -> list[Offer]:
    if attack.kind is AttackKind.FRIENDLY:
        return []
    army, found = game.armies[side], []
    for number in dict.fromkeys(army.artifacts):
        artifact = game.artifacts[number]
        if effect := artifact_effect(game, attack, artifact):
            do = f"artifact {side} {number}"
            found.append(Offer(artifact.name, effect, "1.4", "Spend it", do))
    for loan in boosts.usable_loans(game, attack, side):
        name = f"A loan from {game.armies[loan.lender].name}"
        effect = f"+1 {game.terms.role(loan.choice)}, from their list"
        found.append(Offer(name, effect, "4.6", "Use it", f"loan {side} {loan.number}"))
    for each in army.abilities:
        if isinstance(each, BoostAbility) and each.offered(game, attack, army):
            effect, do = f"+{each.number}% points, {each.price}", f"{each.boost} {side}"
            hexes = tuple(each.hexes(game, attack, army))
            found.append(
                Offer(game.terms.reword(each.name), effect, each.rule, each.button, do, hexes)
            )
    return found


def command_for(attack: Attack, verb: str, army: int, what: str) -> Command:
    number = attack.number
    match verb:
        case "artifact":
            return boosts.SpendArtifact(army, number, posted.parsed(what))
        case "loan":
            return boosts.UseLoan(army, number, posted.parsed(what))
        case _ if verb in BOOSTS:
            return BOOSTS[verb].command(army, number, what)
        case "offer":
            return OfferAttack(army, number)
        case "attack":
            return ChangeTarget(army, number)
        case "mission":
            return missions.SetMission(army, number, what)
        case "mission-roll":
            return missions.RollForMission(army, number, what)
        case "objective-play":
            return pregame.RollObjectivePlay(army, number)
        case "initiative":
            return pregame.RollInitiative(army, number)
        case "first" | "second":
            return pregame.ChooseFirst(army, number, verb == "first")
        case "seize":
            return pregame.RollSeize(army, number)
    raise BadRequest("A battle has no such button.")
