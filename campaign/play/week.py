"""A player's week by club nights: their games, their bye, their challenges and the next night."""

from dataclasses import dataclass

from campaign.engine.nights import byes, record
from campaign.engine.nights.games import games_may_start, night_is_open
from campaign.engine.state.attack import UNDECIDED, Attack
from campaign.engine.state.nights import Bye
from campaign.nights.asking import Question, question_for
from campaign.nights.schedule import Schedule

from .challenges import ShownChallenge, open_challenges
from .fixtures import Fixture, fixtures
from .scene import Scene


@dataclass(frozen=True)
class Week:
    schedule: Schedule
    is_open: bool
    may_start: bool  # whether the viewer may challenge, or record a game
    fixtures: list[Fixture]
    challenges: list[ShownChallenge]
    bye: Bye | None
    played: list[tuple[int, str]]  # this turn's games whose result stands, and the opponents
    only_friendlies: bool
    question: Question | None
    follows_sheets: bool  # whether order sheets were carried out just before this turn

    @property
    def asks(self) -> bool:
        """Once a player has played, whether they are coming no longer matters."""
        has_played = bool(self.played) or any(each.result for each in self.fixtures)
        return self.question is not None and not (has_played and self.schedule.paired)

    @property
    def has_no_game(self) -> bool:
        coming = self.question is not None and self.question.answer
        has_any = self.bye or self.played or any(each.own for each in self.fixtures)
        return bool(coming and self.schedule.paired and not has_any)

    @property
    def to_play(self) -> list[Attack]:
        return [each.battle for each in self.fixtures if not each.result]

    @property
    def urgent(self) -> bool:
        to_accept = any(each.to_accept for each in self.fixtures)
        return to_accept or any(each.for_me for each in self.challenges)

    @property
    def hexes(self) -> list[str]:
        """Those that the viewer plays for, or would by a challenge."""
        battles = [each.battle for each in self.challenges if each.for_me or each.by_me]
        battles += [each.battle for each in self.fixtures if each.own]
        at_stake = [battle.hex for battle in battles if battle and battle.for_hex]
        return at_stake + ([self.bye.hex] if self.bye and self.bye.hex else [])


def week(scene: Scene) -> Week | None:
    game, viewer = scene.game, scene.viewer
    if not (game.by_nights_now and viewer.campaign.started) or viewer.campaign.ended:
        return None
    schedule = Schedule(viewer.campaign)
    in_play = any(army.number == scene.own_army for army in game.order)
    return Week(
        schedule,
        night_is_open(game),
        may_start=games_may_start(game) and (in_play or viewer.is_gm),
        fixtures=fixtures(scene),
        challenges=[
            each
            for each in open_challenges(scene)
            if each.for_me or each.by_me or scene.is_left_to_gm(each.row)
        ],
        bye=next((bye for bye in byes.tonight(game) if bye.person == scene.person), None),
        played=_played(scene),
        only_friendlies=scene.person in record.out_of_map_games(game),
        question=question_for(viewer.member, schedule) if viewer.member else None,
        follows_sheets=in_play and _follows_sheets(scene),
    )


def _follows_sheets(scene: Scene) -> bool:
    game = scene.game
    if not (night_is_open(game) and scene.viewer.campaign.sheets_now):
        return False
    if not game.appraisal:
        return game.turn == game.settings.first_turn
    return (game.turn - 1) % game.settings.appraisal_every == 0


def _played(scene: Scene) -> list[tuple[int, str]]:
    played = []
    for battle in record.of_this_turn(scene.game):
        still_open = scene.game.attacks.get(battle.number)
        if still_open and still_open.stage in UNDECIDED:
            continue
        if scene.person in battle.attackers:
            played.append((battle.number, scene.players(battle.defender, battle.defenders)))
        elif scene.person in battle.defenders:
            played.append((battle.number, scene.players(battle.attacker, battle.attackers)))
    return sorted(played)
