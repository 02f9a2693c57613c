"""The words for what a club night asks of a player: a table, a challenge, a result or a hex."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.claims import ClaimDecision
from campaign.engine.battle.counter_attacks import CounterAttackDecision
from campaign.engine.battle.reports import ConfirmDecision, ReportDecision
from campaign.engine.nights.byes import ByeDecision
from campaign.engine.nights.challenges import ChallengeDecision
from campaign.engine.state.attack import Attack
from campaign.engine.state.settings import GameSize
from campaign.engine.words import listed, plural
from campaign.journal import store
from campaign.journal.waits import Wait
from campaign.models import Matter, Member, Notice, Topic
from campaign.notices.chat_markup import called, link, moment, named
from campaign.notices.discord import escape
from campaign.notices.message import Letter, Message

from . import words
from .schedule import Schedule


@dataclass(frozen=True)
class Ask:
    subject: str
    text: str
    line: str  # for the channel, in its markup
    task: str  # completes "before the turn closes, …"
    otherwise: str  # completes "if you do nothing, …"


class _Telling:
    """One wait, as it concerns one reader. The reader may be a GM who is not playing."""

    def __init__(self, wait: Wait, notice: Notice) -> None:
        self.wait, self.people, self.by = wait, wait.everyone, notice.caused_by
        self.reader = next((p for p in wait.people if p.user_id == notice.user_id), None)
        self.game = store.load(wait.campaign)
        self.who = named(wait.players, self.by)

    @property
    def battle(self) -> Attack:
        return self.game.attacks[self.wait.row.attack or 0]

    def names(self, army: int, numbers: list[int]) -> str:
        return self.people.names(numbers) or self.wait.by_number[army].name

    def side(self, army: int, numbers: list[int]) -> str:
        names, name = self.people.names(numbers), self.wait.by_number[army].name
        return f"{names} ({name})" if names else name

    def opponents(self, army: int | None) -> str:
        battle = self.battle
        attacks = army == battle.attacker
        if self.reader and self.reader.number in battle.players:
            attacks = self.reader.number in battle.attackers
        if attacks:
            return self.names(battle.defender, battle.defenders)
        return self.names(battle.attacker, battle.attackers)

    def table(self) -> Ask:
        battle, wait = self.battle, self.wait
        sides = (battle.attacker, battle.attackers), (battle.defender, battle.defenders)
        attackers, defenders = (self.side(*side) for side in sides)
        players: list[Member] = [each for team in wait.players.values() for each in team]
        title = f"Table {battle.table}" if battle.table else f"Battle {battle.number}"
        subject = f"{title}: {attackers} against {defenders}"
        task = f"report the result of battle {battle.number}"
        if self.reader in players:
            theirs = next(army for army, team in wait.players.items() if self.reader in team)
            opponents = self.opponents(theirs.number)
            where = f"at table {battle.table}" if battle.table else f"in battle {battle.number}"
            subject, task = f"You play {opponents} {where}", f"report your game with {opponents}"
        night = Schedule(wait.campaign).night(self.game.turn)
        start = f"{title} at {words.named(night)}" if battle.table else title
        text = (
            f"{start}: {attackers} will attack {defenders}.\n\nThe game is {battle.played_for}. "
            f"{self._size()}\n\nRead the briefing and report the result on the battle’s page."
        )
        one, other = (
            called(self.people.playing(numbers), self.by) or escape(self.side(army, numbers))
            for army, numbers in sides
        )
        line = f"{title}: {one} against {other}, {escape(battle.played_for)}"
        return Ask(subject, text, line, task, "the battle is void")

    def _size(self) -> str:
        battle, sizes = self.battle, briefing(self.game, self.battle)
        if self.game.settings.game_size == GameSize.AGREED != battle.sized_by:
            return f"Agree on its size, or play at {sizes.base:,} points before bonuses."
        attacker, defender = sizes.attacker.points, sizes.defender.points
        if attacker == defender:
            return f"Each side has {attacker:,} points."
        return f"The attacking side has {attacker:,} points, and the defending side {defender:,}."

    def result(self) -> Ask:
        battle, result = self.battle, self.battle.result
        assert result
        sides = [
            self.names(battle.attacker, battle.attackers),
            self.names(battle.defender, battle.defenders),
        ]
        grade, opponents = result.grade, self.opponents(self.wait.row.army_number)
        outcome = f"a {grade.label} for {sides[grade.level < 0]}" if grade.level else "a draw"
        if result.score:
            outcome += f", {max(result.score)}–{min(result.score)}"
        task = f"accept or dispute the result of your game with {opponents}"
        return Ask(
            f"Accept the result of your game with {opponents}",
            f"Battle {battle.number}, {battle.played_for}, was reported as {outcome}. Accept that "
            "result, or dispute it if it is wrong.",
            f"Waiting on {self.who} to accept the result of battle {battle.number}",
            task,
            "the reported result counts as accepted",
        )

    def claim(self) -> Ask:
        battle = self.battle
        hexes, opponents = plural(battle.claims, "hex"), self.opponents(self.wait.row.army_number)
        return Ask(
            f"Claim {hexes} after your game with {opponents}",
            f"Battle {battle.number} has earned {self.wait.who} "
            f"{plural(battle.claims, 'unoccupied hex')}. Make your pick on the map.",
            f"Waiting on {self.who} to claim {hexes} after battle {battle.number}",
            f"claim {hexes}",
            "the autopilot picks for you",
        )

    def counter_attack(self) -> Ask:
        battle = self.battle
        return Ask(
            f"You beat off {self.opponents(battle.defender)}, so pick a hex to take",
            f"{self.wait.who} won the defence of {battle.hex}, and may counter-attack. That takes "
            "one hex on the same world, with no further game. Make your pick on the map.",
            f"Waiting on {self.who} to pick a hex to counter-attack after battle {battle.number}",
            "pick the hex for your counter-attack",
            "the autopilot picks for you",
        )

    def bye(self) -> Ask:
        names = listed(each.name for each in self.people.with_bye(self.wait.row.army_number))
        night = Schedule(self.wait.campaign).night(self.game.turn)
        return Ask(
            "You have a bye, so pick a hex to claim",
            f"No opponent or no table was left for {names} at {words.named(night)}. Instead, "
            f"{self.wait.who} will claim an unoccupied hex when the turn closes. A game that comes "
            "up before then takes the place of the bye.",
            f"A bye for {self.who}, who may pick a hex to claim",
            "pick the hex for your bye",
            "the autopilot picks for you",
        )

    def challenge(self) -> Ask:
        offer = next(c for c in self.game.challenges if str(c.number) == self.wait.row.serial)
        attackers = self.side(offer.attacker, list(offer.attackers))
        defenders = self.side(offer.defender, list(offer.defenders))
        names = self.names(offer.attacker, list(offer.attackers))
        return Ask(
            f"A challenge from {names}",
            f"{attackers} would like to attack {defenders} at {offer.hex}. If you accept, you can "
            "play the game on any day until the turn closes.",
            f"A challenge for {self.who} from {escape(attackers)}",
            f"answer the challenge from {names}",
            "the challenge is dropped",
        )


_ASKS: dict[str, Callable[[_Telling], Ask]] = {
    ReportDecision.kind: _Telling.table,
    ConfirmDecision.kind: _Telling.result,
    ClaimDecision.kind: _Telling.claim,
    CounterAttackDecision.kind: _Telling.counter_attack,
    ByeDecision.kind: _Telling.bye,
    ChallengeDecision.kind: _Telling.challenge,
}


def has_words_for(wait: Wait) -> bool:
    return wait.campaign.by_nights_now and wait.row.kind in _ASKS


def message(wait: Wait, notice: Notice) -> Message:
    ask, closes = _ASKS[wait.row.kind](_Telling(wait, notice)), wait.row.deadline
    subject, text, line = ask.subject, ask.text, ask.line
    topic = Topic.MOVES if wait.decision.on_map else Topic.BATTLES
    if closes and notice.matter == Matter.DEADLINE:
        topic, subject = Topic.DEADLINES, f"Before the turn closes, {ask.task}"
        line = f"Closing on {moment(closes)}. {line}"
    if closes:
        text += f"\n\nIf you do nothing before the turn closes, {ask.otherwise}."
    letter = Letter(wait.people, topic, subject, text, wait.path, ("The turn closes on", closes))
    return Message(letter, [f"{line}: {link(wait.path)}"])
