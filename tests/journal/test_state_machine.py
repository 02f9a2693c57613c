"""Whatever players and GMs do through the journal, the history adds up and play can go on.

For a longer search: `EXAMPLES=200 SEED=7 .venv/bin/pytest tests/journal/test_state_machine.py`
"""

import os
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from battles.reports.amendment_history import past_of
from campaign import engine, journal
from campaign.chronicle import sentences
from campaign.data.colours import COLOURS
from campaign.data.factions import FACTIONS
from campaign.data.presets import SHORT
from campaign.engine import Phase, Refused, corrections
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.away import SetAway
from campaign.engine.battle import reports
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.proposals import propose
from campaign.engine.dice import SeededDice
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.games import night_is_open
from campaign.engine.nights.pairing import Pair
from campaign.engine.sheets.following import unasked
from campaign.engine.sheets.step import CloseSheets, collecting
from campaign.engine.sheets.suggestions import suggested
from campaign.engine.sheets.wishes import Sheet, WishedMove
from campaign.engine.state.attack import Stage
from campaign.engine.state.factions import Aim
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.start import Withdraw
from campaign.journal import handing_in, history, store
from campaign.sheets.outcome import outcomes
from tests.cast import make_club
from tests.engine import club_life
from tests.engine.test_whole_campaigns import at_random

RULES = st.fixed_dictionaries(
    {
        "appraisal_every": st.integers(1, 2),
        "confirmed_at": st.integers(1, 3),
        "starting_hexes": st.sampled_from([5, 1, 14]),
        "one_battle_at_a_time": st.booleans(),
        "defender_claims": st.booleans(),
        "elimination": st.booleans(),
        "by_nights": st.booleans(),
        "order_sheets": st.booleans(),
        "counter_attack": st.booleans(),
        "absent_after": st.just(1),
        "team_size": st.sampled_from([1, 4]),
    }
)
FACTION = st.sampled_from(sorted(FACTIONS))
# Which army, battle or hex a step takes depends on the campaign so far, so a seed picks it.
CHANCE = st.integers(0, 2**16).map(Random)


def any_sheet(game, army, rng):
    ids = list(game.board.hexes)
    own = [hex.id for hex in game.hexes_of(army.number)] or ids
    moves = [WishedMove(rng.choice(own), rng.choice(ids), rng.random() < 0.5) for _ in range(3)]
    lists = [tuple(rng.sample(ids, rng.randint(0, 20))) for _ in range(3)]
    return Sheet(rng.random() < 0.5, *lists, tuple(moves))


class Campaigning(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = transaction.atomic()
        self.undo.__enter__()
        self.maps = {}  # each entry that ended a step, and the map as it then was
        self.told = 0  # the last entry that the chronicle has told

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.__exit__(None, None, None)

    @initialize(rules=RULES, faction=FACTION, rng=CHANCE)
    def begin(self, rules, faction, rng):
        self.club = make_club(preset=SHORT, secret=str(rng.random()), **rules)
        self.campaign = self.club.campaign
        self.join(faction)
        for army in (1, 2, 2) if rules["team_size"] > 1 else ():
            self.club.add_player(f"Player {self.campaign.members.count()}", army, account=False)
        self.play(rng.randint(1, 30), rng)

    def attempt(self, command):
        """The rules may refuse the command, and then nothing is recorded."""
        entries = self.campaign.entries.count()
        try:
            self.club.do(command, reason="A ruling")
        except Refused:
            assert self.campaign.entries.count() == entries

    def an_army(self, rng):
        return rng.choice(sorted(self.club.game.armies))

    def resolved(self):
        return self.campaign.attacks.filter(stage=Stage.RESOLVED, undone=False).order_by("number")

    @rule(count=st.integers(1, 12), rng=CHANCE)
    def play(self, count, rng):
        for _ in range(count):
            if decisions := engine.pending(game := self.club.game):
                self.club.do(rng.choice([at_random, self_play])(game, rng.choice(decisions), rng))
            elif night_is_open(game):
                self.attempt(rng.choice([Pair(list(game.people)), CloseTurn()]))

    @precondition(lambda self: self.campaign.by_nights_now)
    @rule(count=st.integers(1, 12), rng=CHANCE)
    def meet_at_the_club(self, count, rng):
        for _ in range(count):
            self.attempt(club_life.anything(self.club.game, rng))

    @precondition(lambda self: self.campaign.by_nights_now)
    @rule()
    def close_the_turn(self):
        self.attempt(CloseTurn())

    @precondition(lambda self: self.campaign.phase == Phase.SHEETS)
    @rule(count=st.integers(1, 6), rng=CHANCE)
    def hand_in_sheets(self, count, rng):
        """The autopilot's, or any wishes at all. An army may change a sheet that is in."""
        for _ in range(count):
            if not collecting(game := self.club.game):
                return
            army = rng.choice(game.order)
            row = self.campaign.armies.get(number=army.number)
            earlier = row.sheets.filter(appraisal=game.appraisal).first()
            handing_in.hand_in(
                self.campaign,
                self.club.holder(army.number),
                row,
                rng.choice([suggested, any_sheet])(game, army, rng),
                appraisal=game.appraisal,
                revision=earlier.revision if earlier else 0,
            )

    @precondition(lambda self: self.campaign.phase == Phase.SHEETS)
    @rule()
    def carry_out_the_sheets(self):
        self.attempt(CloseSheets())

    @rule(by_nights=st.booleans(), order_sheets=st.booleans())
    def change_the_pace(self, by_nights, order_sheets):
        with journal.editing(self.campaign, self.club.gm, "The pace was changed."):
            self.campaign.by_nights, self.campaign.order_sheets = by_nights, order_sheets
            self.campaign.save(update_fields=["by_nights", "order_sheets"])

    @precondition(lambda self: self.campaign.waiting.exclude(attack=None).exists())
    @rule(rng=CHANCE)
    def rule_on_a_battle(self, rng):
        attack = rng.choice(list(self.club.game.attacks.values()))
        number, side = attack.number, rng.choice(attack.sides)
        rulings = [
            reports.Dispute(side, number),
            reports.Forfeit(side, number),
            reports.Postpone(number),
            reports.Void(number),
            reports.Settle(number, Result(rng.choice(list(Grade)))),
            corrections.CorrectHex(attack.hex, rng.choice([None, side])),
        ]
        self.attempt(rng.choice(rulings))

    @precondition(lambda self: self.resolved().exists())
    @rule(grade=st.sampled_from([*Grade, None]), corrected=st.booleans(), rng=CHANCE)
    def amend(self, grade, corrected, rng):
        """With the corrections that the site proposes, which the rules must accept, or none."""
        row, game = rng.choice(list(self.resolved())), self.club.game
        result, past = Result(grade) if grade else None, past_of(row)
        store.load_past_attack(self.campaign, game, row.number)
        fixes = propose(game, row.number, result, past) if corrected else []
        self.club.do(AmendResult(row.number, result, fixes, past), reason="Miscounted")

    @rule(held=st.integers(0, 4), rng=CHANCE)
    def correct_a_hex(self, held, rng):
        hexes = list(self.club.game.board.hexes.values())
        hex = rng.choice(rng.choice([hexes, [hex for hex in hexes if hex.owner] or hexes]))
        owner = rng.choice([None, self.an_army(rng)])
        self.attempt(corrections.CorrectHex(hex.id, owner, held if owner else 0))

    @rule(state=st.sampled_from(corrections.ObjectiveState), rng=CHANCE)
    def correct_an_objective(self, state, rng):
        self.attempt(corrections.CorrectObjective(self.an_army(rng), rng.choice(list(Aim)), state))

    @rule(rng=CHANCE)
    def wipe_out_a_small_army(self, rng):
        for hex in self.club.game.hexes_of(self.an_army(rng))[:8]:
            self.attempt(corrections.CorrectHex(hex.id, None))

    @rule(away=st.booleans(), rng=CHANCE)
    def go_away(self, away, rng):
        self.attempt(SetAway(self.an_army(rng), away))

    @rule(rng=CHANCE)
    def withdraw(self, rng):
        self.attempt(Withdraw(self.an_army(rng)))

    @precondition(lambda self: not self.campaign.ended and self.campaign.armies.count() < 8)
    @rule(faction=FACTION)
    def join(self, faction):
        taken = [army.colour for army in self.campaign.armies.all() if not army.out]
        colour = next(colour for colour in COLOURS if colour not in taken)
        self.club.add_army(faction, colour, name=f"Army {self.campaign.last_army + 1}")

    @rule(rng=CHANCE)
    def rewind(self, rng):
        """To any entry since the start, one that an earlier rewind undid included."""
        moments = [number for number, _ in history.states(self.campaign)]
        to = rng.choice(rng.choice([moments, moments[-10:], list(self.maps)]))
        journal.rewind(self.campaign, self.club.gm, to, "Again")
        if to in self.maps:
            assert self.map() == self.maps[to]

    def map(self):
        hexes = self.club.game.board.hexes.values()
        return [(hex.owner, hex.held) for hex in hexes]

    @invariant()
    def the_history_adds_up_and_can_be_told(self):
        self.maps[self.campaign.last_entry] = self.map()
        assert history.mismatches(self.campaign) == []
        sentences.tell(self.campaign, self.campaign.entries.filter(number__gt=self.told))
        self.told = self.campaign.last_entry

    @invariant()
    def the_right_people_are_waited_for(self):
        game = self.club.game
        decisions = engine.pending(game)
        assert {row.decision for row in self.campaign.waiting.all()} == set(decisions)
        assert bool(decisions or night_is_open(game)) != (game.phase == Phase.ENDED)
        assert not any(unasked(game, decision) for decision in decisions)
        owners = {hex.owner for hex in game.board.hexes.values()}
        owing = {each.army for each in decisions}
        assert not any(game.armies[army].out for army in (owners | owing) - {None})

    @invariant()
    def what_came_of_the_sheets_can_be_told(self):
        game = self.club.game
        for outcome in outcomes(self.campaign, game, [*self.campaign.armies.all()], game.appraisal):
            assert all(line.answer for line in outcome.lines)

    @invariant()
    def play_can_go_on(self):
        self.played_in_memory(10)

    @rule()
    def see_that_the_campaign_can_end(self):
        assert self.played_in_memory(2000).phase == Phase.ENDED

    def played_in_memory(self, most):
        game, rng, dice = self.club.game, Random(1), SeededDice(1)
        for _ in range(most):
            if decisions := engine.pending(game):
                engine.perform(game, self_play(game, rng.choice(decisions), rng), dice)
            elif night_is_open(game):
                engine.perform(game, CloseTurn(), dice)
        return game


@pytest.mark.slow
def test_the_history_adds_up_and_play_goes_on_whatever_is_done(db):
    options = settings(
        max_examples=int(os.environ.get("EXAMPLES", 8)),
        stateful_step_count=30,
        deadline=None,
        database=None,
        phases=["generate"],  # A smaller seed makes no simpler campaign, so nothing is shrunk.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(int(os.environ.get("SEED", 1)))(Campaigning), settings=options)
