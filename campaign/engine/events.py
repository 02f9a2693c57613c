"""What happened, as plain data: numbers, hex names and dice, never people's names.

Events are stored as they stand, so a kind or a key is never changed or reused. `player` is an
army's number. Comparing `event["kind"]` with a kind tells mypy which keys the event has.
"""

from typing import Literal, NotRequired, TypedDict, get_args

from .state.factions import Aim, Role
from .state.result import Grade


class ArmyEvent(TypedDict):
    kind: Literal["no-room", "away", "back", "eliminated", "withdrew"]
    player: int


class Started(TypedDict):
    kind: Literal["started", "order-kept"]
    players: list[int]


class Joined(TypedDict):
    kind: Literal["joined"]
    player: int
    late: bool


class ArmiesNamed(TypedDict):
    kind: Literal["marked", "champion-changed"]
    player: int
    players: list[int]


class OrderRoll(TypedDict):
    player: int
    dice: list[int]  # the roll, then any roll-offs
    rating: int


class OrderRolled(TypedDict):
    kind: Literal["order-rolled"]
    rolls: list[OrderRoll]


class PositionPicked(TypedDict):
    kind: Literal["position-picked"]
    player: int
    position: int


class HexesEvent(TypedDict):
    kind: Literal["deployed", "confirmed", "fortified", "storms-placed", "took-over"]
    player: int
    hexes: list[str]


class TurnEvent(TypedDict):
    kind: Literal["turn-began", "turn-closed", "last-turn-called"]
    turn: int


class PaceChanged(TypedDict):
    kind: Literal["pace-changed"]
    pace: str


class Passed(TypedDict):
    kind: Literal["passed"]
    player: int
    why: str


class Ended(TypedDict):
    kind: Literal["ended"]
    player: int  # the champion
    why: str
    points: NotRequired[int]  # the champion's campaign points, if those decide


class CapSet(TypedDict):
    kind: Literal["cap-set"]
    player: int
    cap: int | None


class BattleFacts(TypedDict):
    attack: int
    attacker: int
    defender: int
    hex: str


class ResultFacts(TypedDict):
    grade: Grade
    score: list[int] | None
    forfeit: bool


class AttackDeclared(BattleFacts):
    kind: Literal["attack-declared"]
    origin: str
    aim: Aim | None


class Boosted(BattleFacts):
    kind: Literal["boosted"]
    player: int
    boost: str
    number: int
    lender: int
    given_up: str


class MissionSet(BattleFacts):
    kind: Literal["mission-set"]
    player: int
    mission: str


class MissionDrawn(BattleFacts):
    kind: Literal["mission-drawn"]
    name: str
    die: int
    sides: int


class SizeAgreed(BattleFacts):
    kind: Literal["size-agreed"]
    player: int
    points: int


class MissionRolled(BattleFacts):
    kind: Literal["mission-rolled"]
    name: str
    dice: list[int]


class PregameRoll(BattleFacts):
    kind: Literal["objective-play-rolled", "seize-rolled"]
    player: int
    die: int
    bonus: int
    success: bool


class InitiativeRolled(BattleFacts):
    kind: Literal["initiative-rolled"]
    player: int
    dice: list[int]
    ratings: list[int]


class FirstChosen(BattleFacts):
    kind: Literal["first-chosen"]
    player: int
    first: bool


class Reported(BattleFacts, ResultFacts):
    kind: Literal["reported"]
    player: int
    amended: bool


class ReportContested(BattleFacts):
    kind: Literal["report-repeated", "disputed"]
    player: int


class Decided(BattleFacts, ResultFacts):
    kind: Literal["decided", "result-amended"]


class Postponed(BattleFacts):
    kind: Literal["postponed"]
    turn: int


class Voided(BattleFacts):
    kind: Literal["voided", "attack-offered", "dispute-carried"]


class Captured(BattleFacts):
    kind: Literal["captured"]
    origin: str


class Held(BattleFacts):
    kind: Literal["held"]
    held: int
    needed: int


class Claimed(BattleFacts):
    kind: Literal["claimed"]
    player: int
    hexes: list[str]
    rule: str


class Banned(TypedDict):
    kind: Literal["banned"]
    player: int
    winner: int
    world: str
    turn: int


class CounterAttacked(BattleFacts):
    kind: Literal["counter-attacked"]
    player: int
    hexes: list[str]
    occupied: bool  # whether the hex was the attacker's


class PlayersNamed(BattleFacts):
    kind: Literal["players-named"]
    player: int
    people: list[int]


class NightFacts(BattleFacts):
    battle: str  # its AttackKind
    attackers: list[int]  # people
    defenders: list[int]
    stand_in: bool
    table: int


ArrangedBy = Literal["pairing", "challenge", "played"]


class BattleArranged(NightFacts):
    kind: Literal["battle-arranged"]
    by: ArrangedBy


class TableGiven(NightFacts):
    kind: Literal["table-given"]


class TableJoined(NightFacts):
    kind: Literal["table-joined"]
    person: int


class TargetChanged(NightFacts):
    kind: Literal["target-changed"]
    origin: str  # the target before


class PersonEvent(TypedDict):
    kind: Literal["bye-given", "no-show"]
    player: int
    person: int


class ByeHex(TypedDict):
    kind: Literal["bye-picked", "bye-claimed"]
    player: int
    person: int
    hex: str


class PlayersSwapped(TypedDict):
    kind: Literal["players-swapped"]
    people: list[int]


class ChallengeFacts(TypedDict):
    challenge: int
    attacker: int
    defender: int
    attackers: list[int]
    defenders: list[int]


class ChallengeEvent(ChallengeFacts):
    kind: Literal["challenged", "challenge-declined", "challenge-withdrawn"]


class LoanFacts(TypedDict):
    loan: int
    lender: int
    borrower: int
    world: str
    choice: Role


class LoanEvent(LoanFacts):
    kind: Literal["loan-offered", "loan-accepted", "loan-declined", "loan-withdrawn"]


class Tallied(TypedDict):
    kind: Literal["tallied"]
    player: int
    tally: str
    added: int
    total: int


class ArtifactsPlaced(TypedDict):
    kind: Literal["artifacts-placed"]
    hexes: list[str]


class ArtifactEvent(TypedDict):
    kind: Literal["artifact-found", "artifact-returned"]
    player: int
    hex: str
    artifact: int


class ArtifactSacrificed(TypedDict):
    kind: Literal["artifact-sacrificed"]
    player: int
    artifact: int
    total: int


class AppraisalBegan(TypedDict):
    kind: Literal["appraisal-began"]
    appraisal: int
    turn: int


class TakeoversRolled(TypedDict):
    kind: Literal["takeovers-rolled"]
    player: int
    world: str
    dice: list[int]
    bonus: int
    claims: int


class Moved(TypedDict):
    kind: Literal["moved"]
    player: int
    origin: str
    hex: str
    webway: bool


class MovesDeclined(TypedDict):
    kind: Literal["moves-declined"]
    player: int
    moves: int


class StageCompleted(TypedDict):
    kind: Literal["stage-completed"]
    player: int
    aim: Aim
    stage: int


class ObjectiveEvent(TypedDict):
    kind: Literal["objective-completed", "objective-failed", "objective-reopened"]
    player: int
    aim: Aim


class WipeoutRolled(TypedDict):
    kind: Literal["wipeout-rolled"]
    player: int
    die: int
    needed: int
    room: bool


class Reconsolidated(TypedDict):
    kind: Literal["reconsolidated"]
    player: int
    hex: str


class SheetHandedIn(TypedDict):
    kind: Literal["sheet-handed-in"]
    player: int


class SheetsClosed(TypedDict):
    kind: Literal["sheets-closed"]
    players: list[int]  # those that had not handed in


class MoveFacts(TypedDict):
    origin: str
    hex: str
    attack: bool


class SheetFacts(TypedDict):
    player: int
    late: bool
    fortify: list[str]
    storms: list[str]
    hexes: list[str]
    moves: list[MoveFacts]


class SheetsOpened(TypedDict):
    kind: Literal["sheets-opened"]
    appraisal: int  # 0 for deployment
    sheets: list[SheetFacts]
    revised: NotRequired[list[int]]  # armies that changed their sheet after a rewind


class SkippedWish(TypedDict):
    decision: str  # its kind
    hex: str
    origin: str  # of a move
    why: str  # a refusal's code
    holder: int | None  # of the hex, at the time


class WishesSkipped(TypedDict):
    kind: Literal["wishes-skipped"]
    player: int
    wishes: list[SkippedWish]


class HexCorrected(TypedDict):
    kind: Literal["hex-corrected"]
    hex: str
    player: int | None
    held: int
    counter: bool | None


class TallyCorrected(TypedDict):
    kind: Literal["tally-corrected"]
    player: int
    tally: str
    total: int


class ObjectiveCorrected(TypedDict):
    kind: Literal["objective-corrected"]
    player: int
    aim: Aim
    state: str
    stages: NotRequired[list[int]]


class ArtifactCorrected(TypedDict):
    kind: Literal["artifact-corrected"]
    player: int
    artifact: int
    award: bool


class Rewound(TypedDict):
    kind: Literal["rewound"]
    to: int
    undoing: bool


Event = (
    ArmyEvent | Started | Joined | ArmiesNamed | OrderRolled | PositionPicked | HexesEvent
    | TurnEvent | Passed | CapSet | AttackDeclared | Boosted | MissionSet | MissionRolled
    | Ended | MissionDrawn
    | PregameRoll | InitiativeRolled | FirstChosen | Reported | ReportContested | Decided
    | Postponed | Voided | Captured | Held | Claimed | Banned | LoanEvent | Tallied
    | ArtifactsPlaced | ArtifactEvent | ArtifactSacrificed | AppraisalBegan | TakeoversRolled
    | Moved | MovesDeclined | StageCompleted | ObjectiveEvent | WipeoutRolled | Reconsolidated
    | SheetHandedIn | SheetsClosed | SheetsOpened | WishesSkipped
    | SizeAgreed
    | HexCorrected | TallyCorrected | ObjectiveCorrected | ArtifactCorrected | Rewound
    | PaceChanged
    | CounterAttacked | PlayersNamed | BattleArranged | TableGiven | TableJoined | TargetChanged
    | PersonEvent | ByeHex | PlayersSwapped | ChallengeEvent
)  # fmt: skip
KINDS = {kind for shape in get_args(Event) for kind in get_args(shape.__annotations__["kind"])}


def army_in(event: Event) -> int | None:
    """The army that an event of any kind is chiefly about, if there is one."""
    army = event.get("player")
    return army if isinstance(army, int) else None
