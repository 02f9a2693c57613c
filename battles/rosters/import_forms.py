"""The two forms of an import: the list itself, and the preview in which it is corrected."""

import re
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from django import forms
from django.http import QueryDict

from battles.models import Unit
from battles.rosters.files.army_list import MAX_MODELS
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.terms import Terms
from campaign.models import Army, Campaign
from campaign.web.files.text import fold

from . import warp_spiders
from .files import MAX_BYTES, ArmyList, BadFile, Listed, read_army_list
from .forms import role_choices

LEAVE_OUT = "leave-out"
_SPECIES_BY_NAME = {
    Species.NOB: r"nob[zs]?\b",
    Species.KROOT: r"\bkroot",
    Species.HUMAN: r"\bcultist",
}


class ListForm(forms.Form):
    text = forms.CharField(
        label="Paste your list",
        help_text="Copy it as text from your army app, or type a line for each unit.",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "class": "pasted",
                "rows": 9,
                "spellcheck": "false",
                "placeholder": "Heroes\nThe Captain (75 pts)\n\nCore\n10x Guards (100 pts)",
            }
        ),
    )
    file = forms.FileField(
        label="Or choose your army list's file",
        help_text="BattleScribe (.ros, .rosz), New Recruit (.json), text, CSV or .xlsx.",
        required=False,
    )
    found: ArmyList

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            raise forms.ValidationError(
                "You pasted a list and chose a file. To use the pasted list, preview it again. "
                "To use the file, empty the box and choose the file again."
            )
        if not (file or text.strip()):
            raise forms.ValidationError("Paste your list into the box, or choose its file.")
        try:
            self.found = read_army_list(file.read(MAX_BYTES + 1) if file else text.encode())
        except BadFile as error:
            self.add_error("file" if file else "text", forms.ValidationError(error.problems))


@dataclass
class Row:
    unit: Listed
    role: forms.BoundField
    models: forms.BoundField


@dataclass
class Section:
    """The units that the list puts in one category."""

    category: str
    rows: list[Row] = field(default_factory=list)
    question: forms.BoundField | None = None  # the role of them all, where we do not know it


class PreviewForm(forms.Form):
    replace = forms.BooleanField(
        label="Remove the units that are in the roster now",
        help_text="Their XP goes with them: an imported unit starts with none.",
        required=False,
    )

    def __init__(self, found: ArmyList, campaign: Campaign, data: QueryDict | None = None) -> None:
        # Drafts are kept by a field's id, and one list's corrections must not fall on another.
        super().__init__(data, auto_id=f"list-{crc32(repr(found.units).encode())}-%s")
        self.found, self.terms = found, campaign.terms
        self.spiders = [u for u in found.units if warp_spiders.cost_double(campaign, u.name)]
        if self.spiders:
            self.fields["doubling"] = warp_spiders.question(warp_spiders.DOUBLE)
        self.rows = [self._add_row(place, unit) for place, unit in enumerate(found.units)]
        sections: dict[str, Section] = {}
        for row in self.rows:
            category = row.unit.category
            sections.setdefault(fold(category), Section(category)).rows.append(row)
        self.sections = list(sections.values())
        for place, section in enumerate(self.sections):
            if len(section.rows) > 1 and not self._role_of(section.rows[0].unit):
                self._add_question(place, section)

    def _role_of(self, unit: Listed) -> Role | None:
        """A list may give a unit's role by the campaign's own name for it."""
        for role in Role:
            name = self.terms.role(role)
            if unit.category and fold(unit.category) in (fold(name), fold(name.plural)):
                return role
        return unit.role

    def _add_row(self, place: int, unit: Listed) -> Row:
        self.fields[f"role-{place}"] = forms.ChoiceField(
            choices=_roles(self.terms, "Choose a role"),
            initial=self._role_of(unit),
            error_messages={"required": f"Choose a role for {unit.name}, or leave the unit out."},
        )
        self.fields[f"models-{place}"] = forms.IntegerField(
            min_value=1,
            max_value=MAX_MODELS,
            initial=unit.models,
            required=False,
            widget=forms.NumberInput({"inputmode": "numeric", "placeholder": unit.models}),
            error_messages=dict.fromkeys(
                ("invalid", "min_value", "max_value"), f"A unit has 1 to {MAX_MODELS:,} models."
            ),
        )
        return Row(unit, self[f"role-{place}"], self[f"models-{place}"])

    def _add_question(self, place: int, section: Section) -> None:
        self.fields[f"category-{place}"] = forms.ChoiceField(
            label=f"Role for these {len(section.rows)} units",
            choices=_roles(self.terms, "Choose a role", "Leave them out"),
            required=False,
        )
        section.question = self[f"category-{place}"]
        for row in section.rows:
            self.fields[row.role.name] = row.role.field = forms.ChoiceField(
                choices=_roles(self.terms, "As chosen above"), required=False
            )

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        for section in self.sections:
            if not section.question:
                continue
            waiting = [row.role.name for row in section.rows if answers.get(row.role.name) == ""]
            if role := answers.get(section.question.name):
                answers |= dict.fromkeys(waiting, role)
            elif waiting:
                self.add_error(
                    section.question.name, "Choose a role for these units, or one for each below."
                )
        if all(answers.get(row.role.name) == LEAVE_OUT for row in self.rows):
            raise forms.ValidationError("Every unit is left out, so there is nothing to import.")
        return answers

    def unknown_roles(self) -> int:
        return sum(not self._role_of(section.rows[0].unit) for section in self.sections)

    def guesses(self) -> int:
        return sum(unit.models_guessed for unit in self.found.units)

    def _points(self, unit: Listed) -> int:
        double = unit in self.spiders and self.cleaned_data["doubling"] == warp_spiders.DOUBLE
        return warp_spiders.doubled(unit.points) if double else unit.points

    def units(self, army: Army) -> list[Unit]:
        return [
            Unit(
                name=row.unit.name,
                role=role,
                full_strength=self.cleaned_data[row.models.name] or row.unit.models,
                points=self._points(row.unit),
                species=_species(row.unit, army),
            )
            for row in self.rows
            if (role := self.cleaned_data[row.role.name]) != LEAVE_OUT
        ]


def _roles(terms: Terms, blank: str, leave_out: str = "Leave it out") -> list[tuple[str, str]]:
    return [("", blank), *role_choices(terms), (LEAVE_OUT, leave_out)]


def _species(unit: Listed, army: Army) -> str:
    """Guesses a unit's species. In a name like “Boyz with Nob”, the first part decides."""
    name = re.split(r"\bwith\b|\bw/|[+(]", unit.name.lower())[0]
    named = (species for species, words in _SPECIES_BY_NAME.items() if re.search(words, name))
    return unit.species or next(named, army.faction.species)
