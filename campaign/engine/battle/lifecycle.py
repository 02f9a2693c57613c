"""Opening and closing battles, of all three kinds."""

from campaign.engine.ground.lines import best_line
from campaign.engine.refused import Refused
from campaign.engine.state.attack import UNDECIDED, Attack, AttackKind, BoostKind, Stage
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game
from campaign.engine.state.loan import LoanStatus

from .tiles import count_tiles


def draft(
    game: Game,
    attacker: int,
    hex: Hex,
    origin: Hex | None = None,
    aim: Aim | None = None,
    defender: int | None = None,
) -> Attack:
    """The attack as it would be declared now, for a preview or for `declare`."""
    defender = defender or hex.owner
    assert defender
    line: list[Hex] = []
    which = "attack"
    if origin:
        kind = AttackKind.SPACEPORT
        place = f"appraisal {game.appraisal}, move {game.armies[attacker].part.moves}"
    elif aim:
        kind = AttackKind.FAILSTATE
        place = f"appraisal {game.appraisal}, failstate {aim}"
    else:
        kind, line = AttackKind.TURN, best_line(attacker, hex)
        place = f"turn {game.turn}"
        if earlier := game.armies[attacker].attacks_made:
            which = f"attack {earlier + 1}"
    sized_by, points = game.settings.size_in(game.turn_for_games, hex.points)
    return Attack(
        number=game.last_attack + 1,
        kind=kind,
        attacker=attacker,
        defender=defender,
        hex=hex.id,
        points=points,
        sized_by=sized_by,
        turn=game.turn,
        due_turn=game.turn_for_games,
        place=f"{place}, {which} of player {attacker}",
        attacker_tiles=count_tiles(game, attacker, origin or hex),
        defender_tiles=count_tiles(game, defender, hex),
        line=[step.id for step in line],
        origin=origin.id if origin else "",
        aim=aim,
        attackers=sole_player(game, attacker),
        defenders=sole_player(game, defender),
    )


def sole_player(game: Game, army: int) -> list[int]:
    """A team of several chooses who plays (14.3)."""
    team = game.team(army)
    return team if len(team) == 1 else []


def declare(game: Game, attack: Attack) -> None:
    game.last_attack = attack.number
    game.attacks[attack.number] = attack
    game.emit(
        {"kind": "attack-declared", **attack.facts, "origin": attack.origin, "aim": attack.aim}
    )


def undecided(game: Game, number: int, army: int | None = None) -> Attack:
    """The battle, if no result stands yet and the army, if named, is in it."""
    attack = game.attacks.get(number)
    if attack is None or attack.stage not in UNDECIDED:
        raise Refused("battle-over", "That battle is already over.", "5")
    if army is not None and army not in attack.sides:
        raise Refused("not-in-battle", f"{game.army(army).name} is not in that battle.", "5")
    return attack


def unreported(game: Game, number: int, army: int) -> Attack:
    attack = undecided(game, number, army)
    if attack.stage is not Stage.DECLARED:
        raise Refused(
            "briefing-closed",
            "A result has been reported, so it is too late to change the briefing.",
            "4",
        )
    if attack.between_team_mates:
        raise Refused(
            "between-team-mates",
            "A game between team-mates has no rolls on the site, and nothing can be added to it.",
            "12.6",
        )
    return attack


def boostable(game: Game, number: int, army: int) -> Attack:
    attack = unreported(game, number, army)
    if attack.kind is AttackKind.FRIENDLY:
        raise Refused(
            "friendly",
            "A friendly does not change the map, so you cannot spend anything on it.",
            "12.6",
        )
    return attack


def close(game: Game, attack: Attack, stage: Stage) -> None:
    attack.stage = stage
    game.past_attacks[attack.number] = game.attacks.pop(attack.number)


def void(game: Game, attack: Attack) -> None:
    """Close the battle with no result (rule 5.5)."""
    give_back(game, attack)
    close(game, attack, Stage.VOID)
    game.emit({"kind": "voided", **attack.facts})


def break_up(game: Game, attack: Attack) -> None:
    """Clear the battle's table. One from an earlier turn stays open, to be played another day."""
    if attack.turn < game.turn:
        attack.table = 0
    else:
        void(game, attack)


def give_back(game: Game, attack: Attack) -> None:
    for boost in attack.boosts:
        if boost.kind is BoostKind.ARTIFACT and boost.number in game.artifacts:
            game.armies[boost.player].artifacts.append(boost.number)
        elif boost.kind is BoostKind.LOAN and boost.number in game.loans:
            game.loans[boost.number].status = LoanStatus.ACCEPTED
    if attack.turn != game.turn:
        return  # the limits below are of one turn, or of the appraisal that follows it
    if attack.kind is AttackKind.TURN and game.armies[attack.defender].attacked:
        game.armies[attack.defender].attacked -= 1
    attacker = game.armies[attack.attacker]
    if attack.origin:
        attacker.part.confirmed_attacked = [
            id for id in attacker.part.confirmed_attacked if id != attack.hex
        ]
    for ability in attacker.abilities:
        ability.give_back(attack, attacker)
