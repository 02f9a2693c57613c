"""What every form of the panel shares: it knows its campaign, and what was really changed."""

from typing import Any, ClassVar

from django import forms
from django.utils.html import format_html

from campaign.models import Campaign
from campaign.templatetags.rules import rule_link


class SetupForm(forms.ModelForm[Any]):
    campaign: ClassVar[Campaign]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        terms = self.campaign.terms
        for field in self.fields.values():
            field.label = field.label and terms.reword(str(field.label))
            # The page posts back what it showed, so an old page cannot undo a co-GM's edit.
            field.show_hidden_initial = True
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 4
            elif isinstance(field, forms.TypedChoiceField):
                blank = "Pick one" if field.required else "None"
                choices: Any = field.choices
                field.choices = [(key, label if key else blank) for key, label in choices]

    def explain(self, name: str, help: str, rule: str) -> None:
        """Give a field its help, with a link to its rule."""
        link = rule_link(rule, self.campaign) if rule else ""
        self.fields[name].help_text = format_html("{} {}", self.campaign.terms.reword(help), link)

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
