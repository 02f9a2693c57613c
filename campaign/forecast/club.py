"""The club that a season is forecast for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from campaign.data.factions import FACTIONS
from campaign.data.presets import Preset
from campaign.engine import Game, Refused
from campaign.engine.state.board import Board
from campaign.engine.state.nights import MAX_NIGHTS, Person
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE, MAX_TEAM, MIN_ARMIES, Settings

USUAL_PEOPLE = 7
USUAL_NIGHTS = 10
USUAL_ATTENDANCE = 0.75
FEWEST_DEFENCES = 3  # for confirmed control, however short the season


class NoSuchClub(Refused):
    def __init__(self, field: str, message: str) -> None:
        super().__init__("no-such-club", message)
        self.field = field


def usual_armies(people: int) -> int:
    """An army each while the factions last, and then teams."""
    return max(min(people, len(FACTIONS)), -(-people // MAX_TEAM))


@dataclass(frozen=True)
class Club:
    people: int
    armies: int
    nights: int
    attendance: float = USUAL_ATTENDANCE  # the chance that a player comes on a night

    def __post_init__(self) -> None:
        people, armies, nights = self.people, self.armies, self.nights
        if not MIN_ARMIES <= people <= MAX_PEOPLE:
            why = f"A campaign has from {MIN_ARMIES} to {MAX_PEOPLE} people, not {people}."
            raise NoSuchClub("people", why)
        if not MIN_ARMIES <= armies <= MAX_ARMIES:
            why = f"A campaign has from {MIN_ARMIES} to {MAX_ARMIES} armies, not {armies}."
            raise NoSuchClub("armies", why)
        if armies > people:
            raise NoSuchClub("armies", f"{people} people are too few to play {armies} armies.")
        if self.team_size > MAX_TEAM:
            raise NoSuchClub(
                "armies",
                f"A team has at most {MAX_TEAM} players, so {people} people need at least "
                f"{-(-people // MAX_TEAM)} armies, not {armies}.",
            )
        if not 1 <= nights <= MAX_NIGHTS:
            why = f"A season has from 1 to {MAX_NIGHTS} nights, not {nights}."
            raise NoSuchClub("nights", why)
        if not 0 < self.attendance <= 1:
            why = f"Attendance is above 0 and at most 1, such as 0.75, not {self.attendance:g}."
            raise NoSuchClub("attendance", why)

    @property
    def team_size(self) -> int:
        """The size of the largest team."""
        return -(-self.people // self.armies)

    @property
    def games_each(self) -> float:
        """The club-night games that a player can expect: one a night attended, less the byes.

        An odd player who has a team-mate present joins that game, so only a lone one sits out.
        """
        comes = self.attendance
        odd_night = (1 - (1 - 2 * comes) ** self.people) / 2
        alone: float = (1 - comes) ** (self.people / self.armies - 1)
        return self.nights * (comes - odd_night * alone / self.people)

    def suit(self, settings: Settings) -> Settings:
        """The settings for a season of this length, which plays all of its nights.

        Where appraisals count as defences, confirmed control keeps step with the length.
        Otherwise a long season would run out of hexes that can be attacked.
        """
        last = settings.first_turn + self.nights - 1
        suited = replace(settings, last_turn=last, earliest_end=last)
        if not settings.appraisals_count:
            return suited
        return replace(suited, confirmed_at=max(FEWEST_DEFENCES, (suited.appraisals or 0) - 1))

    def people_in(self, armies: Sequence[int], joined: Sequence[Person] = ()) -> dict[int, Person]:
        """Those who have joined, and the rest of the club, each put in the smallest team."""
        people = {person.number: person for person in joined}
        sizes = Counter(person.army for person in joined)
        while len(people) < self.people or not all(sizes[army] for army in armies):
            number, army = max(people, default=0) + 1, min(armies, key=sizes.__getitem__)
            people[number] = Person(number, f"Player {number}", army)
            sizes[army] += 1
        return people

    def game(self, preset: Preset, board: Board) -> Game:
        """A season yet to start. The armies take the factions in order, and then repeat them."""
        game = preset.game(board, list(islice(cycle(FACTIONS), self.armies)))
        game.settings = replace(self.suit(preset.settings), team_size=self.team_size)
        game.people = self.people_in(list(game.armies))
        return game
