"""What the panel says about a field: its label, its help, its unit and its usual value."""

from dataclasses import dataclass

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


@dataclass(frozen=True)
class Words:
    """They are kept off the models, so that rewording needs no migration."""

    label: str
    help: str = ""
    rule: str = ""
    unit: str = ""
    usual: str = ""


class ExplainedField(forms.BoundField):
    """A field as admin/row.html draws it."""

    unit = ""
    usual = ""
    is_unusual = False


def state_limits(field: forms.IntegerField, column: "models.Field[int, int]") -> None:
    """Whatever is wrong with a number, the error says which numbers would do."""
    low = max(each.limit_value for each in column.validators if isinstance(each, MinValueValidator))
    top = min(each.limit_value for each in column.validators if isinstance(each, MaxValueValidator))
    message = f"Enter a whole number from {low:,} to {top:,}."
    codes = ("required", "invalid", "min_value", "max_value")
    field.error_messages = {**field.error_messages, **dict.fromkeys(codes, message)}
    field.widget.attrs |= {"min": low, "max": top, "inputmode": "numeric"}
