"""Sentences for club nights: tables, byes, challenges and counter-attacks."""

from campaign.engine import events

from .names import Names


def _game(e: events.NightFacts, n: Names) -> str:
    attackers = n.side(e["attacker"], e["attackers"])
    defenders = n.side(e["defender"], e["defenders"], e["stand_in"])
    return f"{attackers} against {defenders}, {n.stake(e['battle'], e['hex'])}."


def _arranged(e: events.BattleArranged, n: Names) -> str:
    start = {
        "pairing": f"Table {e['table']}",
        "challenge": "A challenge was accepted",
        "played": "A game was played",
    }
    return f"{start[e['by']]}: {_game(e, n)}"


def _challenge(e: events.ChallengeEvent, n: Names) -> str:
    attackers = n.side(e["attacker"], e["attackers"])
    defenders = n.persons(e["defenders"]) or n.army(e["defender"])
    if e["kind"] == "challenged":
        return f"{attackers} challenged {defenders} to a game."
    if e["kind"] == "challenge-declined":
        return f"{defenders} turned down a challenge from {attackers}."
    return f"{attackers} took back the challenge to {defenders}."


def _counter_attacked(e: events.CounterAttacked, n: Names) -> str:
    won = f"After defending {e['hex']}, {n.who(e)}"
    if not e["hexes"]:
        return f"{won} made no counter-attack."
    if e["occupied"]:
        taken = f"{n.place(e['hexes'][0])} from {n.army(e['attacker'])}"
        return f"{won} counter-attacked and took {taken}."
    return f"{won} pressed on and claimed {n.place(e['hexes'][0])}."


def _bye_picked(e: events.ByeHex, n: Names) -> str:
    if not e["hex"]:
        return f"{n.who(e)} turned down the free hex that comes with a bye."
    return f"{n.who(e)} will claim {n.place(e['hex'])} for their bye when the turn closes."


def sentence(e: events.Event, n: Names) -> str | None:
    match e["kind"]:
        case "battle-arranged":
            return _arranged(e, n)
        case "table-given":
            return f"Table {e['table']}, for a battle that was waiting: {_game(e, n)}"
        case "table-joined":
            return f"{n.persons([e['person']])} joined table {e['table']}: {_game(e, n)}"
        case "target-changed":
            return f"The battle at {e['origin']} got a new target: {_game(e, n)}"
        case "attack-offered":
            return f"{n.sides(e)[0]} offered to let {n.sides(e)[1]} attack instead."
        case "players-named":
            return f"{n.persons(e['people'])} will play for {n.who(e)} at {e['hex']}."
        case "players-swapped":
            return f"{n.persons(e['people'])} changed places."
        case "no-show":
            return f"{n.persons([e['person']])} of {n.who(e)} could not come after all."
        case "bye-given":
            return f"{n.persons([e['person']])} of {n.who(e)} had no opponent, and got a bye."
        case "bye-picked":
            return _bye_picked(e, n)
        case "bye-claimed":
            bye = f"because {n.persons([e['person']])} had no opponent"
            return f"{n.who(e)} claimed {n.place(e['hex'])}, {bye}."
        case "challenged" | "challenge-declined" | "challenge-withdrawn":
            return _challenge(e, n)
        case "counter-attacked":
            return _counter_attacked(e, n)
        case "dispute-carried":
            return (
                f"The result at {e['hex']} was still disputed, and was left for the GM to settle."
            )
        case "turn-closed":
            return f"Turn {e['turn']} closed."
    return None
