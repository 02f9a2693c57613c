"""A game by club nights on a small board. See `table.py` for how boards are drawn."""

from campaign import engine
from campaign.engine.battle.reports import Confirm, Settle
from campaign.engine.nights import closing
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.games import RecordGame
from campaign.engine.nights.pairing import Pair
from campaign.engine.state.army import Status
from campaign.engine.state.game import PaceName
from campaign.engine.state.nights import Person
from campaign.engine.state.result import Result
from campaign.engine.steps.night import NightStep
from tests.engine.table import Table


class Night(Table):
    """The first night. Person 23 is the third player of army 2. `teams` gives each army's size."""

    def __init__(self, drawing, teams=(1, 1), **settings):
        settings = {"by_nights": True, "appraisal_every": 50, "last_turn": None} | settings
        super().__init__(drawing, to_start=len(teams), **settings)
        self.game.pace = PaceName.NIGHTS
        for army, size in zip(self.game.armies.values(), teams, strict=True):
            army.status, army.position = Status.PLAYING, army.number
            for number in range(10 * army.number + 1, 10 * army.number + size + 1):
                self.game.people[number] = Person(number, f"Player {number}", army.number)
        NightStep().begin(self.game, self.dice)

    @property
    def battle(self):
        return (self.game.attacks | self.game.past_attacks)[self.game.last_attack]

    def pair(self, *coming, tables=None):
        self.do(Pair(coming or list(self.game.people), tables))
        return self.tables

    @property
    def tables(self):
        """Who is at each open table, as sorted tuples."""
        seated = [attack for attack in self.game.attacks.values() if attack.table]
        return sorted(tuple(sorted(attack.players)) for attack in seated)

    @property
    def byes(self):
        return [bye.person for bye in self.game.byes if bye.turn == self.game.turn]

    def record(self, attacker, defender, hex="", score=(1, 1), *, defending=None, **result):
        """The attacking person reports a game. `defending` is the army, for a stand-in."""
        army, enemy = attacker // 10, defending or defender // 10
        result = Result(score=score, **result)
        self.do(RecordGame(army, army, enemy, [attacker], [defender], hex, result))
        return self.battle

    def play(self, *args, **more):
        """The same, accepted."""
        battle = self.record(*args, **more)
        if not battle.between_team_mates:
            self.do(Confirm(battle.defender, battle.number))
        return battle

    def draw_all(self):
        for number in list(self.game.attacks):
            self.do(Settle(number, Result(score=(1, 1))))

    def close(self):
        self.do(CloseTurn())
        while self.game.closing:
            answers = (closing.answer(self.game, each) for each in engine.pending(self.game))
            self.do(next(filter(None, answers)))
