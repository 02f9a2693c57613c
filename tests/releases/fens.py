"""A club's own setting for the fixtures: its map and picture, tiles, factions, words and points.

A1  A2  A3  A4  A5  A6        A3 is a watchtower, B1 a harbour and D6 a mere.
  B1  B2  B3  B4  B5  B6      The Isle is a second world, of two hexes.
C1  C2  C3  C4  C5  C6
  D1  D2  D3  D4  D5  D6
"""

from dataclasses import dataclass, replace
from datetime import date, datetime
from datetime import time as clock_time
from random import Random
from zoneinfo import ZoneInfo

from campaign import journal
from campaign.data.presets import SEASON, Preset
from campaign.engine.abilities.on_map import Fortification
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.factions import Faction
from campaign.engine.state.terms import PLAIN_TERMS
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.engine.steps.start import Start
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from campaign.models.terms import term_column
from campaign.nights import dates
from magranax.models import User
from tests.cast import Club, make_user
from tests.maps.pictures import give_picture, picture_file
from tests.sheets.desk import hand_in

WARDENS, REAVERS, WITCHES = 1, 2, 3
GWEN, ADA, BEA, GUS, AMY, BEN = range(1, 7)
TEAMS = {
    "Wardens": ("gold", "gwen", "gus"),
    "Reavers": ("green", "ada", "amy"),
    "Witches": ("teal", "bea", "ben"),
}
# Each army gets three. The Witches' third wish has gone by then.
HOMES = {WARDENS: "F-A1 F-A2 F-B1", REAVERS: "F-A3 F-A4 F-A5", WITCHES: "F-C1 F-C2 F-A1 F-C3"}
TILES = {
    (0, 3): TileKind("tower", "watchtower", "watchtowers", "castle", campaign_points=2),
    (1, 1): TileKind("harbour", "harbour", "harbours", "anchor", spaceport_move=True),
    (3, 6): TileKind("mere", "mere", "meres", "droplet", "#3366aa", impassable=True),
}


def november(day, hour, year=2026):
    """The first night is on the 3rd, at 19:00."""
    return datetime(year, 11, day, hour, tzinfo=ZoneInfo("Europe/London"))


@dataclass(frozen=True)
class Fens(Preset):
    @property
    def factions(self):

        return {
            "wardens": Faction("wardens", "Wardens", 2, {}, emblem="shield"),
            "reavers": Faction("reavers", "Reavers", 2, {}, (Fortification(),), emblem="wolf"),
            "witches": Faction("witches", "Witches", 2, {}, emblem="spider"),
        }


def board():
    places = [(row, column) for row in range(4) for column in range(1, 7)]
    fens = [Hex("F", *place, TILES.get(place, PLAIN)) for place in places]
    worlds = [
        World("F", "The Fens", WorldKind.LAND, fens),
        World("I", "The Isle", WorldKind.LAND, [Hex("I", 0, 1), Hex("I", 0, 2)]),
    ]
    return Board(worlds, {kind.slug: kind for kind in (PLAIN, *TILES.values())})


def account(name):
    return User.objects.filter(username=name).first() or make_user(name)


def found(name, **settings):
    """Three teams of two, with a calendar of four nights. Each has deployed on its home hexes."""
    usual = {"starting_hexes": 3, "team_size": 2, "victory": "points", "use_artifacts": False}
    settings = usual | {"use_lore": False, "earliest_end": 4} | settings
    words = PLAIN_TERMS.written | {
        "move": "sea voyage",
        "move_attack": "raid by sea / raids by sea",
    }
    campaign = create_campaign(
        name,
        Fens("season", "", "", replace(SEASON.settings, **settings)),
        account("gwen"),
        board=board(),
        secret="fens",
        rosters=True,
        ruleset="",
        welcome="Bring *boots*.",
        house_rules="Nobody flies.",
        **{term_column(term): word for term, word in words.items()},
    )
    club = Club(campaign, *(add_member(campaign, account(t[1])) for t in TEAMS.values()), Random(1))
    with journal.editing(campaign, club.gm, "The missions were written."):
        campaign.artifacts.all().delete()
        campaign.missions.create(number=1, name="The causeway", text="Hold the middle.")
        campaign.missions.create(number=2, name="Marsh lights")
    for faction, (colour, captain, mate) in TEAMS.items():
        army = club.add_army(faction.lower(), colour, club.person(captain))
        with journal.editing(campaign, club.gm, f"{mate} joined."):
            enrolment.place(add_member(campaign, account(mate)), army)
    give_picture(club, "F", picture_file((60, 110, 70)))
    plan = dates.Plan(date(2026, 11, 3), clock_time(19), 4, 7, "Europe/London")
    dates.make(campaign, club.gm, plan)
    club.do(Start())
    for army, hexes in HOMES.items():
        hand_in(club, army, hexes)
    return club
