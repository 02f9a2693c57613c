"""Small boards drawn in ASCII, and a game on one.

A hex is its owner's number or `.`, then a tile letter (P is a spaceport, * the Master hex), then
`:n` for attacks held. `-` is a gap. The first of a row is column 1. Worlds I and II are planets,
and M is a moon.
"""

import re
from contextlib import contextmanager

import pytest

from campaign import engine
from campaign.data.tiles import TILES
from campaign.engine import Game, Phase, Refused
from campaign.engine.abilities.kinds import abilities_from
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.lifecycle import draft
from campaign.engine.battle.reports import Settle
from campaign.engine.conditions.base import Condition
from campaign.engine.dice import SeededDice
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.factions import Aim, Faction, Objective
from campaign.engine.state.result import Result
from campaign.engine.state.settings import Settings
from campaign.engine.state.tiles import TileKind
from campaign.engine.steps import turns
from campaign.engine.steps.turn_order import PickPosition, free_positions

LETTERS = dict(zip(["", *"HCBMSPXT*"], TILES.values(), strict=True))
LETTERS["W"] = TileKind("water", "lake", "lakes", "waves", impassable=True)
KINDS = {kind.slug: kind for kind in LETTERS.values()}


def world(code, drawing):
    hexes = []
    for row, line in enumerate(drawing.strip().splitlines()):
        for column, word in enumerate(line.split(), 1):
            if word != "-":
                owner, letter, held = re.fullmatch(r"(\d+|\.)([A-Z*]?)(?::(\d))?", word).groups()
                owner = None if owner == "." else int(owner)
                hex = Hex(
                    code, row, column, LETTERS[letter], 1000, owner=owner, held=int(held or 0)
                )
                hexes.append(hex)
    return World(code, f"World {code}", WorldKind.MOON if code == "M" else WorldKind.PLANET, hexes)


def faction(primary=None, secondary=None, rating=0, **abilities):
    """A home-made faction, so that no test of an ability leans on a faction's name."""
    objectives = {
        aim: Objective((goal,)) if isinstance(goal, Condition) else goal
        for aim, goal in zip(Aim, (primary, secondary), strict=True)
        if goal
    }
    return Faction("home-made", "Home-made", rating, objectives, abilities_from(abilities))


class Script:
    """Dice that give the listed rolls wherever the place in play contains the key."""

    def __init__(self):
        self.rolls = {}
        self.rest = SeededDice(1)

    def roll(self, place, sides=6):
        for key, rolls in self.rolls.items():
            if key in place and rolls:
                return rolls.pop(0)
        return 1 if "takeovers" in place else self.rest.roll(place, sides)


class Table:
    """Turn 1 of a game whose players go in the order of their numbers, unless `to_start` is given:
    then it is a game yet to start."""

    def __init__(self, drawing, *, II=None, M=None, factions=None, to_start=0, **settings):
        drawings = {"I": drawing, "II": II, "M": M}
        board = Board((world(code, text) for code, text in drawings.items() if text), KINDS)
        count = to_start or max(
            2, *(hex.owner or 0 for hex in board.hexes.values()), *(factions or ())
        )
        armies = {
            n: Army(n, f"Army {n}", (factions or {}).get(n, faction())) for n in range(1, count + 1)
        }
        self.game = Game(board, armies, Settings(**settings))
        self.dice = Script()
        self.events = []
        if not to_start:
            for army in armies.values():
                army.status, army.position = Status.PLAYING, army.number
            turns.TurnStep().begin(self.game, self.dice)
            self.events += engine.advance(self.game, self.dice)

    def __getitem__(self, name):
        return self.game.armies[name] if isinstance(name, int) else self.game.hex(name)

    def script(self, key, *rolls):
        self.dice.rolls[key] = list(rolls)

    def do(self, *commands):
        for command in commands:
            self.events += engine.perform(self.game, command, self.dice)

    def told(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    @property
    def pending(self):
        return [(decision.kind, decision.army) for decision in engine.pending(self.game)]

    def legal(self, *picked, kind=None):
        decisions = engine.pending(self.game)
        decision = next(d for d in decisions if kind in (None, d.kind))
        hexes = decision.legal(self.game, [self[id] for id in picked])
        return {hex.id for hex in hexes}

    def owners(self, world="I"):
        return "".join(str(hex.owner or ".") for hex in self.game.board.worlds[world].hexes)

    def attack(self, hex, score=None, **result):
        """Whoever is up attacks; with a score, the battle is also decided."""
        self.do(turns.DeclareAttack(self.pending[0][1], hex))
        if score:
            self.decide(*score, **result)
        return self.game.last_attack

    def decide(self, ours, theirs, **result):
        self.do(Settle(self.game.last_attack, Result(score=(ours, theirs), **result)))

    def briefing(self, hex=None, attacker=1):
        """Of an attack on the hex, or of the latest battle."""
        game = self.game
        return briefing(
            game, draft(game, attacker, self[hex]) if hex else game.attacks[game.last_attack]
        )

    def skip_until(self, kind=None, army=None, turn=None):
        """Decline everything, and keep the order of numbers, until that is owed."""
        while self.game.phase != Phase.ENDED:
            decision = engine.pending(self.game)[0]
            if kind == decision.kind and army in (None, decision.army):
                return
            if turn is not None and self.game.turn >= turn:
                return
            if decision.kind == "position":
                assert decision.army in free_positions(self.game)
                self.do(PickPosition(decision.army, decision.army))
            else:
                self.do(decision.command([]))
        assert kind is None, f"The campaign ended before anyone had to {kind}."


@contextmanager
def refused(rule, words=""):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.rule == rule
    assert words in caught.value.message
