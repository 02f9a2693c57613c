"""A turn: each player attacks or passes (section 3)."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.engine import away
from campaign.engine.battle import lifecycle
from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.lines import best_line, depth, in_reach
from campaign.engine.ground.territory import check_enemy, check_unlocked
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase, Player
from campaign.engine.words import plural


def begin(game: Game) -> None:
    game.turn += 1
    game.start_step(Phase.TURN, game.order)
    game.emit(Happening.TURN_BEGAN, turn=game.turn)
    for player in game.order:
        player.attacked = 0
        player.bans = [ban for ban in player.bans if ban.turn >= game.turn]
        away.begin_turn(game, player)


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if away.is_away(game, player):
        why = "away"
    elif next(targets(game, player), None) is None:
        reachable = any(in_reach(game, player, world) for world in game.board.worlds)
        why = "all-protected" if reachable else "no-target"
    else:
        return True
    game.emit(Happening.PASSED, player=player.number, why=why)
    return False


def targets(game: Game, player: Player) -> Iterator[Hex]:
    """Every hex that the player may attack now, in map order."""
    locked = game.locked
    for world in game.board.worlds.values():
        reach = in_reach(game, player, world.code)
        if not reach:
            continue
        open_to_attack = {
            owner
            for owner in {hex.owner for hex in reach}
            if owner and not _protection(game, player, game.players[owner], world.code)
        }
        for hex in world.hexes:
            fair = hex in reach and hex.owner in open_to_attack
            if fair and hex.id not in locked and not game.confirmed(hex):
                yield hex


def check(game: Game, player: Player, hex: Hex) -> None:
    defender = game.players[check_enemy(game, player.number, hex, "3.2")]
    check_unlocked(game, hex)
    if game.confirmed(hex):
        raise Refused("3.5", f"{hex.id} is confirmed, so it can be attacked only in an appraisal.")
    if refusal := _protection(game, player, defender, hex.world):
        raise refusal
    _check_line(game, player, defender, hex)


def _protection(game: Game, player: Player, defender: Player, world: str) -> Refused | None:
    for ban in player.bans:
        if (ban.winner, ban.world, ban.turn) == (defender.number, world, game.turn):
            where = f"{defender.name} on {game.board.worlds[world].name}"
            return Refused("5.3", f"After that slaughter you may not attack {where} this turn.")
    if away.is_away(game, defender):
        return Refused("3.7", f"{defender.name} is away, and cannot be attacked this turn.")
    limit = game.settings.attacked_limit
    if limit is not None and defender.attacked >= limit:
        times = plural(defender.attacked, "time")
        return Refused("3.7", f"{defender.name} has been attacked {times} this turn: the limit.")
    return None


def _check_line(game: Game, player: Player, defender: Player, hex: Hex) -> None:
    held = game.hexes_of(player.number, hex.world)
    if not held:
        world = game.board.worlds[hex.world].name
        raise Refused("3.2", f"{player.name} holds no hex on {world} for a line to start from.")
    line = best_line(player.number, hex)
    if not line:
        raise Refused("3.2", f"Other players' hexes or gaps block every line to {hex.id}.")
    crossed = sum(step.owner == defender.number for step in line[:-1])
    allowed = depth(player, held)
    if crossed > allowed:
        raise Refused(
            "3.3" if allowed else "3.2",
            f"Every line to {hex.id} crosses at least {plural(crossed, 'hex')} of {defender.name}, "
            f"and you may cross {allowed or 'none without a sensor array'}.",
        )


@dataclass
class DeclareAttack(PlayerCommand):
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.ATTACK)
        hex = game.hex(self.hex)
        check(game, player, hex)
        attack = lifecycle.draft(game, self.player, hex)
        game.players[attack.defender].attacked += 1
        lifecycle.declare(game, attack)
        game.next_player()


@dataclass
class Pass(PlayerCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        owing(game, self.player, Owed.ATTACK)
        game.emit(Happening.PASSED, player=self.player, why="chose")
        game.next_player()
