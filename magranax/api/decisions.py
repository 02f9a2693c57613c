"""The decisions that play waits for, and how each may be answered."""

from datetime import datetime
from typing import Annotated, Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from battles.reports.outcome import Summary
from campaign.engine import MapDecision, Refused
from campaign.engine.nights import challenges
from campaign.engine.nights.challenges import ChallengeDecision
from campaign.engine.sheets.wishes import Sheet
from campaign.engine.steps.turn_order import PositionDecision, free_positions
from campaign.journal import asked
from campaign.models import Waiting
from campaign.play.scene import Scene
from campaign.sheets.drafts import MOST_WISHES, Draft
from campaign.sheets.filling import Filling

from .battles import Battle, battle_of
from .callers import TOKEN_OPTIONAL, Request
from .commands import ANSWERS, HandInSheet, PickHexes, PickPosition, no_longer_owed
from .errors import answers
from .fields import CommandName, HexId, Player, players

router = Router()

KindName = Literal[
    "start",
    "sheet",
    "position",
    "deploy",
    "attack",
    "report",
    "accept",
    "settle",
    "claim",
    "counter-attack",
    "bye",
    "challenge",
    "fortify",
    "storm",
    "takeover",
    "move",
    "failstate",
    "reconsolidate",
]
RENAMED = {"confirm": "accept"}  # from the kind that is stored


class HexOptions(BaseModel):
    question: str
    legal: list[str] = Field(description="The hexes that may be picked next.")
    complete: bool = Field(description="Whether the hexes picked so far may be sent.")
    declinable: bool = Field(description="Whether picking no hexes is allowed.")


class SheetOptions(BaseModel):
    """What an order sheet's lists may start with. A list that it has no room for is empty."""

    hexes: list[str] = Field(description="A later takeover may also touch an earlier one.")
    fortify: list[str]
    storms: list[str]
    origins: list[str] = Field(description="The hexes that a move may leave.")


class Challenge(BaseModel):
    army: int = Field(description="The challenger's army, which would attack.")
    players: list[Player]
    hex: str = Field(description="Where the battle would be, if it were accepted now.")


class Decision(BaseModel):
    number: int
    kind: KindName
    task: str = Field(description="Completes “waiting on them to …”.")
    rule: str
    army: int | None = Field(description="Null for a decision of the GM's.")
    waits_for: list[Player]
    yours: bool = Field(description="Whether it waits for the token's owner.")
    postponed: bool = Field(description="Whether it is put off, so that nobody need be reminded.")
    deadline: datetime | None
    battle: Battle | None
    challenge: Challenge | None
    hexes: HexOptions | None
    sheet: SheetOptions | None = Field(description="If this token may hand the sheet in.")
    positions: list[int] | None = Field(description="The free positions in the turn order.")
    commands: list[CommandName] = Field(description="Those with which this token may answer it.")
    suggestion: PickHexes | PickPosition | HandInSheet | None = Field(
        description="The autopilot's answer, ready to post, if this token may give it."
    )


class Decisions(BaseModel):
    decisions: list[Decision]


@router.get("/{slug:slug}/decisions", response=answers(Decisions), openapi_extra=TOKEN_OPTIONAL)
def decisions(request: Request, slug: str) -> Decisions:
    """Every decision that is owed, by anyone. An unplayed battle has one for each side."""
    scene = Scene.load(request.auth.viewer(slug))
    return Decisions(decisions=[_decision(request, scene, row) for row in scene.waiting])


@router.get(
    "/{slug:slug}/decisions/{int:number}/hexes",
    response=answers(HexOptions, 409),
    openapi_extra=TOKEN_OPTIONAL,
)
def next_hexes(
    request: Request,
    slug: str,
    number: int,
    picked: Annotated[list[HexId], Query(default_factory=list, max_length=MOST_WISHES)],
) -> HexOptions:
    """What may be picked after the hexes in `picked`. It changes nothing."""
    scene = Scene.load(request.auth.viewer(slug))
    row = next((row for row in scene.waiting if row.number == number), None)
    if row is None:
        raise no_longer_owed(number)
    PickHexes.check_fits(scene.viewer, row)
    return _hex_options(scene, row, picked)


def _decision(request: Request, scene: Scene, row: Waiting) -> Decision:
    viewer, game, decision = scene.viewer, scene.game, row.decision
    campaign = viewer.campaign
    battle = campaign.attacks.get(number=row.attack) if row.attack else None
    waits_for = asked.answering(campaign.people, decision, battle)
    playing = request.auth.may_play and viewer.member is not None
    commands = [
        name
        for name, answer in ANSWERS.items()
        if playing and answer.fits(decision) and answer.is_open_to(viewer, row)
    ]
    return Decision(
        number=row.number,
        kind=RENAMED.get(row.kind, row.kind),  # type: ignore[arg-type]
        task=game.terms.reword(decision.label),
        rule=decision.rule,
        army=row.army_number,
        waits_for=[*map(Player.of, waits_for)],
        yours=viewer.member in waits_for,
        postponed=row.postponed,
        deadline=row.deadline,
        battle=battle_of(request, Summary(battle, scene.armies, viewer)) if battle else None,
        challenge=_challenge(scene, row) if isinstance(decision, ChallengeDecision) else None,
        hexes=_hex_options(scene, row, []) if PickHexes.fits(decision) else None,
        sheet=_sheet_options(scene, row) if "hand-in-sheet" in commands else None,
        positions=free_positions(game) if isinstance(decision, PositionDecision) else None,
        commands=commands,
        suggestion=_suggestion(scene, row) if commands else None,
    )


def _hex_options(scene: Scene, row: Waiting, ids: list[str]) -> HexOptions:
    game, decision = scene.game, row.decision
    assert isinstance(decision, MapDecision)
    picked = decision.checked(game, ids)
    legal = decision.legal(game, picked)
    prompt = decision.prompt(game, picked, legal)
    return HexOptions(
        question=prompt.question,
        legal=[hex.id for hex in legal],
        complete=prompt.ready,
        declinable=decision.declinable,
    )


def _filling(scene: Scene, row: Waiting) -> Filling:
    """From the map alone, and never from a sheet that is stored."""
    return Filling(scene.game, scene.viewer.actor, scene.armies[row.army_number or 0], None)


def _sheet_options(scene: Scene, row: Waiting) -> SheetOptions:
    parts, blank = _filling(scene, row).parts, Draft(Sheet(), 0)
    hexes, fortify, storms, origins = (
        [hex.id for hex in parts[key].lit(blank)] if key in parts else []
        for key in ("hexes", "fortify", "storms", "moves")
    )
    return SheetOptions(hexes=hexes, fortify=fortify, storms=storms, origins=origins)


def _challenge(scene: Scene, row: Waiting) -> Challenge:
    challenge = next(each for each in scene.game.challenges if str(each.number) == row.serial)
    named = players(scene.viewer.campaign.people, list(challenge.attackers))
    try:
        hex = challenges.battle_of(scene.game, challenge).hex
    except Refused:  # It can only be declined now.
        hex = challenge.hex
    return Challenge(army=challenge.attacker, players=named, hex=hex)


def _suggestion(scene: Scene, row: Waiting) -> PickHexes | PickPosition | HandInSheet | None:
    game, decision = scene.game, row.decision
    if isinstance(decision, PositionDecision):
        position = free_positions(game)[0]
        return PickPosition(command="pick-position", decision=row.number, position=position)
    if isinstance(decision, MapDecision):
        hexes = [hex.id for hex in decision.suggest_hexes(game)]
        return PickHexes(command="pick-hexes", decision=row.number, hexes=hexes)
    if HandInSheet.fits(decision):
        return HandInSheet.of(row.number, _filling(scene, row).suggestion())
    return None
