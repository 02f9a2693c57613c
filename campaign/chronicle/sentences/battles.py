"""Sentences for a battle, from its declaration to its claims."""

from campaign.engine import events
from campaign.engine.abilities.kinds import BOOSTS
from campaign.engine.state.attack import BoostKind
from campaign.engine.state.result import Grade
from campaign.engine.words import listed

from .names import Names, roll


def _declared(e: events.AttackDeclared, n: Names) -> str:
    attacker, defender = n.sides(e)
    attack = f"{attacker} attacked {n.place(e['hex'])}, held by {defender}"
    if e["aim"]:
        return f"{attack}, with their {e['aim']} objective at stake."
    move = n.terms.move.with_article
    return f"{attack}, in {move} from {e['origin']}." if e["origin"] else f"{attack}."


def _battle(e: events.BattleFacts, n: Names) -> str:
    attacker, defender = n.sides(e)
    return f"battle between {attacker} and {defender} for {e['hex']}"


def _score(e: events.ResultFacts) -> str:
    return f", {max(e['score'])}\N{EN DASH}{min(e['score'])}" if e["score"] else ""


def winner(e: events.Decided | events.Reported) -> int:
    """The winning army's number. In a draw it is the defender, who keeps the hex."""
    return int(e["attacker" if Grade(e["grade"]).level > 0 else "defender"])


def _winner_first(e: events.Decided | events.Reported, n: Names) -> tuple[str, str]:
    played = e["kind"] == "decided" and not e["forfeit"]
    attacker, defender = n.sides_with_players(e) if played else n.sides(e)
    return (attacker, defender) if Grade(e["grade"]).level >= 0 else (defender, attacker)


def _result(e: events.Decided | events.Reported, n: Names) -> str:
    grade = Grade(e["grade"])
    if grade is Grade.DRAW:
        return f"a draw{_score(e)}"
    return f"a {grade.label} for {_winner_first(e, n)[0]}{_score(e)}"


def _reported(e: events.Reported, n: Names) -> str:
    verb = "changed the report to" if e["amended"] else "reported"
    grade, result = Grade(e["grade"]), _result(e, n)
    if grade.level and e["player"] == winner(e):
        result = f"a {grade.label} over {_winner_first(e, n)[1]}{_score(e)}"
    return f"{n.who(e)} {verb} {result}{',' * bool(e['score'])} at {e['hex']}."


def _decided(e: events.Decided, n: Names) -> str:
    grade = Grade(e["grade"])
    victor, loser = _winner_first(e, n)
    if e["forfeit"]:
        return f"{loser} forfeited the battle for {e['hex']} to {victor}."
    if grade is Grade.DRAW:
        return f"{victor} and {loser} fought to a draw{_score(e)}."
    if abs(grade.level) == 3:
        return f"{victor} crushed {loser} in a total slaughter{_score(e)}."
    return f"{victor} won a {grade.label} over {loser}{_score(e)}."


def _captured(e: events.Captured, n: Names) -> str:
    left = f", leaving {e['origin']} behind" if e["origin"] else ""
    return f"{n.sides(e)[0]} took {n.place(e['hex'])}{left}."


def _held(e: events.Held, n: Names) -> str:
    kept, left = f"{n.sides(e)[1]} kept {n.place(e['hex'])}.", e["needed"] - e["held"]
    if left < 1:
        return kept
    more = "One more defence gives" if left == 1 else f"{left} more defences give"
    return f"{kept} {more} them confirmed control."


def _claimed(e: events.Claimed, n: Names) -> str:
    if not e["hexes"]:
        return f"{n.who(e)} claimed no hex after the battle for {e['hex']}."
    if e["rule"] == "8.4":
        retreat = n.terms.little_waaagh.with_article
        return f"{n.who(e)} lost at {e['hex']}, but {retreat} claimed {listed(e['hexes'])}."
    return f"{n.who(e)} pressed on after the win at {e['hex']} and claimed {listed(e['hexes'])}."


def _boosted(e: events.Boosted, n: Names) -> str:
    if e["boost"] == BoostKind.ARTIFACT:
        deed = f"spent {n.artifact(e['number'])}"
    elif e["boost"] == BoostKind.LOAN:
        deed = f"brought a choice borrowed from {n.army(e['lender'])}"
    else:
        deed = n.terms.fill(BOOSTS[e["boost"]].deed, hex=e["given_up"])
    return f"{n.who(e)} {deed} in the battle for {e['hex']}."


def _mission_set(e: events.MissionSet, n: Names) -> str:
    if not e["mission"]:
        return f"{n.who(e)} called off the mission at {e['hex']}."
    mission = e["mission"].replace("-", " ").title()
    return f"{n.who(e)} chose the mission “{mission}” for the battle at {e['hex']}."


def _objective_play(e: events.PregameRoll, n: Names) -> str:
    outcome = "forced" if e["success"] else "failed to force"
    return f"{n.who(e)} rolled {roll(e['die'], e['bonus'])} and {outcome} objective play."


def _initiative(e: events.InitiativeRolled, n: Names) -> str:
    dice, (ours, theirs) = e["dice"], e["ratings"]
    attacker, defender = n.sides(e)
    pairs = zip(dice[::2], dice[1::2], strict=True)
    rolls = ", then ".join(f"{roll(a, ours)} against {roll(d, theirs)}" for a, d in pairs)
    return (
        f"{n.who(e)} won the roll for first turn at {e['hex']}: "
        f"{attacker} and {defender} rolled {rolls}."
    )


def _seize(e: events.PregameRoll, n: Names) -> str:
    outcome = "seized" if e["success"] else "failed to seize"
    return f"{n.who(e)} rolled {roll(e['die'], e['bonus'])} and {outcome} the initiative."


def _loan(e: events.LoanFacts, n: Names) -> str:
    return f"one {n.terms.role(e['choice'])} choice on {n.world(e)}"


def _banned(e: events.Banned, n: Names) -> str:
    return (
        f"After that defeat, {n.who(e)} may not attack {n.army(e['winner'])} on {n.world(e)} "
        f"in turn {e['turn']}."
    )


def _mission_rolled(e: events.MissionRolled, n: Names) -> str:
    name = e["name"].replace("-", " ")
    return f"The roll for “{name}” in the mission at {e['hex']} came up {listed(e['dice'])}."


def sentence(e: events.Event, n: Names) -> str | None:
    match e["kind"]:
        case "attack-declared":
            return _declared(e, n)
        case "boosted":
            return _boosted(e, n)
        case "mission-set":
            return _mission_set(e, n)
        case "size-agreed":
            size = f"{e['points']:,} points"
            return f"{n.who(e)} set the agreed size of the battle for {e['hex']} at {size}."
        case "objective-play-rolled":
            return _objective_play(e, n)
        case "initiative-rolled":
            return _initiative(e, n)
        case "first-chosen":
            return f"{n.who(e)} chose to go {'first' if e['first'] else 'second'} at {e['hex']}."
        case "seize-rolled":
            return _seize(e, n)
        case "mission-drawn":
            roll = f", on a roll of {e['die']}" if e["sides"] > 1 else ""
            sides = " against ".join(n.sides(e))
            return f"The mission for {sides} is “{e['name']}”{roll}."
        case "mission-rolled":
            return _mission_rolled(e, n)
        case "loan-offered":
            return f"{n.army(e['lender'])} offered {n.army(e['borrower'])} {_loan(e, n)}."
        case "loan-accepted":
            return f"{n.army(e['borrower'])} borrowed {_loan(e, n)} from {n.army(e['lender'])}."
        case "loan-declined":
            return f"{n.army(e['borrower'])} turned down {_loan(e, n)} from {n.army(e['lender'])}."
        case "loan-withdrawn":
            return (
                f"{n.army(e['lender'])} took back the offer to {n.army(e['borrower'])} "
                f"of {_loan(e, n)}."
            )
        case "reported":
            return _reported(e, n)
        case "report-repeated":
            return f"{n.who(e)} stood by their report of the {_battle(e, n)}."
        case "disputed":
            return f"{n.who(e)} disputed the report of the {_battle(e, n)}."
        case "decided":
            return _decided(e, n)
        case "postponed":
            return f"The {_battle(e, n)} was put off until turn {e['turn']}."
        case "voided":
            return f"The {_battle(e, n)} was declared void."
        case "captured":
            return _captured(e, n)
        case "held":
            return _held(e, n)
        case "banned":
            return _banned(e, n)
        case "claimed":
            return _claimed(e, n)
        case "result-amended":
            return f"The result of the {_battle(e, n)} was amended to {_result(e, n)}."
    return None
