"""A club that plays its own campaign to the end, by the real commands and at any pace."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from campaign.engine import Decision, Game, MapDecision, Refused
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.reports import Report, ReportDecision, Settle
from campaign.engine.commands import Command
from campaign.engine.nights import byes, closing, record
from campaign.engine.nights.challenges import AcceptChallenge, Challenge, ChallengeDecision
from campaign.engine.nights.games import night_is_open
from campaign.engine.nights.pairing import Pair, at_tables
from campaign.engine.owed import each_pending
from campaign.engine.sheets.following import follow, unasked
from campaign.engine.sheets.step import CloseSheets, collecting
from campaign.engine.sheets.suggestions import suggested
from campaign.engine.sheets.wishes import Sheet

from .club import USUAL_ATTENDANCE


@dataclass(frozen=True)
class Turnout:
    """The chance that a player comes on a night."""

    usual: float = USUAL_ATTENDANCE
    by_person: Mapping[int, float] = field(default_factory=dict)  # for those who differ


@dataclass
class SelfPlay:
    game: Game
    perform: Callable[[Command], None]
    rng: Random
    turnout: Turnout
    sheets: dict[int, Sheet | None] = field(default_factory=dict)

    def play_on(self) -> bool:
        """Play a night, hand in the sheets or answer a decision. False if nothing is left."""
        game = self.game
        if night_is_open(game):
            self._play_night()
        elif collecting(game):
            self.sheets = {army.number: suggested(game, army, self.rng) for army in game.order}
            self.perform(CloseSheets())
        elif first := next(each_pending(game), None):
            self.perform(self._answer(first))
        else:
            return False
        return True

    def _answer(self, first: Decision) -> Command:
        game = self.game
        if unasked(game, first) and isinstance(first, MapDecision):
            followed = follow(game, first, self.sheets.get(first.army), self.rng)
            self.sheets[first.army] = followed.rest
            return followed.command
        for decision in each_pending(game) if game.closing else ():
            if command := closing.answer(game, decision):
                return command
        return self._self_play(first)

    def _self_play(self, decision: Decision) -> Command:
        """Autopilots never dispute, so each result is settled at once, as by the GM."""
        command = self_play(self.game, decision, self.rng)
        return Settle(command.attack, command.result) if isinstance(command, Report) else command

    def _play_night(self) -> None:
        game, turnout = self.game, self.turnout
        if not at_tables(game):  # or the real club has been paired already
            chances = {n: turnout.by_person.get(n, turnout.usual) for n in game.people}
            coming = [n for n, chance in chances.items() if self.rng.random() < chance]
            with suppress(Refused):  # nobody came
                self.perform(Pair(coming))
        tonight = {number for number, attack in game.attacks.items() if attack.table}
        tonight |= self._attack_the_absent()
        while owed := self._next_tonight(tonight):
            self.perform(self._self_play(owed))
        if night_is_open(game):
            self.perform(closing.CloseTurn())

    def _next_tonight(self, tonight: set[int]) -> Decision | None:
        owed = (each for each in each_pending(self.game) if self._is_answered(each, tonight))
        return next(owed, None)

    def _is_answered(self, decision: Decision, tonight: set[int]) -> bool:
        if isinstance(decision, ReportDecision):
            return decision.attack in tonight
        return not isinstance(decision, ChallengeDecision)

    def _attack_the_absent(self) -> set[int]:
        """A player with a bye would sooner have a game, if someone will stand in (12.8)."""
        game, battles = self.game, set()
        for bye in byes.tonight(game):
            absent = [army.number for army in game.order if record.is_absent(game, army)]
            others = [
                n
                for n in sorted(at_tables(game) & set(game.people))
                if game.people[n].army != bye.army
            ]
            if absent and others:
                stand_in, defender = game.people[self.rng.choice(others)], self.rng.choice(absent)
                with suppress(Refused):  # the real player has made such a challenge already
                    self.perform(Challenge(bye.army, [bye.person], [stand_in.number], defender))
                    self.perform(AcceptChallenge(stand_in.army, game.challenges[-1].number))
                    battles.add(game.last_attack)
        return battles
