"""One's own campaigns, a campaign's state, and its hexes."""

from typing import Literal

from ninja import Router
from pydantic import BaseModel, Field

from campaign import models
from campaign.data.colours import COLOURS
from campaign.engine import Phase
from campaign.engine.state.game import in_appraisal
from campaign.journal import store

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers
from .fields import Player

router = Router()

PhaseName = Literal["setup", "deployment", "turn", "appraisal", "ended"]


class You(BaseModel):
    """The token's owner, in this campaign."""

    player: int
    army: int | None
    gm: bool

    @classmethod
    def of(cls, member: models.Member) -> "You":
        army = member.army.number if member.army else None
        return cls(player=member.number, army=army, gm=member.is_gm)


class OwnCampaign(BaseModel):
    slug: str
    name: str
    phase: PhaseName
    you: You


class OwnCampaigns(BaseModel):
    campaigns: list[OwnCampaign]


class Army(BaseModel):
    number: int
    name: str
    faction: str = Field(description="Its name.")
    colour: str = Field(examples=["#43c372"])
    status: Literal["joining", "playing", "eliminated", "withdrawn"]
    players: list[Player]


class Campaign(BaseModel):
    slug: str
    name: str
    url: str = Field(description="Its map page.")
    public: bool
    by_nights: bool = Field(description="Whether it is played by club nights, or else by turns.")
    phase: PhaseName
    turn: int = Field(description="The turn under way, or in an appraisal the turn before.")
    last_turn: int | None = Field(description="The turn after which it ends, if that is set.")
    last_entry: int
    armies: list[Army]
    you: You | None = Field(description="Null for a visitor.")


class World(BaseModel):
    code: str
    name: str


class Hex(BaseModel):
    id: str = Field(examples=["I-E5"])
    world: str = Field(description="Its code.")
    name: str | None
    tile: str = Field(description="The name of its kind of tile.")
    neighbours: list[str]
    army: int | None = Field(description="The army that holds it.")
    defences: int = Field(description="Attacks that its holder has beaten off.")
    confirmed: bool = Field(description="Whether its holder has confirmed control.")
    fortified: bool
    storm: bool
    artifact: bool


class Hexes(BaseModel):
    worlds: list[World]
    hexes: list[Hex]


@router.get("/", response=answers(OwnCampaigns))
def my_campaigns(request: Request) -> OwnCampaigns:
    """The campaigns that the token's owner is in."""
    members = request.auth.owner().memberships.select_related("campaign", "army")
    return OwnCampaigns(
        campaigns=[
            OwnCampaign(
                slug=member.campaign.slug,
                name=member.campaign.name,
                phase=_phase(member.campaign),
                you=You.of(member),
            )
            for member in members.order_by("campaign__slug")
        ]
    )


@router.get("/{slug:slug}/", response=answers(Campaign), openapi_extra=TOKEN_OPTIONAL)
def campaign(request: Request, slug: str) -> Campaign:
    """How far the campaign has got, and its armies."""
    viewer = request.auth.viewer(slug)
    row = viewer.campaign
    return Campaign(
        slug=row.slug,
        name=row.name,
        url=request.build_absolute_uri(row.get_absolute_url()),
        public=row.public,
        by_nights=row.by_nights_now if row.started else row.settings.by_nights,
        phase=_phase(row),
        turn=row.turn,
        last_turn=row.settings.ends_after(row.final_turn),
        last_entry=row.last_entry,
        armies=[
            Army(
                number=army.number,
                name=army.name,
                faction=army.faction.name,
                colour=COLOURS[army.colour].rgb,
                status=army.status,  # type: ignore[arg-type]
                players=[Player.of(member) for member in row.people.team(army.number)],
            )
            for army in row.armies.select_related("faction")
        ],
        you=You.of(viewer.member) if viewer.member else None,
    )


@router.get("/{slug:slug}/hexes", response=answers(Hexes), openapi_extra=TOKEN_OPTIONAL)
def hexes(request: Request, slug: str) -> Hexes:
    """The whole map, and who holds each hex."""
    game = store.load(request.auth.viewer(slug).campaign)
    return Hexes(
        worlds=[World(code=world.code, name=world.name) for world in game.board.worlds.values()],
        hexes=[
            Hex(
                id=hex.id,
                world=hex.world,
                name=hex.name or None,
                tile=hex.tile.name,
                neighbours=[each.id for each in hex.neighbours],
                army=hex.owner,
                defences=hex.held,
                confirmed=game.confirmed(hex),
                fortified=hex.fortified,
                storm=hex.storm,
                artifact=hex.artifact,
            )
            for hex in game.board.hexes.values()
        ],
    )


def _phase(campaign: models.Campaign) -> PhaseName:
    """The engine's finer phases come and go with the rules, so they are not offered."""
    if in_appraisal(campaign.phase, campaign.appraisal):
        return "appraisal"
    names: dict[str, PhaseName] = {Phase.SETUP: "setup", Phase.TURN: "turn", Phase.ENDED: "ended"}
    return names.get(campaign.phase, "deployment")
