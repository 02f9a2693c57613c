"""A faction's abilities in words, for its page and its briefings (section 8)."""

from dataclasses import dataclass

from campaign.engine.state.factions import Abilities, God

from .words import plural

BLESSED = {
    God.KHORNE: "Berzerkers or daemons of Khorne",
    God.NURGLE: "Plague Marines or daemons of Nurgle",
    God.SLAANESH: "Noise Marines or daemons of Slaanesh",
    God.TZEENTCH: "Thousand Sons or daemons of Tzeentch",
    God.UNDIVIDED: "Veterans or Furies",
}


@dataclass(frozen=True, slots=True)
class Ability:
    name: str
    rule: str
    text: str
    at_table: bool = False  # the app cannot enforce it, so it goes on the briefing


def describe_abilities(has: Abilities, god: God | None = None) -> list[Ability]:
    rows = _on_the_map(has) + [
        (value, Ability(name, rule, text, at_table=True))
        for value, name, rule, text in _at_the_table(has, god)
    ]
    return sorted((ability for value, ability in rows if value), key=lambda ability: ability.rule)


def _on_the_map(has: Abilities) -> list[tuple[int, Ability]]:
    fortify = f"Each appraisal, fortify a hex on each world: +{has.fortify}% when defended."
    storm = "Each appraisal, storm an enemy hex on each planet. Until the next, it gives nothing."
    barge = f"+{has.battle_barge}% in one spaceport attack each appraisal."
    big = f"A major victory gives {plural(1 + has.big_waaagh, 'claim')}, not one."
    little = "After a minor defeat, claim one hex before the battle hex changes hands."
    webway = (
        f"{plural(has.webway, 'more move')} an appraisal, without a spaceport. Never an attack."
    )
    good = f"Give up a hex for +{has.greater_good}% in one attack."
    mercenary = f"+{has.mercenary_tactics}% in a battle where you use a borrowed choice."
    deep = f"Your lines cross {plural(has.depth, 'more hex')} of the defender's."
    return [
        (has.fortify, Ability("Fortify", "8.1", fortify)),
        (
            has.heroic_regiments,
            Ability("Heroic regiments", "8.1", "Squads that total 100 models may become a hero."),
        ),
        (has.warp_storm, Ability("Warp storm", "8.2", storm)),
        (has.battle_barge, Ability("Battle barge", "8.3", barge)),
        (has.big_waaagh, Ability("Big Waaagh", "8.4", big)),
        (has.little_waaagh, Ability("Little Waaagh", "8.4", little)),
        (has.webway, Ability("Webway", "8.5", webway)),
        (has.greater_good, Ability("Greater good", "8.6", good)),
        (has.mercenary_tactics, Ability("Mercenary tactics", "8.6", mercenary)),
        (has.depth, Ability("Piratical raiders: depth", "8.7", deep)),
        (
            has.seize,
            Ability("Piratical raiders: seize", "8.7", f"+{has.seize} to seize the first turn."),
        ),
    ]


def _at_the_table(has: Abilities, god: God | None) -> list[tuple[int, str, str, str]]:
    barrages = (
        "A command group with a comm-link calls one barrage for each set of manufactorum, "
        "sensor array, bastion and hive that you hold on the world."
    )
    blessed = (
        BLESSED[god] if god else "your god's marines or daemons (Undivided: Veterans or Furies)"
    )
    mastery = (
        "One unit of Veterans is Basic. With an Elites choice it may be Terminators instead, "
        "and with a Support choice a Dreadnought."
    )
    mark = f"Mark of {god.label}" if god else "Blessings"
    raid = "In a scenario with an attacker and a defender, you are the attacker."
    return [
        (has.barrages, "Barrages", "8.1", barrages),
        (has.veterans, "Veterans", "8.1", "Up to half of the army's squads may be veterans."),
        (has.blessings, mark, "8.2", f"One unit of {blessed} is Basic."),
        (has.chapter_mastery, "Chapter mastery", "8.3", mastery),
        (has.mobile, "Mobile", "8.5", "Jetbikes, except the Vyper, take no Support choice."),
        (has.always_attacker, "Piratical raiders", "8.7", raid),
        (has.fleet_of_foot, "Fleet of foot", "8.7", "Troops that do not shoot may run D6 inches."),
    ]
