from django.core.exceptions import ValidationError
from django.db import models

from campaign.engine.state.settings import SETTINGS, Settings

from .fields import number_or_flag, values_of


class SettingsColumns(models.Model):
    """A column for each of the engine's settings, added below."""

    class Meta:
        abstract = True

    @property
    def settings(self) -> Settings:
        return Settings(**values_of(self, Settings))

    def clean(self) -> None:
        settings = self.settings
        if not settings.minor_margin < settings.major_margin < settings.slaughter_margin:
            raise ValidationError("The margins must rise: minor, then major, then slaughter.")
        if settings.last_turn is not None and settings.last_turn < settings.first_turn:
            raise ValidationError("The last turn cannot come before the first.")


for name, setting in SETTINGS.items():
    column = number_or_flag(setting.default, setting.bounds, optional=bool(setting.empty))
    column.contribute_to_class(SettingsColumns, name)
