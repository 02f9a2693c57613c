"""What the panel asks for each kind of decision, and what its buttons say."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.engine import DecisionKind
from campaign.engine.battle.outcomes import claim_rule
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex, Tile
from campaign.engine.steps import deployment, failstates, takeovers
from campaign.engine.words import plural

from .selection import Selection


@dataclass(frozen=True, slots=True)
class Prompt:
    question: str
    hint: str
    send: str = ""
    ready: bool = False
    decline: str = ""
    warning: str = ""  # that the picks leave something unused
    rule: str = ""
    given_up: str = ""  # what declining, or sending too few picks, loses for good


def prompt(selection: Selection, legal: list[Hex]) -> Prompt:
    army = selection.game.armies[selection.decision.army or 0]
    return _PROMPTS[selection.decision.kind](selection, army, legal)


def _named(hex: Hex) -> str:
    if hex.name:
        return f"{hex.name} at {hex.id}"
    return hex.id if hex.tile is Tile.PLAIN else f"the {hex.tile.label} at {hex.id}"


def _holder(selection: Selection, hex: Hex) -> str:
    return selection.game.armies[hex.owner or 0].name


def _position(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    lasts = "The order holds until the next appraisal."
    if selection.game.in_appraisal:
        return Prompt("Pick your place in the turn order", f"Earlier places claim first. {lasts}")
    return Prompt("Pick your place in the turn order", f"Earlier places deploy first. {lasts}")


def _deploy(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    most, picked = deployment.most(selection.game, army), len(selection.picked)
    if not legal:
        question = f"Deploy on {'this hex' if picked == 1 else f'these {picked} hexes'}?"
        return Prompt(question, "Pick a hex again to give it back.", "Deploy", ready=True)
    return Prompt(
        f"Pick {plural(most - picked, 'more hex' if picked else 'hex')} to deploy on",
        "Your first on a world may be anywhere. The rest there must touch one of yours.",
        "Deploy",
    )


def _attack(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    if not selection.picked:
        hint = f"{plural(len(legal), 'target')} in reach. You see both armies before you commit."
        return Prompt("Pick a lit hex to attack, or pass", hint, "Declare attack", decline="Pass")
    [hex] = selection.picked
    hint = f"Held by {_holder(selection, hex)}."
    return Prompt(f"Attack {_named(hex)}?", hint, "Declare attack", True, "Pass")


def _claim(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    game, picked = selection.game, len(selection.picked)
    attack = game.attacks[selection.decision.attack or 0]
    rule = claim_rule(attack)
    why = "Your little Waaagh" if rule == "8.4" else "Your victory"
    return Prompt(
        f"Claim {plural(attack.claims, 'hex')} on {game.board.worlds[attack.world].name}",
        f"{why} at {attack.hex} earned this. Pick unoccupied ground that touches yours.",
        f"Claim {plural(picked, 'hex')}" if picked else "Claim",
        bool(picked),
        "Decline",
        "You may claim more. What you leave is lost." if legal else "",
        rule,
        "your claims from this battle",
    )


def _fortify(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    picked = len(selection.picked)
    return Prompt(
        "Fortify one of your hexes on each world",
        f"Each gives you +{army.abilities.fortify}% there in defence, until the next appraisal.",
        f"Fortify {plural(picked, 'hex')}" if picked else "Fortify",
        bool(picked),
        "Decline",
        "You may fortify on another world too." if legal else "",
    )


def _storm(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    picked = len(selection.picked)
    return Prompt(
        "Place a warp storm on each planet",
        "Pick enemy hexes. Until the next appraisal they give nothing and count for nothing.",
        f"Place {plural(picked, 'storm')}" if picked else "Place storms",
        bool(picked),
        "Decline",
        "You may place a storm on another planet too." if legal else "",
    )


def _takeover(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    picked = len(selection.picked)
    open_worlds = {hex.world for hex in legal}
    left = takeovers.claims_left(army, selection.picked)
    more = sum(claims for world, claims in left.items() if world in open_worlds)
    return Prompt(
        f"Take over {'up to ' * (more > 1)}{plural(more, 'more hex' if picked else 'hex')}"
        if more
        else f"Take over {'this hex' if picked == 1 else f'these {picked} hexes'}?",
        "Pick unoccupied hexes that touch yours. Each pick may build on the last.",
        f"Take {plural(picked, 'hex')}" if picked else "Take over",
        bool(picked),
        "Decline",
        "You may take more. What you leave is lost." if legal else "",
        given_up="your takeovers for this appraisal",
    )


def _move(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    kinds = (army.moves, "spaceport move"), (army.webway_moves, "webway move")
    left = " and ".join(plural(count, noun) for count, noun in kinds if count) + " left."
    decline = "Stay put"
    match selection.picked:
        case [origin, target] if target.owner is None:
            by = "the webway" if army.webway_moves else "spaceport"
            hint = f"You go by {by}, and leave {origin.id} unoccupied. {left}"
            return Prompt(f"Move to {_named(target)}?", hint, "Move", True, decline)
        case [origin, target]:
            hint = f"Held by {_holder(selection, target)}. You attack from {origin.id}. {left}"
            return Prompt(f"Attack {_named(target)}?", hint, "Declare attack", True, decline)
        case [origin]:
            where = "An unoccupied hex is taken at once; an enemy’s means a battle."
            hint = f"{where if army.moves else 'Any unoccupied hex, on any world.'} {left}"
            return Prompt(f"Where to from {origin.id}?", hint, "Move", decline=decline)
    hint = f"You give it up when you take another, anywhere on the map. {left}"
    return Prompt("Pick one of your hexes to move from", hint, "Move", decline=decline)


def _failstate(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    aim, _ = failstates.at_stake(selection.game, army)
    stake = f"If you lose, your {aim} objective fails for good."
    if not selection.picked:
        hint = f"You must attack one of the confirmed hexes in its way. {stake}"
        return Prompt(f"Your {aim} objective is blocked", hint, "Declare attack")
    [hex] = selection.picked
    hint = f"Held by {_holder(selection, hex)}. {stake}"
    return Prompt(f"Attack {_named(hex)}?", hint, "Declare attack", True)


def _reconsolidate(selection: Selection, army: Army, legal: list[Hex]) -> Prompt:
    hint = "You lost your last hex, but passed the roll. Any unoccupied hex will do."
    if not selection.picked:
        return Prompt("Pick a hex to start again from", hint, "Start again")
    return Prompt(f"Start again from {_named(selection.picked[0])}?", hint, "Start again", True)


_PROMPTS: dict[DecisionKind, Callable[[Selection, Army, list[Hex]], Prompt]] = {
    DecisionKind.POSITION: _position,
    DecisionKind.DEPLOY: _deploy,
    DecisionKind.ATTACK: _attack,
    DecisionKind.CLAIM: _claim,
    DecisionKind.FORTIFY: _fortify,
    DecisionKind.STORM: _storm,
    DecisionKind.TAKEOVER: _takeover,
    DecisionKind.MOVE: _move,
    DecisionKind.FAILSTATE: _failstate,
    DecisionKind.RECONSOLIDATE: _reconsolidate,
}
