"""The forms about one unit."""

from typing import Any, cast

from django import forms

from battles.models import Unit
from battles.odds import recipes
from battles.rosters.files.army_list import MAX_POINTS
from campaign.engine import Refused
from campaign.engine.state.factions import Role
from campaign.engine.state.terms import Terms
from campaign.journal import store
from campaign.models import Army

from . import regiments, warp_spiders
from .exceptions import exceptions_of


def role_choices(terms: Terms) -> list[tuple[str, str]]:
    return [(role.value, terms.role(role).heading) for role in Role]


class UnitForm(forms.ModelForm[Unit]):
    class Meta:
        model = Unit
        fields = ["name", "role", "full_strength", "points", "exception", "species", "equipment"]
        widgets = {"equipment": forms.Textarea({"rows": 3})}
        labels = {"equipment": "Equipment (optional)"}
        help_texts = {
            "exception": "For a unit that your faction may field outside its usual role. "
            "Still give it that role above.",
            "species": "This decides how many souls an enemy gets for slaying its models.",
        }

    def __init__(self, army: Army, *args: Any, is_gm: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        exception = self.fields["exception"]
        assert isinstance(exception, forms.ChoiceField)
        exception.choices = [("", "None"), *exceptions_of(army).items()]
        if (own := self.instance.exception) and own not in exceptions_of(army):
            lapsed = f"{self.instance.get_exception_display()} (the faction no longer has this)"
            exception.choices = [*exception.choices, (own, lapsed)]
        campaign = army.campaign
        cast(forms.ChoiceField, self.fields["role"]).choices = role_choices(campaign.terms)
        if len(list(exception.choices)) == 1:
            del self.fields["exception"]
        if not (campaign.settings.use_lore or store.load_uses(campaign).souls):
            del self.fields["species"]
            self.instance.species = self.instance.species or army.faction.species
        if self.instance.rank:  # a hero's strength, equipment and points are fixed (rule 10.4)
            set_by_the_gm = [] if is_gm else ["points", "equipment"]
            for name in ["role", "full_strength", *set_by_the_gm]:
                self.fields[name].disabled = True

    def save(self, commit: bool = True) -> Unit:
        unit = super().save(commit)
        if "full_strength" in self.changed_data:
            unit.resizings.create(before=self.initial["full_strength"], after=unit.full_strength)
        return unit


class NewUnitForm(UnitForm):
    recipe = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, army: Army, *args: Any, **options: Any) -> None:
        super().__init__(army, *args, **options)
        priced = self.data.get("recipe", "").startswith(warp_spiders.BUILDER)
        if not priced and warp_spiders.cost_double(army.campaign, self.data.get("name", "")):
            self.fields["doubling"] = warp_spiders.question()

    def clean(self) -> dict[str, Any]:
        super().clean()
        given = self.cleaned_data
        if recipes.build(recipe := given.get("recipe", "")):
            self.instance.recipe = recipe
        if given.get("doubling") == warp_spiders.DOUBLE and "points" in given:
            given["points"] = warp_spiders.doubled(given["points"])
        return given


class AskForm(forms.Form):
    deeds = forms.CharField(
        label="What has the unit done to earn this?",
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, unit: Unit, *args: Any) -> None:
        super().__init__(*args)
        self.unit = unit
        self.free = {squad.number: squad for squad in regiments.free_squads(unit)}
        if self.free:
            self.fields["squads"] = forms.TypedMultipleChoiceField(
                label="The other squads of the regiment",
                required=False,
                coerce=int,
                choices=[
                    (n, f"{each} ({each.full_strength} models)") for n, each in self.free.items()
                ],
                widget=forms.CheckboxSelectMultiple,
                help_text=f"With the {unit.full_strength} models of {unit}, they must total "
                f"{regiments.SIZE} at full strength.",
            )

    def clean_squads(self) -> list[Unit]:
        return [self.free[number] for number in sorted(set(self.cleaned_data["squads"]))]

    def clean(self) -> dict[str, Any]:
        if "squads" in self.cleaned_data:
            try:
                regiments.check([self.unit, *self.cleaned_data["squads"]])
            except Refused as refusal:
                self.add_error("squads", refusal.message)
        return self.cleaned_data


class AnswerForm(forms.Form):
    points = forms.IntegerField(
        label="Its cost in points from now on", min_value=0, max_value=MAX_POINTS
    )
    answer = forms.CharField(
        label="A word for its player (optional)", required=False, max_length=300
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.data.get("do") == "decline":  # the cost stays as it is, whatever the box holds
            self.fields["points"].required = False
            self.fields["points"].disabled = True
