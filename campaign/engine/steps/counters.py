"""Placing fortifications and warp storms (7.2, 8.1, 8.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.abilities.on_map import Fortification, WarpStorm
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_enemy, check_own
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.uses import Uses
from campaign.engine.words import plural

from .step import Step


class CounterDecision(MapDecision):
    """At most one counter goes on each world."""

    declinable = True
    free = True

    def kept_with(self, game: Game, picked: Sequence[Hex], hex: Hex) -> list[Hex]:
        return [other for other in picked if other.world != hex.world]

    def _check_one_a_world(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        for other in picked:
            if other.world == hex.world:
                world = game.board.worlds[hex.world].name
                raise Refused(
                    "one-per-world",
                    f"You may pick only one hex on {world}, and you have picked {other.id}.",
                    self.rule,
                )


class FortifyDecision(CounterDecision):
    kind = "fortify"
    label = "place fortifications"
    rule = "8.1"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        done = {hex.world for hex in picked}
        return [hex for hex in game.hexes_of(self.army) if hex.world not in done]

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        check_own(game, self.army, hex, "8.1")
        self._check_one_a_world(game, picked, hex)

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return Fortify(self.army, ids)

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        army = game.armies[self.army]
        count = len(picked)
        return Prompt(
            "Fortify one of your hexes on each world",
            f"Each gives you +{army.faction.ability_numbers[Fortification.key]}% there in defence, "
            "until the next appraisal.",
            f"Fortify {plural(count, 'hex')}" if count else "Fortify",
            bool(count),
            "Decline",
            "You may fortify on another world too." if legal else "",
        )


class StormDecision(CounterDecision):
    kind = "storm"
    label = "place warp storms"
    rule = "8.2"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        done = {hex.world for hex in picked}
        return [
            hex
            for world in game.board.worlds.values()
            if world.kind.counts_as_planet and world.code not in done
            for hex in world.hexes
            if hex.owner is not None and hex.owner != self.army and not hex.storm
        ]

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        world = game.board.worlds[hex.world]
        if not world.kind.counts_as_planet:
            raise Refused(
                "not-a-planet",
                game.terms.reword("Warp storms fall only on planets, ")
                + f"and {world.name} is a {world.kind}.",
                "8.2",
            )
        check_enemy(game, self.army, hex, "8.2")
        if hex.storm:
            raise Refused(
                "hex-under-storm",
                f"{hex.id} is under {game.terms.storm.with_article} already.",
                "8.2",
            )
        self._check_one_a_world(game, picked, hex)

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return PlaceStorms(self.army, ids)

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        count, terms = len(picked), game.terms
        return Prompt(
            terms.reword("Place a warp storm on each planet"),
            "Pick enemy hexes. Until the next appraisal, they give their owner nothing "
            "and count for no objective.",
            f"Place {terms.storm.counted(count) if count else terms.storm.plural}",
            bool(count),
            "Decline",
            terms.reword("You may place a warp storm on another planet too.") if legal else "",
        )


class CountersStep(Step):
    phase = "counters"
    title = "Counters"
    decisions = (FortifyDecision, StormDecision)

    def is_on(self, game: Game) -> bool:
        return game.settings.use_counters

    def is_shown(self, uses: Uses) -> bool:
        return uses.counters

    def begin(self, game: Game, dice: Dice) -> None:
        for army in game.order:
            army.part.may_fortify = bool(Fortification.among(army.abilities))
            army.part.may_storm = bool(WarpStorm.among(army.abilities))
        super().begin(game, dice)

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        army.part.may_fortify &= bool(
            Fortification.among(army.abilities) and FortifyDecision(army.number).legal(game, [])
        )
        army.part.may_storm &= bool(
            WarpStorm.among(army.abilities) and StormDecision(army.number).legal(game, [])
        )
        return self.may_act(game, army)

    def owed(self, game: Game, army: Army) -> type[MapDecision]:
        return FortifyDecision if army.part.may_fortify else StormDecision

    def may_act(self, game: Game, army: Army) -> bool:
        return army.part.may_fortify or army.part.may_storm


@dataclass
class Fortify(Answer):
    answers = FortifyDecision

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        for hex in FortifyDecision(self.army).checked(game, self.hexes):
            hex.fortified = True
        army.part.may_fortify = False
        game.emit({"kind": "fortified", "player": self.army, "hexes": list(self.hexes)})


@dataclass
class PlaceStorms(Answer):
    answers = StormDecision

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        for hex in StormDecision(self.army).checked(game, self.hexes):
            hex.storm = True
        army.part.may_storm = False
        game.emit({"kind": "storms-placed", "player": self.army, "hexes": list(self.hexes)})
