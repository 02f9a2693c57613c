"""The boosts that an army can add to a battle, and the command for each one's button."""

from dataclasses import dataclass

from django.core.exceptions import BadRequest

from battles.reports.form_handling import whole_number
from campaign.engine import Game
from campaign.engine.battle import boosts, missions, pregame
from campaign.engine.commands import Command
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex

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
    army, found = game.armies[side], []
    for number in dict.fromkeys(army.artifacts):
        artifact = game.artifacts[number]
        if effect := artifact_effect(attack, artifact):
            do = f"artifact {side} {number}"
            found.append(Offer(artifact.name, effect, "1.4", "Spend it", do))
    for loan in boosts.usable_loans(game, attack, side):
        name = f"A loan from {game.armies[loan.lender].name}"
        effect = f"+1 {loan.choice.label}, from their list"
        found.append(Offer(name, effect, "4.6", "Use it", f"loan {side} {loan.number}"))
    if boosts.may_use_barge(attack, army):
        effect = f"+{army.abilities.battle_barge}% points, once an appraisal"
        found.append(Offer("Battle barge", effect, "8.3", "Call it in", f"barge {side}"))
    if hexes := tuple(boosts.hexes_to_give_up(game, attack, army)):
        effect = f"+{army.abilities.greater_good}% points, for a hex that you give up"
        found.append(Offer("Greater good", effect, "8.6", "Give it up", f"give-up {side}", hexes))
    return found


def command_for(attack: Attack, verb: str, army: int, what: str) -> Command:
    number = attack.number
    match verb:
        case "artifact":
            return boosts.SpendArtifact(army, number, whole_number(what))
        case "loan":
            return boosts.UseLoan(army, number, whole_number(what))
        case "barge":
            return boosts.UseBattleBarge(army, number)
        case "give-up":
            return boosts.GiveUpHex(army, number, what)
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
