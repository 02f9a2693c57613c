"""Section 8: which of its rules a campaign needs, and what to call them.

Rules 8.1 to 8.7 are numbered by Magranax's factions. Any other faction's ability is explained under
the number of the faction that first had it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.data.factions import FACTIONS
from campaign.engine.abilities.base import Description
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.terms import Terms
from campaign.engine.state.uses import Uses
from campaign.engine.words import listed
from campaign.standings.profiles import Profile

_RULES = {
    "imperial-guard": "8.1",
    "chaos": "8.2",
    "space-marines": "8.3",
    "orks": "8.4",
    "eldar": "8.5",
    "tau": "8.6",
    "dark-eldar": "8.7",
}
_CONDITIONS = {
    "hqs-slain": ("8.2", "Slaying leaders"),
    "marked": ("8.5", "Marked targets"),
    "target-wins": ("8.5", "Marked targets"),
}


@dataclass(frozen=True)
class FactionRule:
    title: str
    profile: Profile | None  # of Magranax's faction, if the campaign has it
    abilities: list[Description]


def faction_rules(
    profiles: Mapping[str, Profile], uses: Uses, terms: Terms
) -> dict[str, FactionRule]:
    """Those that apply, each by a name that a template can look up."""
    found = {}
    for slug, number in _RULES.items():
        abilities = [
            Description(terms.reword(each.name), terms.reword(each.help), number)
            for each in ABILITIES
            if each.rule == number and each.key in uses.abilities
        ]
        topics = [each.name.partition(":")[0] for each in abilities] + [
            title
            for kind, (rule, title) in _CONDITIONS.items()
            if rule == number and kind in uses.conditions
        ]
        if uses.lore and slug in profiles:
            found[slug] = FactionRule(FACTIONS[slug].name, profiles[slug], [])
        elif topics:
            found[slug] = FactionRule(listed(dict.fromkeys(topics)), None, abilities)
    return {slug.replace("-", "_"): rule for slug, rule in found.items()}
