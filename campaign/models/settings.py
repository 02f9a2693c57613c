from operator import attrgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.engine.state.settings import SETTINGS, Setting, Settings, Value

from .fields import number_or_flag
from .number_lists import NumbersField

_settings_of = attrgetter(*SETTINGS)


class SettingsColumns(models.Model):
    """A column for each of the engine's settings, added below."""

    class Meta:
        abstract = True

    @property
    def settings(self) -> Settings:
        return Settings(*_settings_of(self))

    def change_settings(self, **values: Value) -> None:
        """Saves these settings. Call it inside `journal.editing`."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)

    def clean(self) -> None:
        settings = self.settings
        if not settings.minor_margin < settings.major_margin < settings.slaughter_margin:
            raise ValidationError(
                "A major victory must need a bigger lead than a minor victory, and total slaughter "
                "a bigger lead still."
            )
        if settings.last_turn is not None and settings.last_turn < settings.first_turn:
            raise ValidationError("The last turn cannot come before the first.")


def _column(setting: Setting) -> models.Field[Any, Any]:
    if isinstance(setting.default, str):
        return models.CharField(max_length=20, default=setting.default, choices=setting.choices)
    if isinstance(setting.default, tuple):
        assert setting.bounds
        return NumbersField(default=setting.default, bounds=setting.bounds)
    return number_or_flag(setting.default, setting.bounds, optional=bool(setting.empty))


for name, setting in SETTINGS.items():
    _column(setting).contribute_to_class(SettingsColumns, name)
