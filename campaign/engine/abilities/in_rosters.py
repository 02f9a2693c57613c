"""The abilities that change what a roster may hold."""

from enum import StrEnum

from campaign.engine.state.factions import God

from .base import Ability, Description


class ExceptionKind(StrEnum):
    """What a unit is, where that matters to its faction's exceptions."""

    TRANSPORT = "transport"
    BIKES = "bikes"
    BLESSED = "blessed"
    VETERANS = "veterans"
    TERMINATORS = "terminators"
    DREADNOUGHT = "dreadnought"
    JETBIKES = "jetbikes"
    VETERAN_SQUAD = "veteran-squad"
    ALLY = "ally"


class HeroicRegiments(Ability):
    key, name, rule = "heroic_regiments", "Heroic regiments", "8.1"
    help = "Squads that total 100 models may become a hero."


class Veterans(Ability):
    key, name, rule = "veterans", "Veterans", "8.1"
    help = "Up to half of the army's squads may be veterans."
    at_table = True

    def roster_exceptions(self, god: God | None) -> dict[ExceptionKind, str]:
        return {ExceptionKind.VETERAN_SQUAD: "Veterans: up to half of the squads"}


class Blessings(Ability):
    key, name, rule = "blessings", "Blessings", "8.2"
    needs = "use_choices"
    is_lore = True
    help = "One unit of your god's marines or daemons (Undivided: Veterans or Furies) is Basic."
    at_table = True
    units = {
        God.KHORNE: "Berzerkers or daemons of Khorne",
        God.NURGLE: "Plague Marines or daemons of Nurgle",
        God.SLAANESH: "Noise Marines or daemons of Slaanesh",
        God.TZEENTCH: "Thousand Sons or daemons of Tzeentch",
        God.UNDIVIDED: "Veterans or Furies",
    }

    def describe(self, god: God | None = None) -> Description:
        if god is None:
            return super().describe()
        text = f"One unit of {self.units[god]} is Basic."
        return Description(f"Mark of {god.label}", text, self.rule)

    def roster_exceptions(self, god: God | None) -> dict[ExceptionKind, str]:
        return {ExceptionKind.BLESSED: f"{self.units[god or God.UNDIVIDED]}: one unit is Basic"}


class ChapterMastery(Ability):
    key, name, rule = "chapter_mastery", "Chapter mastery", "8.3"
    needs = "use_choices"
    is_lore = True
    help = (
        "One unit of Veterans is Basic. With an Elites choice it may be Terminators instead, "
        "and with a Support choice a Dreadnought."
    )
    at_table = True

    def roster_exceptions(self, god: God | None) -> dict[ExceptionKind, str]:
        return {
            ExceptionKind.VETERANS: "Veterans: Basic by chapter mastery",
            ExceptionKind.TERMINATORS: "Terminators: the same, if you have an Elites choice",
            ExceptionKind.DREADNOUGHT: "Dreadnought: the same, if you have a Support choice",
        }


class Mobile(Ability):
    key, name, rule = "mobile", "Mobile", "8.5"
    needs = "use_choices"
    is_lore = True
    help = "Jetbikes, except the Vyper, take no Support choice."
    at_table = True

    def roster_exceptions(self, god: God | None) -> dict[ExceptionKind, str]:
        return {ExceptionKind.JETBIKES: "Jetbikes, except a Vyper: no Support choice"}
