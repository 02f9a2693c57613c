"""What every form of the panel shares: it knows its campaign, and what was really changed."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

from django import forms
from django.utils.html import format_html

from campaign.models import Campaign
from campaign.templatetags.rules import rule_link

from .fields import ExplainedField, Words, state_limits


class SetupForm(forms.ModelForm[Any]):
    campaign: ClassVar[Campaign]
    words: ClassVar[Mapping[str, Words]] = {}  # by field
    bound_field_class = ExplainedField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        terms = self.campaign.terms
        for name, field in self.fields.items():
            field.label = field.label and terms.reword(str(field.label))
            # The page posts back what it showed, so an old page cannot undo a co-GM's edit.
            field.show_hidden_initial = True
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 4
            elif isinstance(field, forms.TypedChoiceField):
                blank = "Pick one" if field.required else "None"
                choices: Any = field.choices
                field.choices = [(key, label if key else blank) for key, label in choices]
            elif isinstance(field, forms.IntegerField):
                state_limits(field, self.instance._meta.get_field(name))
            if name == "name":
                field.error_messages = {**field.error_messages, "required": "Type a name."}
        for name, words in self.words.items():
            if name in self.fields:
                self.describe(name, words)

    def describe(self, name: str, words: Words) -> None:
        reword, shown = self.campaign.terms.reword, self.explained(name)
        self.fields[name].label = shown.label = reword(words.label)
        shown.unit, shown.usual = words.unit, words.usual
        self.explain(name, words.help, words.rule)

    def explained(self, name: str) -> ExplainedField:
        return cast(ExplainedField, self[name])

    def explain(self, name: str, help: str, rule: str = "") -> None:
        """Give a field its help, with a link to its rule."""
        link = self.link_to(rule) if rule else ""
        self[name].help_text = help and format_html("{} {}", self.campaign.terms.reword(help), link)

    def link_to(self, rule: str) -> str:
        return rule_link(rule, self.campaign)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name in data:
            if self.instance.pk and name in self.initial and name not in self.changed_data:
                data[name] = getattr(self.instance, name)
        if not self.errors:
            self.check(data)
        return data

    def check(self, data: dict[str, Any]) -> None:
        """Refuse what would strand the campaign. Every field is valid by itself."""

    def changes(self) -> list[str]:
        """Each change in words."""
        return [self._change(name) for name in self.changed_data]

    def _change(self, name: str) -> str:
        field, new = self.fields[name], self.cleaned_data[name]
        label = str(field.label)
        if label[1:].islower():
            label = label.lower()
        if isinstance(field.widget, forms.Textarea):
            return f"{label} {'rewritten' if new else 'removed'}"
        if isinstance(new, bool):
            return f"{label} turned {'on' if new else 'off'}"
        return f"{label} from {_shown(field, self.initial[name])} to {_shown(field, new)}"


def _shown(field: forms.Field, value: Any) -> str:
    if value in (None, ""):
        return "none"
    if isinstance(value, tuple):
        value = field.prepare_value(value)
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    return labels.get(str(value)) or (f"“{value}”" if isinstance(value, str) else str(value))
