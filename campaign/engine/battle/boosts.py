"""What a player adds to their own briefing before a result is reported (section 4)."""

from dataclasses import dataclass, replace

from campaign.engine.commands import PlayerCommand
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.artifacts import check_holds
from campaign.engine.ground.territory import check_own, check_unlocked, set_owner
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind, Boost, BoostKind, Stage
from campaign.engine.state.board import Bonus, Hex
from campaign.engine.state.factions import Role
from campaign.engine.state.game import Game, Loan, LoanStatus, Player

from .lifecycle import tell, unreported

MAX_POINTS = 100_000


def _add(game: Game, attack: Attack, boost: Boost) -> None:
    attack.boosts.append(boost)
    facts = {"number": boost.number, "lender": boost.lender, "given_up": boost.hex}
    tell(game, Happening.BOOSTED, attack, player=boost.player, boost=boost.kind, **facts)


@dataclass
class SpendArtifact(PlayerCommand):
    attack: int
    artifact: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.player)
        player = game.players[self.player]
        check_holds(player, self.artifact)
        player.artifacts.remove(self.artifact)
        bonus = game.artifacts[self.artifact].bonus
        _add(game, attack, Boost(self.player, BoostKind.ARTIFACT, bonus, self.artifact))


def usable_loans(game: Game, attack: Attack, player: int) -> list[Loan]:
    return [
        loan
        for loan in game.loans.values()
        if loan.status is LoanStatus.ACCEPTED and loan.borrower == player
        if loan.world == attack.world and loan.lender not in attack.sides
    ]


@dataclass
class UseLoan(PlayerCommand):
    attack: int
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.player)
        loan = game.loans.get(self.loan)
        if loan is None or loan not in usable_loans(game, attack, self.player):
            raise Refused(
                "4.6",
                "A borrowed choice is used once, on the world where it was lent, "
                "and never against its lender.",
            )
        loan.status = LoanStatus.USED
        bonus = Bonus(elites=1) if loan.choice is Role.ELITES else Bonus(support=1)
        _add(game, attack, Boost(self.player, BoostKind.LOAN, bonus, loan.number, loan.lender))


def may_use_barge(attack: Attack, player: Player) -> bool:
    lands = attack.kind is AttackKind.SPACEPORT and attack.attacker == player.number
    return lands and bool(player.abilities.battle_barge) and not player.barge_used


@dataclass
class UseBattleBarge(PlayerCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.player)
        player = game.players[self.player]
        if not may_use_barge(attack, player):
            raise Refused(
                "8.3", "A battle barge backs one of its own spaceport attacks an appraisal."
            )
        player.barge_used = True
        bonus = Bonus(percent=player.abilities.battle_barge)
        _add(game, attack, Boost(self.player, BoostKind.BATTLE_BARGE, bonus))


def hexes_to_give_up(game: Game, attack: Attack, player: Player) -> list[Hex]:
    if not player.abilities.greater_good or attack.attacker != player.number:
        return []
    held, locked = game.hexes_of(player.number), game.locked
    if len(held) == 1 or any(boost.kind is BoostKind.GREATER_GOOD for boost in attack.boosts):
        return []
    return [hex for hex in held if hex.id not in locked]


@dataclass
class GiveUpHex(PlayerCommand):
    attack: int
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.player)
        player, hex = game.players[self.player], game.hex(self.hex)
        check_own(game, self.player, hex, "8.6")
        check_unlocked(game, hex)
        if hex not in hexes_to_give_up(game, attack, player):
            raise Refused(
                "8.6",
                "Only an attacker with the greater good gives up a hex: "
                "once a battle, and never the last.",
            )
        set_owner(hex, None)
        bonus = Bonus(percent=player.abilities.greater_good)
        _add(game, attack, Boost(self.player, BoostKind.GREATER_GOOD, bonus, hex=hex.id))


@dataclass
class SetCap(PlayerCommand):
    """The largest army that the player can field (4.1). It reaches battles not yet reported."""

    cap: int | None

    def apply(self, game: Game, dice: Dice) -> None:
        player = game.player(self.player)
        if self.cap is not None and not 1 <= self.cap <= MAX_POINTS:
            raise Refused("4.1", f"The largest army is from 1 to {MAX_POINTS:,} points.")
        player.cap = self.cap
        for attack in game.attacks.values():
            if attack.stage is Stage.DECLARED and attack.attacker == self.player:
                attack.attacker_tiles = replace(attack.attacker_tiles, cap=self.cap)
            elif attack.stage is Stage.DECLARED and attack.defender == self.player:
                attack.defender_tiles = replace(attack.defender_tiles, cap=self.cap)
        game.emit(Happening.CAP_SET, player=self.player, cap=self.cap)
