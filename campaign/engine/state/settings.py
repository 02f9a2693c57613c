"""What a GM may change for one campaign. The defaults are the rules as written.

Each setting is declared here and nowhere else. The campaign's column, the settings form, the
export and the rulebook's table are all made from `SETTINGS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum
from typing import Any

MIN_ARMIES = 2
MAX_ARMIES = 12
MAX_TEAM = 12
MAX_PEOPLE = 100
MAX_POINTS = 100_000


class GameSize(StrEnum):
    """Where a battle's points come from (rule 12.9)."""

    HEX = "hex"
    LIST = "list"
    AGREED = "agreed"


class Victory(StrEnum):
    """What decides the campaign (rule 9.5)."""

    OBJECTIVES = "objectives"
    POINTS = "points"


class Group(Enum):
    """A section of the settings form: its title, and what to know before changing it."""

    NIGHTS = (
        "Club nights and order sheets",
        "A change between nights and turns takes effect when the present turn or appraisal ends.",
    )
    TURNS = "Turns", ""
    SIZE = "Game size", "A battle that is already declared keeps its size."
    RESULTS = (
        "Results",
        "A result that is already reported stays the same kind of victory, unless someone changes "
        "or amends it.",
    )
    CONTROL = (
        "Confirmed control",
        "Each hex keeps its count of defences. So a new number can give or take away confirmed "
        "control at once, anywhere on the map.",
    )
    VICTORY = (
        "Victory",
        "A change counts at once, also for the games that are already played.",
    )
    ENDING = "Ending", ""
    TEAMS = "Teams", ""
    STARTING = "Starting", ""
    PARTS = (
        "Parts of the rules",
        "Switch off what your club does not use. It then appears on no page and in no rule.",
    )
    STEPS = (
        "Steps of an appraisal",
        "An appraisal skips the steps that you switch off. It always scores the objectives.",
    )

    def __init__(self, title: str, note: str) -> None:
        self.title, self.note = title, note


Value = int | str | tuple[int, ...] | None


@dataclass(frozen=True)
class Setting:
    """A flag, a number, a list of numbers or one of several choices, as its default is."""

    default: Value
    label: str
    help: str
    group: Group
    rule: str
    bounds: tuple[int, int] | None = None  # of a number, or of each number in a list
    unit: str = ""  # of the number, in the singular
    empty: str = ""  # what no value means, if the setting may be left empty
    choices: Mapping[str, str] | None = None  # each in words
    needs: str = ""  # the switch without which it does nothing

    @property
    def is_switch(self) -> bool:
        return self.group in (Group.PARTS, Group.STEPS)

    def applies(self, settings: "Settings") -> bool:
        return not self.needs or getattr(settings, self.needs)

    def shown(self, value: Value) -> str:
        if self.choices:
            return self.choices[str(value)]
        if isinstance(value, tuple):
            return ", ".join(map(str, value))
        if self.bounds is None:
            return "Yes" if value else "No"
        return self.empty if value is None else str(value)


def setting(default: Value, **about: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(default, **about)})


@dataclass(frozen=True, slots=True)
class Settings:
    use_choices: bool = setting(
        True,
        label="Force choices",
        help="Tiles decide how many leaders and special units each side may field. Without "
        "choices, a briefing gives only points, and there is nothing to lend.",
        group=Group.PARTS,
        rule="4.2",
    )
    use_pregame_rolls: bool = setting(
        True,
        label="Rolls before a game",
        help="The battle’s page offers the rolls for who sets up first and who takes the first "
        "turn.",
        group=Group.PARTS,
        rule="4.5",
    )
    use_artifacts: bool = setting(
        True,
        label="Artifacts",
        help="Armies find artifacts on the map, and spend each for a bonus in one battle. "
        "Switching this off removes every artifact from the map and from the armies.",
        group=Group.PARTS,
        rule="1.4",
    )
    use_loans: bool = setting(
        True,
        label="Loans",
        help="An army may lend a force choice to an ally. Switching this off ends the open loans.",
        group=Group.PARTS,
        rule="4.6",
        needs="use_choices",
    )
    use_confirmed_control: bool = setting(
        True,
        label="Confirmed control",
        help="A hex that has beaten off enough attacks is safe during turns. Switching this off "
        "wipes every hex’s defences.",
        group=Group.PARTS,
        rule="6.2",
    )
    use_lore: bool = setting(
        True,
        label="Magranax’s own lore",
        help="The rulebook compares your factions with the original seven and lists the presets, "
        "and forms offer the abilities and objectives that suit only those factions. Switch "
        "this off for another setting.",
        group=Group.PARTS,
        rule="8",
    )
    use_new_order: bool = setting(
        True,
        label="A new turn order",
        help="Armies roll and pick their places in the turn order again. Without this step, the "
        "order that was picked before deployment holds to the end.",
        group=Group.STEPS,
        rule="7.1",
    )
    use_counters: bool = setting(
        True,
        label="Counters",
        help="The factions that have such an ability place their counters. Switching this off "
        "takes the counters off the map.",
        group=Group.STEPS,
        rule="7.2",
    )
    use_takeovers: bool = setting(
        True,
        label="Takeovers",
        help="Armies roll dice to spread into empty hexes without a battle.",
        group=Group.STEPS,
        rule="7.3",
    )
    use_moves: bool = setting(
        True,
        label="Spaceport moves",
        help="Armies give up a hex to move to any other on the map.",
        group=Group.STEPS,
        rule="7.4",
    )
    use_failstates: bool = setting(
        True,
        label="Failstate battles",
        help="When other armies have confirmed control of hexes that an objective needs, the army "
        "must fight for one. If it loses, the objective fails.",
        group=Group.STEPS,
        rule="6.3",
        needs="use_confirmed_control",
    )
    starting_hexes: int = setting(
        5,
        label="Hexes that each army starts with",
        help="Each army picks this many hexes before the first turn. With more, the armies meet "
        "sooner.",
        group=Group.STARTING,
        rule="2.3",
        bounds=(1, 100),
        unit="hex",
    )
    starting_artifacts: int = setting(
        8,
        label="Artifacts at the start",
        help="They are placed on random plain hexes once the armies have deployed, for the armies "
        "to find.",
        group=Group.STARTING,
        rule="1.4",
        needs="use_artifacts",
        bounds=(0, 500),
        unit="artifact",
    )
    first_turn: int = setting(
        1,
        label="First turn",
        help="The number that the first turn gets. Enter a later turn to carry on a campaign that "
        "began on paper.",
        group=Group.STARTING,
        rule="2.3",
        bounds=(1, 999),
    )
    deploy_one_at_a_time: bool = setting(
        False,
        label="Deploying one hex at a time",
        help="Armies take turns to pick one hex, instead of each picking all of its hexes at once.",
        group=Group.STARTING,
        rule="2.3",
    )
    appraisal_every: int = setting(
        3,
        label="Turns between appraisals",
        help="After this many turns comes a tactical appraisal: a pause between turns in which "
        "objectives are scored.",
        group=Group.TURNS,
        rule="3.6",
        bounds=(1, 50),
        unit="turn",
    )
    attacked_limit: int | None = setting(
        None,
        label="Most attacks on one army in a turn",
        help="Once an army has been attacked this often in a turn, nobody else may attack it, so "
        "that one player does not have too many games. Leave this empty for no limit.",
        group=Group.TURNS,
        rule="3.7",
        bounds=(1, 11),
        unit="attack",
        empty="No limit",
    )
    away_limit: int = setting(
        2,
        label="Most turns away in a row",
        help="A player can say that they are away for this many turns in a row. Their army then "
        "makes no attack, and cannot be attacked.",
        group=Group.TURNS,
        rule="3.7",
        bounds=(0, 50),
        unit="turn",
    )
    one_battle_at_a_time: bool = setting(
        False,
        label="One battle at a time",
        help="Nobody can declare an attack until the last battle has a result.",
        group=Group.TURNS,
        rule="3.1",
    )
    by_nights: bool = setting(
        False,
        label="Playing by club nights",
        help="Each club night is a turn. Those who come are paired, and nobody owes an attack.",
        group=Group.NIGHTS,
        rule="12.1",
    )
    order_sheets: bool = setting(
        False,
        label="Order sheets",
        help="For deployment and each appraisal, every army hands in its orders at the same time. "
        "Club nights always use order sheets.",
        group=Group.NIGHTS,
        rule="13.1",
    )
    counter_attack: bool = setting(
        False,
        label="Counter-attacks",
        help="A defender who wins the game takes one of the attacker's hexes, so both players have "
        "something to gain.",
        group=Group.NIGHTS,
        rule="12.5",
    )
    map_games: int = setting(
        2,
        label="Games of each player that move the map in a turn",
        help="At club nights, this many of a player's games in a turn can win or lose hexes. Any "
        "further games are friendlies.",
        group=Group.NIGHTS,
        rule="12.6",
        bounds=(1, 20),
        unit="game",
    )
    absent_after: int | None = setting(
        2,
        label="Nights missed before a stand-in may defend",
        help="An army that has played no game for this many nights in a row can be attacked with "
        "someone else playing its defence. Leave this empty for no stand-ins.",
        group=Group.NIGHTS,
        rule="12.8",
        bounds=(1, 50),
        unit="night",
        empty="No stand-ins",
    )
    team_size: int = setting(
        1,
        label="Most players in one army",
        help="This many players can share one army's hexes and objectives. Enter 1 if everyone "
        "plays alone.",
        group=Group.TEAMS,
        rule="14.1",
        bounds=(1, MAX_TEAM),
        unit="player",
    )
    captains_decide: bool = setting(
        False,
        label="Only captains decide",
        help="Only a team's captain makes its decisions on the map. Switch this off to let any of "
        "its players make them.",
        group=Group.TEAMS,
        rule="14.2",
    )
    game_size: str = setting(
        GameSize.HEX.value,
        label="Size of each game",
        help="The points that both sides start from. Their bonuses are added on top.",
        group=Group.SIZE,
        rule="12.9",
        choices={
            GameSize.HEX.value: "The hex’s points",
            GameSize.LIST.value: "A list of sizes, by turn",
            GameSize.AGREED.value: "What the players agree",
        },
    )
    sizes_by_turn: tuple[int, ...] = setting(
        (750, 1000, 1250, 1500),
        label="List of sizes",
        help="The points for turn 1, turn 2 and so on, with commas between them. The last size is "
        "used for every later turn. This applies if the size of each game comes from a list.",
        group=Group.SIZE,
        rule="12.9",
        bounds=(10, MAX_POINTS),
        unit="point",
    )
    underdog: bool = setting(
        False,
        label="Extra points for the underdog",
        help="An army gets 5% more points for every 5 hexes that it has fewer than its opponent, "
        "up to 15%.",
        group=Group.SIZE,
        rule="12.9",
    )
    minor_margin: int = setting(
        1,
        label="Lead needed for a minor victory",
        help="An attacker who wins the game by this much takes the hex. A smaller lead is a draw.",
        group=Group.RESULTS,
        rule="5.1",
        bounds=(1, 10_000),
        unit="victory point",
    )
    major_margin: int = setting(
        4,
        label="Lead needed for a major victory",
        help="An attacker who wins by this much takes the hex, and also claims an empty hex.",
        group=Group.RESULTS,
        rule="5.2",
        bounds=(1, 10_000),
        unit="victory point",
    )
    slaughter_margin: int = setting(
        6,
        label="Lead needed for total slaughter",
        help="An attacker who wins by this much gets all that a major victory gives. The loser "
        "also may not strike back on that world in their next attack.",
        group=Group.RESULTS,
        rule="5.3",
        bounds=(1, 10_000),
        unit="victory point",
    )
    defender_claims: bool = setting(
        False,
        label="Claims for defenders",
        help="A defender who wins a major victory claims an empty hex, as an attacker would. After "
        "total slaughter, they get the same protection too.",
        group=Group.RESULTS,
        rule="5.4",
    )
    confirmed_at: int = setting(
        4,
        label="Defences needed for confirmed control",
        help="Once a hex's owner has won or drawn this many games in its defence, the hex cannot "
        "be attacked during turns.",
        group=Group.CONTROL,
        rule="6.2",
        needs="use_confirmed_control",
        bounds=(1, 99),
        unit="defence",
    )
    appraisals_count: bool = setting(
        False,
        label="Counting appraisals as defences",
        help="Each appraisal adds one defence to every hex that an army holds, so control is "
        "confirmed sooner.",
        group=Group.CONTROL,
        rule="6.1",
        needs="use_confirmed_control",
    )
    victory: str = setting(
        Victory.OBJECTIVES.value,
        label="The campaign is won by",
        help="With objectives, each faction has its own goals to complete. With campaign points, "
        "the army with the most points wins, and factions need no objectives.",
        group=Group.VICTORY,
        rule="9.5",
        choices={
            Victory.OBJECTIVES.value: "Objectives",
            Victory.POINTS.value: "Campaign points",
        },
    )
    points_per_hex: int = setting(
        1,
        label="Campaign points for each hex held",
        help="An army has these points for as long as it holds the hex. To make one kind of tile "
        "worth more, give it extra points on the Tiles page.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(0, 1000),
        unit="point",
    )
    points_per_game: int = setting(
        1,
        label="Campaign points for each game played",
        help="Both sides get them, whoever wins. Friendlies score nothing.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(0, 1000),
        unit="point",
    )
    points_per_win: int = setting(
        2,
        label="Campaign points for each win",
        help="The winner of a game gets these on top of the points for playing.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(0, 1000),
        unit="point",
    )
    points_for_primary: int = setting(
        10,
        label="Campaign points for a primary objective",
        help="An army gets them once, on completing the objective, if its faction has one.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(0, 1000),
        unit="point",
    )
    points_for_secondary: int = setting(
        5,
        label="Campaign points for a secondary objective",
        help="An army gets them once, on completing the objective, if its faction has one.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(0, 1000),
        unit="point",
    )
    points_to_win: int | None = setting(
        None,
        label="Campaign points that end the campaign early",
        help="The campaign ends after an appraisal at which an army has this many. Leave this "
        "empty to play to the last turn.",
        group=Group.VICTORY,
        rule="9.5",
        bounds=(1, MAX_POINTS),
        unit="point",
        empty="No early end",
    )
    earliest_end: int = setting(
        12,
        label="Earliest turn for a win",
        help="From this turn on, an army that completes both of its objectives ends the campaign. "
        "This does not apply to a victory by campaign points.",
        group=Group.ENDING,
        rule="9.2",
        bounds=(1, 999),
    )
    last_turn: int | None = setting(
        18,
        label="Last turn",
        help="After this turn comes a last appraisal, and the campaign ends. Leave this empty to "
        "play on until an army wins or you end the campaign.",
        group=Group.ENDING,
        rule="9.2",
        bounds=(1, 999),
        empty="No limit",
    )
    marked_needed: int | None = setting(
        None,
        label="Marked targets that must fail",
        help="Some objectives give an army targets. This many of them must fail an objective or "
        "get knocked out. Leave this empty to require every target.",
        group=Group.ENDING,
        rule="8.5",
        bounds=(1, 11),
        unit="target",
        empty="All",
    )
    elimination: bool = setting(
        True,
        label="Knocking out armies",
        help="An army that loses its last hex rolls to come back, and is out for good if the roll "
        "fails.",
        group=Group.ENDING,
        rule="9.1",
    )

    @property
    def by_points(self) -> bool:
        return self.victory == Victory.POINTS

    @property
    def allows_loans(self) -> bool:
        return self.use_loans and self.use_choices

    @property
    def has_failstates(self) -> bool:
        return self.use_failstates and self.use_confirmed_control

    @property
    def appraisals(self) -> int | None:
        """How many a campaign has if it goes to its last turn, which is always followed by one."""
        if self.last_turn is None:
            return None
        turns = range(self.first_turn, self.last_turn)
        return 1 + sum(turn % self.appraisal_every == 0 for turn in turns)

    def size_in(self, turn: int, hex_points: int) -> tuple[GameSize, int]:
        """A new battle's points and their source. Until players agree a size, it is the hex's."""
        if self.game_size != GameSize.LIST:
            return GameSize.HEX, hex_points
        return GameSize.LIST, self.sizes_by_turn[: max(turn, 1)][-1]

    def ends_after(self, called: int | None) -> int | None:
        """The last turn: the one set here or the one that the GM called, if that is sooner."""
        return min(filter(None, (called, self.last_turn)), default=None)

    def is_last_turn(self, turn: int, called: int | None) -> bool:
        last = self.ends_after(called)
        return last is not None and turn >= last


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
