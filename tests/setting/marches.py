"""A small campaign of another setting, with its own tiles, factions and words."""

from dataclasses import dataclass, replace
from random import Random

from campaign import engine
from campaign.data.presets import Preset
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import ConfirmHexes, HoldHexes
from campaign.engine.conditions.marked import BeatTargets
from campaign.engine.conditions.sacrifices import MakeSacrifices
from campaign.engine.conditions.tallies import SlayHqs
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.pairing import Pair
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.factions import Aim, Faction, Objective, Role
from campaign.engine.state.settings import SETTINGS, Settings
from campaign.engine.state.terms import PLAIN_TERMS
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.lobby.creating import add_member, create_campaign
from campaign.models.terms import term_column
from tests.cast import Club, make_user

SWITCHES = [name for name, setting in SETTINGS.items() if setting.is_switch]
ALL_OFF = dict.fromkeys(SWITCHES, False)
WORDS = PLAIN_TERMS.written | {"move": "sea voyage", "move_attack": "raid by sea / raids by sea"}

KINDS = [
    PLAIN,
    TileKind("town", "town", "towns", "house", choice="primary_hq", takeover_bonus=True),
    TileKind("keep", "keep", "keeps", "castle", choice="elites", lead_bonus=True),
    TileKind("mill", "mill", "mills", "wheat", choice="support", supply=True),
    TileKind("beacon", "beacon", "beacons", "star", depth=True),
    TileKind("harbour", "harbour", "harbours", "anchor", spaceport_move=True),
]


def board():
    hexes = [
        Hex("M", row, column, KINDS[(row * 5 + column) % 7 % 6])
        for row in range(5)
        for column in range(1, 7)
    ]
    return Board([World("M", "The Marches", WorldKind.LAND, hexes)], {k.slug: k for k in KINDS})


@dataclass(frozen=True)
class Marches(Preset):
    @property
    def factions(self):
        """Between them they have every ability that suits any setting."""
        abilities = [kind() for kind in ABILITIES if not kind.is_lore]
        towns = Objective((HoldHexes(4, "town", Scope.EACH_PLANET),))
        tallies = [SlayHqs(9), BeatTargets(9), HoldHexes(25, scope=Scope.PLANETS)]
        if self.settings.use_artifacts:
            tallies[2] = MakeSacrifices(9)
        if self.settings.use_confirmed_control:
            tallies[1] = ConfirmHexes(9)
        return {
            name.lower(): Faction(
                name.lower(),
                name,
                2,
                {Aim.PRIMARY: towns, Aim.SECONDARY: Objective((tallies[place],))},
                tuple(abilities[place::2]),
                forces=dict.fromkeys(Role, "Knights"),
            )
            for place, name in enumerate(("Wardens", "Reavers", "Witches"))
        }


def make_marches(**switches):
    settings = Settings(use_lore=False, appraisal_every=1, last_turn=2, confirmed_at=2)
    preset = Marches("club", "", "", replace(settings, appraisals_count=True, **switches))
    gm, words = make_user("gm"), {term_column(name): word for name, word in WORDS.items()}
    campaign = create_campaign(
        "The Marches", preset, gm, board=board(), secret="test", rosters=True, ruleset="", **words
    )
    campaign.artifacts.filter(number__gt=4).delete()
    campaign.artifacts.update(name="A relic", description="")
    ann, bob = (add_member(campaign, make_user(name)) for name in ("ann", "bob"))
    club = Club(campaign, campaign.members.get(user=gm), ann, bob, Random(1))
    club.add_army("wardens", "gold", club.gm)
    club.add_army("reavers", "green", ann)
    club.add_army("witches", "teal", bob)
    return club


def next_command(game, rng):
    """What a campaign that plays itself does next. By nights, everyone comes to each night."""
    if decisions := engine.pending(game):
        return self_play(game, decisions[0], rng)
    played = any(
        meeting.due_turn == game.turn for meeting in [*game.meetings, *game.past_attacks.values()]
    )
    return CloseTurn() if played else Pair(list(game.people))
