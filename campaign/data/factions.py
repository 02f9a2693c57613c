"""The seven factions (section 8)."""

from functools import partial

from campaign.engine.abilities import in_battle, in_rosters, on_map
from campaign.engine.abilities.battle_barge import BattleBarge
from campaign.engine.abilities.greater_good import GreaterGood
from campaign.engine.conditions.base import Condition, Scope
from campaign.engine.conditions.hexes import (
    ConfirmHexes,
    HoldConnected,
    HoldHexes,
    HoldNamedHex,
    HoldShare,
)
from campaign.engine.conditions.marked import TargetsFall
from campaign.engine.conditions.sacrifices import MakeSacrifices
from campaign.engine.conditions.tallies import SlayHqs, TakeSouls
from campaign.engine.state.factions import Aim, Faction, Objective, Role, Species, StageOrder


def _hold(amount: int, tile: str, world: str, stage: int = 1) -> Condition:
    return HoldHexes(amount, tile, Scope.WORLD, world, stage=stage)


def _objective(*conditions: Condition) -> Objective:
    return Objective(conditions)


def _aims(primary: Objective, secondary: Objective) -> dict[Aim, Objective]:
    return {Aim.PRIMARY: primary, Aim.SECONDARY: secondary}


def _forces(*lists: str) -> dict[Role, str]:
    return dict(zip(Role, lists, strict=True))


_half = partial(HoldShare, 50)
_HALF_THE_HIVES = _objective(_half("hive", Scope.EACH_PLANET))
_THE_MASTER_HEX = _objective(HoldHexes(1, "master"))

IMPERIAL_GUARD = Faction(
    "imperial-guard",
    "Imperial Guard",
    2,
    _aims(
        _objective(
            _hold(3, "hive", "I"),
            _hold(3, "manufactorum", "II"),
            _hold(2, "manufactorum", "P"),
            _hold(1, "spaceport", "P"),
        ),
        _objective(ConfirmHexes(7)),
    ),
    (
        on_map.Fortification(5),
        in_rosters.HeroicRegiments(),
        in_battle.Barrages(),
        in_rosters.Veterans(),
    ),
    Species.HUMAN,
    "Annaria's arrival silenced the vox and set the hives rioting. Cults, traitors, Ork raids "
    "and falling rock did the rest, and when the dust cleared the most senior officer still "
    "breathing was a colonel. That colonel now answers for a whole system, with six more armies "
    "landing in it.",
    _forces(
        "Command HQ, command squad",
        "Commissar, Rough Rider command",
        "Ogryns, Storm Troopers, Ratlings",
        "Guard squads, Rough Riders, one Chimera",
        "Tanks, Sentinels, heavy weapon teams",
    ),
    emblem="watchtower",
)

CHAOS = Faction(
    "chaos",
    "Chaos",
    3,
    _aims(
        Objective(
            (
                HoldConnected(3, "city", Scope.WORLD, "I"),
                HoldNamedHex(hex="I-E5"),
                _hold(2, "sensor", "III", stage=2),
                _hold(1, "t", "T", stage=2),
                _hold(3, "x", "II", stage=3),
            ),
            StageOrder.LAST_WAITS,
        ),
        Objective(
            (SlayHqs(5), MakeSacrifices(5)),
            any_condition=True,
        ),
    ),
    (on_map.WarpStorm(), in_rosters.Blessings()),
    Species.SPACE_MARINE,
    "A legion has lain frozen under these worlds for longer than anyone above has known. The "
    "hulk's call through the warp is thawing it, and its lord woke first. He means to pull order "
    "down and rise to daemonhood, and he will begin with the few who are already on their feet.",
    _forces(
        "Chaos Lord, Sorcerer, champions, army icon, Daemon Princes, greater daemons",
        "Aspiring champions",
        "Lesser daemons, Terminators, Veterans, Plague Marines, Berzerkers, Thousand Sons, "
        "Noise Marines, bikers",
        "Chaos Space Marines, cultists, Beastmen, one unit of bikers",
        "Daemon Princes, greater daemons, bikers, anything from the support section",
    ),
    emblem="horned-flame",
)

SPACE_MARINES = Faction(
    "space-marines",
    "Space Marines",
    5,
    _aims(_HALF_THE_HIVES, _THE_MASTER_HEX),
    (BattleBarge(5), in_rosters.ChapterMastery()),
    Species.SPACE_MARINE,
    "Their battle barge fell into Annaria's wake 750 years ago, and the warp has only now let it "
    "go. In the meantime they were written down as deserters. No Imperial officer here will take "
    "their orders, so they must win the system back in spite of its defenders.",
    _forces(
        "Captains, Chaplains, Librarians, the standard",
        "Apothecary, Techmarine, Veteran Sergeant",
        "Bikes, and any squad but Assault, Tactical and Scout",
        "Assault, Tactical and Scout squads, one unit of bikes",
        "Bikes, anything from the support section",
    ),
    emblem="spears",
)

ORKS = Faction(
    "orks",
    "Orks",
    3,
    _aims(_objective(HoldHexes(45, scope=Scope.PLANETS)), _THE_MASTER_HEX),
    (on_map.BigWaaagh(1), on_map.LittleWaaagh()),
    Species.ORK,
    "The hulk towed a rok fortress in behind it, and on the rok was a warboss who has never seen "
    "a city without counting how few boyz it would take. Three planets looks to him like the "
    "start of an empire.",
    _forces(
        "Any character but Nobz, Runtherdz and Gretchin assistants",
        "Nobz, Runtherdz, Gretchin assistants",
        "Any 0–1 unit, Nobz, Ogryns, bikes",
        "Goffs, Deathskulls, Evil Sunz, Snakebites, one Battlewagon",
        "Bikes, anything from the support section",
    ),
    emblem="cleavers",
)

ELDAR = Faction(
    "eldar",
    "Eldar",
    4,
    _aims(
        _objective(TargetsFall()),
        _objective(
            HoldHexes(1, "sensor", Scope.EACH_PLANET),
            _hold(1, "t", "T"),
        ),
    ),
    (on_map.Webway(1), in_rosters.Mobile()),
    Species.ELDAR,
    "A Farseer has seen a better future for the Eldar, and a war fleet would only spoil it. So "
    "the task falls to his finest pupil and a small host: see that the right people fail. This "
    "close to the hulk, though, the runes are hard to read.",
    _forces(
        "Avatar, Farseer, Warlock, Exarch",
        "Pirate Captain, Exodite Lord",
        "Anything in aspect armour",
        "Guardians, Pirates, Exodites, Scouts",
        "Wraithguard, anything from the support section",
    ),
    emblem="spindle",
)

TAU = Faction(
    "tau",
    "Tau",
    2,
    _aims(
        _objective(_half(None, Scope.WORLD, "I"), _half(None, Scope.WORLD, "II")),
        _objective(HoldShare(100, "sensor")),
    ),
    (GreaterGood(5), in_battle.MercenaryTactics(5)),
    Species.TAU,
    "An Ethereal came only to survey Magranax, and the hulk closed the way home. With no orders "
    "to be had, he has started bringing the system into the fold himself, and he strikes "
    "bargains that his superiors would not.",
    _forces(
        "Commander, Ethereal",
        "XV8 bodyguards",
        "XV8 teams, XV15 stealth teams",
        "Fire Warriors, Pathfinders, Kroot, hounds, gun drones",
        "Anything from the support section",
    ),
    emblem="dawn",
)

DARK_ELDAR = Faction(
    "dark-eldar",
    "Dark Eldar",
    4,
    _aims(_objective(TakeSouls(500, tiers=(1000, 1500, 2000))), _HALF_THE_HIVES),
    (on_map.Depth(1), in_battle.Seize(2), in_battle.AlwaysAttacker(), in_battle.FleetOfFoot()),
    Species.ELDAR,
    "The Wych Cult of the Razored Palm rides the debris behind Annaria and feeds on each system "
    "that it blinds. Its Dracon did not expect Space Marines and craftworld cousins here, but "
    "such souls fetch far more. A good harvest pays for the voyage; a great one buys a name in "
    "Commorragh.",
    _forces(
        "Archon or Dracon, Haemonculus",
        "Retinue",
        "Wyches, Grotesques, Mandrakes, Hellions, Scourges, warp beasts, Reaver jetbikes",
        "Warriors, one Raider, one unit of Reaver jetbikes",
        "Talos, Raider, Ravager, Reaver jetbikes",
    ),
    emblem="razored-palm",
)

FACTIONS = {
    faction.slug: faction
    for faction in (IMPERIAL_GUARD, CHAOS, SPACE_MARINES, ORKS, ELDAR, TAU, DARK_ELDAR)
}
