"""A class that is written but not listed would be offered nowhere."""

from campaign.engine.abilities.base import Ability
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.conditions.base import Condition
from campaign.engine.conditions.kinds import CONDITIONS


def declared(base, attribute):
    """The subclasses, at any depth, that give the attribute a value of their own."""
    found = {each for each in base.__subclasses__() if attribute in vars(each)}
    return found.union(*(declared(each, attribute) for each in base.__subclasses__()))


def test_every_ability_is_listed_under_a_key_of_its_own():
    assert set(ABILITIES) == declared(Ability, "key")
    assert len({each.key for each in ABILITIES}) == len(ABILITIES)


def test_every_kind_of_condition_is_listed_under_a_name_of_its_own():
    assert set(CONDITIONS.values()) == declared(Condition, "kind")
