"""The form for one condition of an objective, and the checks on all of them together."""

import re
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.kinds import CONDITIONS
from campaign.engine.state.board import Board
from campaign.engine.words import listed, plural
from campaign.journal import store
from campaign.maps import feasibility
from campaign.models import Campaign, Condition

from .forms import SetupForm
from .scope import viewer_of

MOST_CONDITIONS = 30
MOST_TIERS = 9
# What a field holds when the kind of condition does not use it.
_UNUSED = {
    "amount": 1,
    "tile": "",
    "scope": Scope.MAP.value,
    "world": "",
    "hex": "",
    "tiers": [],
    "appraisals": 1,
}


class TiersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        # "1,000, 1,500" is two numbers.
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", super().clean(value))
        words = re.findall(r"[^\s,;]+", text)
        if len(words) > MOST_TIERS or not all(re.fullmatch("[0-9]{1,7}", word) for word in words):
            raise forms.ValidationError(
                f"Write up to {MOST_TIERS} whole numbers with spaces between, like 1000 1500."
            )
        return [int(word) for word in words]


class LongSelect(forms.Select):
    """Django renders a template for each option, which takes seconds on a large map."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" * (key == value), label) for key, label in self.choices),
        )
        return format_html("<select{}>{}</select>", flatatt({"name": name, **attrs}), options)


class KindSelect(forms.Select):
    """Each option names the fields that its kind uses, and the stylesheet hides the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value:
            option["attrs"]["data-uses"] = " ".join(CONDITIONS[value].uses)
        return option


class ConditionForm(SetupForm):
    board: ClassVar[Board]

    tile = forms.ChoiceField(required=False, help_text="Only hexes of this kind count.")
    world = forms.ChoiceField(required=False)
    hex = forms.ChoiceField(required=False, widget=LongSelect)
    tiers = TiersField(
        label="Better endings",
        required=False,
        max_length=100,
        help_text="Higher totals to aim for, such as 1000 1500 2000. The standings show them.",
    )
    appraisals = forms.IntegerField(
        label="Appraisals in a row",
        required=False,
        initial=1,
        min_value=1,
        help_text="The army must meet the condition at this many appraisals. Usual: 1.",
    )

    class Meta:
        model = Condition
        fields = ["kind", "stage", "amount", "tile", "scope", "world", "hex", "tiers", "appraisals"]
        labels = {"kind": "The army must", "amount": "How many", "scope": "Where"}
        help_texts = {
            "stage": "Conditions with the same stage number are scored together.",
            "amount": "This is a percentage, so 25 means a quarter.",
        }
        widgets = {"kind": KindSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        settings, reword = self.campaign.settings, self.campaign.terms.reword
        fields["kind"].choices = [
            (kind, reword(label))
            for kind, label in fields["kind"].choices
            if kind in ("", self.instance.kind) or CONDITIONS[kind].is_offered(settings)
        ]
        fields["scope"].choices = [(key, reword(label)) for key, label in fields["scope"].choices]
        tiles = [(slug, capfirst(kind.name)) for slug, kind in self.board.tiles.items()]
        fields["tile"].choices = [("", "Any tile"), *tiles]
        worlds = {code: world.name for code, world in self.board.worlds.items()}
        hexes = {id: f"{id} {hex.name}".strip() for id, hex in self.board.hexes.items()}
        for name, choices in (("world", worlds), ("hex", hexes)):
            if old := getattr(self.instance, name):
                choices.setdefault(old, f"{old} (not on this map)")
            fields[name].choices = [("", f"Pick a {name}"), *choices.items()]
        # Read now, as checking the form writes what was typed into the row.
        self.as_saved = self.instance.condition.describe(self.board) if self.instance.pk else ""

    def clean_appraisals(self) -> int:
        return self.cleaned_data["appraisals"] or 1

    def check(self, data: dict[str, Any]) -> None:
        if not self.has_changed():
            return
        uses = CONDITIONS[data["kind"]].uses
        data.update({name: value for name, value in _UNUSED.items() if name not in uses})
        if data["scope"] != Scope.WORLD:
            data["world"] = ""
        condition = Condition(**{name: data[name] for name in self.Meta.fields}).condition
        for name, error in condition.errors().items():
            self.add_error(name, error)
        most = self.campaign.settings.appraisals
        if most and condition.appraisals > most:
            self.add_error("appraisals", f"This campaign has only {plural(most, 'appraisal')}.")
        if not self.errors and (reason := feasibility.why_not(self.board, condition)):
            self.add_error(None, f"Nobody could do that on this map. {reason}")


class ConditionSet(forms.BaseInlineFormSet[Any, Any, Any]):
    campaign: ClassVar[Campaign]

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = "Delete this condition when I save"

    def clean(self) -> None:
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        if any(form.errors for form in kept):
            return
        stages = sorted({form.cleaned_data["stage"] for form in kept if form.cleaned_data})
        if not stages:
            raise forms.ValidationError(
                "An objective needs at least one condition. To remove the whole objective, switch "
                "it off on the faction’s page."
            )
        old = sorted(set(self.instance.conditions.values_list("stage", flat=True)))
        if stages != old and self.campaign.started and self.instance.faction.armies.exists():
            raise forms.ValidationError(
                "This objective is being played, so stages cannot be added or removed. Keep a "
                f"condition in stage{'s' * (len(old) > 1)} {listed(old)}, and none in any other."
            )
        if stages != list(range(1, len(stages) + 1)):
            raise forms.ValidationError("Number the stages from 1, with no gaps.")


class Conditions(admin.StackedInline[Any, Any]):
    model = Condition
    form = ConditionForm
    formset = ConditionSet
    template = "admin/conditions.html"
    extra = 3
    max_num = MOST_CONDITIONS

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, validate_max=True, **kwargs)
        formset.campaign = formset.form.campaign = viewer_of(request).campaign
        formset.form.board = store.load_board(formset.campaign)
        return formset

    def _with_the_objective(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = _with_the_objective
