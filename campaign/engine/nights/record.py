"""What has been played so far, as the pairing and the limits of a turn need it."""

from collections import Counter
from collections.abc import Iterable

from campaign.engine.state.army import Army
from campaign.engine.state.attack import FROM_APPRAISALS, Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.nights import Meeting

Battle = Attack | Meeting


def battles(game: Game) -> list[Battle]:
    """Every battle that is open or resolved."""
    earlier = [meeting for meeting in game.meetings if meeting.number not in game.past_attacks]
    at_hand = [attack for attack in game.past_attacks.values() if attack.stage is not Stage.VOID]
    return [*earlier, *at_hand, *game.attacks.values()]


def of_this_turn(game: Game) -> list[Battle]:
    turn = game.turn_for_games
    return [battle for battle in battles(game) if battle.due_turn == turn]


def is_paired(game: Game) -> bool:
    """Whether anyone has a table or a bye in this turn."""
    has_bye = any(bye.turn == game.turn_for_games for bye in game.byes)
    return has_bye or any(battle.table for battle in of_this_turn(game))


def attacks_by_army(game: Game) -> Counter[int]:
    """How often each army has attacked in a turn. What it does in appraisals does not count."""
    kinds = AttackKind.TURN, AttackKind.RAID
    return Counter(battle.attacker for battle in battles(game) if battle.kind in kinds)


def _map_games(battles: Iterable[Battle]) -> Counter[int]:
    """Each person's games for their own army, friendlies aside."""
    return Counter(
        person
        for battle in battles
        if battle.kind != AttackKind.FRIENDLY
        for person in battle.attackers + ([] if battle.stand_in else battle.defenders)
    )


def with_a_map_game(game: Game) -> set[int]:
    """The people who have played for the map in this turn, or have a table to do so."""
    return set(_map_games(each for each in of_this_turn(game) if not _only_declared(each)))


def out_of_map_games(game: Game) -> set[int]:
    """The people whose further games in this turn are friendlies (rule 12.6)."""
    counted = _map_games(
        battle
        for battle in of_this_turn(game)
        if not (battle.kind in FROM_APPRAISALS and _only_declared(battle))
    )
    return {person for person, games in counted.items() if games >= game.settings.map_games}


def armies_present(game: Game) -> set[int]:
    """The armies that have a game or a bye of their own in this turn."""
    present = {bye.army for bye in game.byes if bye.turn == game.turn_for_games}
    for battle in of_this_turn(game):
        if not _only_declared(battle):
            present |= {battle.attacker} | (set() if battle.stand_in else {battle.defender})
    return present


def _only_declared(battle: Battle) -> bool:
    """An appraisal can start a battle against an army whose players never come."""
    return isinstance(battle, Attack) and battle.stage is Stage.DECLARED and not battle.table


def is_absent(game: Game, army: Army) -> bool:
    """Whether a stand-in may play the army's defence (rule 12.8)."""
    nights = game.settings.absent_after
    if not game.by_nights_now or nights is None or army.idle_turns < nights:
        return False
    return army.number not in armies_present(game)
