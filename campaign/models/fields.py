"""Columns that several models share."""

from collections.abc import Iterable
from dataclasses import fields
from enum import StrEnum
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.engine.state.board import Bonus


def choices(members: Iterable[StrEnum]) -> list[tuple[str, str]]:
    def label(member: StrEnum) -> str:
        text: str = getattr(member, "label", member.value.replace("-", " "))
        return text[0].upper() + text[1:]

    return [(member.value, label(member)) for member in members]


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def number_or_flag(
    default: int | None, bounds: tuple[int, int] | None, *, optional: bool = False
) -> "models.Field[Any, Any]":
    """The column of a setting or an ability. It has no words, so rewording needs no migration."""
    if bounds is None:
        return models.BooleanField(default=bool(default))
    return models.PositiveIntegerField(
        default=default, validators=between(*bounds), null=optional, blank=optional
    )


def values_of(source: object, kind: Any) -> dict[str, Any]:
    """The source's attributes that are named as the dataclass's fields are."""
    return {field.name: getattr(source, field.name) for field in fields(kind)}


def unique_in_campaign(field: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=["campaign", field], name=f"%(class)s_{field}_is_unique")


class BonusColumns(models.Model):
    percent = models.PositiveIntegerField("points %", default=0, validators=between(0, 100))
    primary_hq = models.PositiveIntegerField("Primary HQ", default=0, validators=between(0, 9))
    elites = models.PositiveIntegerField("Elites", default=0, validators=between(0, 9))
    support = models.PositiveIntegerField("Support", default=0, validators=between(0, 9))
    seize = models.PositiveIntegerField("to seize", default=0, validators=between(0, 5))

    class Meta:
        abstract = True

    @property
    def bonus(self) -> Bonus:
        return Bonus(**values_of(self, Bonus))
