"""The form of one faction, with a list to add abilities from and a tick for each objective."""

from typing import Any

from django import forms

from campaign.data.emblems import EMBLEM_CHOICES
from campaign.data.factions import FACTIONS
from campaign.engine.abilities.base import PERCENT, Ability
from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.conditions.hexes import HoldShare
from campaign.engine.state.factions import Aim, Role
from campaign.engine.state.settings import Settings
from campaign.engine.words import capital, comparable, listed
from campaign.models import Faction

from .fields import Words
from .forms import SetupForm

AIM_FIELDS = {f"has_{aim}": aim for aim in Aim}
# A faction can be picked as soon as it exists, so a new objective is one that fits any map.
_FIRST_SHARES = {Aim.PRIMARY: 25, Aim.SECONDARY: 15}
_USUAL_NUMBERS = {
    key: number for faction in FACTIONS.values() for key, number in faction.ability_numbers.items()
}


def abilities_for(settings: Settings, faction: Faction | None) -> list[type[Ability]]:
    """Those that suit the campaign, and any others that the faction has and that work."""
    own = [each for each in faction.abilities if each.works(settings)] if faction else []
    return [each for each in ABILITIES if each.is_offered(settings) or each.among(own)]


class EmblemPicker(forms.RadioSelect):
    template_name = "admin/emblem_picker.html"


class FactionForm(SetupForm):
    add_ability = forms.ChoiceField(label="Add an ability", required=False)
    has_primary = forms.BooleanField(label="A primary objective", required=False)
    has_secondary = forms.BooleanField(label="A secondary objective", required=False)
    words = {
        "name": Words("Name", "Players pick a faction by this name when they join."),
        "rating": Words(
            "Strategy rating",
            "The army adds this to the rolls that decide who goes first, so higher is better.",
            "2.2",
            "on the roll",
            "3",
        ),
        "species": Words(
            "Species",
            "What most of its models are. This sets how many souls an enemy takes by killing them.",
        ),
        "backstory": Words("Backstory", "Players read this when they choose a faction."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_new = not self.instance.pk
        self.abilities = [each for each in ABILITIES if each.key in self.fields]
        self.aims = (
            {each.aim for each in self.instance.objectives.all()} if self.instance.pk else set()
        )
        for role in Role:
            if role in self.fields:
                self.fields[role].label = capital(str(self.campaign.terms.role(role)))
        self._offer_emblems()
        self._word_abilities()
        self._word_objectives()

    def _offer_emblems(self) -> None:
        field = self.fields["emblem"]
        field.widget, field.required = EmblemPicker(choices=EMBLEM_CHOICES), False
        field.help_text = "Armies of this faction show this emblem, unless they upload their own."

    def clean_emblem(self) -> str:
        return str(self.cleaned_data["emblem"] or self.instance.emblem)

    def _word_abilities(self) -> None:
        reword, choices = self.campaign.terms.reword, [("", "Pick one")]
        for ability in self.abilities:
            name, help = capital(reword(ability.name)), reword(ability.help)
            field = self.fields[ability.key]
            field.label = name
            field.widget.attrs["data-usual"] = _USUAL_NUMBERS.get(ability.key, 1)
            self.explain(ability.key, ability.help, ability.rule)
            if ability.bounds:
                shown = self.explained(ability.key)
                shown.unit = "%" if ability.bounds == PERCENT else ability.unit
                shown.usual = f"{_USUAL_NUMBERS.get(ability.key, 1)}{'%' * (shown.unit == '%')}"
            choices.append((ability.key, f"{name}. {help}"))
        add_ability: Any = self.fields["add_ability"]
        add_ability.choices, add_ability.show_hidden_initial = choices, False
        if (
            Blessings in self.abilities
            and self.instance.pk
            and (armies := self.instance.armies.exclude(god=""))
        ):
            marks = listed(f"{army} ({army.get_god_display()})" for army in armies)
            warning = f"Removing this removes the mark of {marks}."
            self.explain(Blessings.key, f"{Blessings.help} {warning}", Blessings.rule)

    def _word_objectives(self) -> None:
        usual = self.is_new and not self.campaign.settings.by_points
        for name, aim in AIM_FIELDS.items():
            self.fields[name].initial = usual or aim in self.aims
            self.fields[name].help_text = (
                "Switching this off deletes the objective."
                if aim in self.aims
                else f"A new objective is to hold {_FIRST_SHARES[aim]}% of the map. Save the "
                "faction, and you can then change it."
            )

    @property
    def ability_rows(self) -> list[tuple[forms.BoundField, bool]]:
        """Each ability's field, and whether to show it."""
        fields = [self[ability.key] for ability in self.abilities]
        return [(each, each.value() not in (None, 0, "0") or bool(each.errors)) for each in fields]

    def check(self, data: dict[str, Any]) -> None:
        # The page's script adds an ability as it is picked. Without scripts, saving does.
        if (key := data["add_ability"]) and not data[key]:
            is_flag = isinstance(self.fields[key], forms.BooleanField)
            data[key] = True if is_flag else _USUAL_NUMBERS.get(key, 1)
            self.changed_data.append(key)
        for other in self.campaign.factions.exclude(pk=self.instance.pk):
            if comparable(other.name) == comparable(data["name"]):
                self.add_error("name", f"There is already a faction called {other.name}.")
                return
        if self.campaign.started and self.instance.pk and (armies := self.instance.armies.all()):
            for name, aim in AIM_FIELDS.items():
                if name in self.changed_data and not data[name] and aim in self.aims:
                    self.add_error(name, f"This objective stays, as {listed(armies)} plays it.")

    @property
    def changed_columns(self) -> list[str]:
        return [name for name in self.changed_data if name not in self.declared_fields]

    def changes(self) -> list[str]:
        aims = [
            f"{aim} objective {'added' if self.cleaned_data[name] else 'removed'}"
            for name, aim in AIM_FIELDS.items()
            if name in self.changed_data
        ]
        return [*map(self._change, self.changed_columns), *aims] or ["nothing"]

    def save_objectives(self) -> None:
        """An existing faction follows only the ticks that were changed on this page."""
        for name, aim in AIM_FIELDS.items():
            if not self.is_new and name not in self.changed_data:
                continue
            if not self.cleaned_data[name]:
                self.instance.objectives.filter(aim=aim).delete()
            elif aim not in self.aims:
                objective = self.instance.objectives.create(aim=aim)
                objective.conditions.create(kind=HoldShare.kind, amount=_FIRST_SHARES[aim])
