from django.core.exceptions import ValidationError
from django.db import models

from campaign.engine.state.settings import Settings

from .fields import between, values_of


class SettingsColumns(models.Model):
    """The engine's Settings, a column each."""

    starting_artifacts = models.PositiveIntegerField(
        default=8, validators=between(0, 500), help_text="Placed after deployment (1.4)."
    )
    starting_hexes = models.PositiveIntegerField(
        default=5, validators=between(1, 100), help_text="How many each player deploys (2.3)."
    )
    deploy_one_at_a_time = models.BooleanField(
        default=False, help_text="Round the table, not all at once (2.3)."
    )
    first_turn = models.PositiveIntegerField(
        default=1, validators=between(1, 999), help_text="Later for a campaign begun on paper."
    )
    one_battle_at_a_time = models.BooleanField(
        default=False, help_text="Nobody declares while a battle is pending (3.1)."
    )
    appraisal_every = models.PositiveIntegerField(
        default=3,
        validators=between(1, 50),
        help_text="Turns from one appraisal to the next (3.6).",
    )
    attacked_limit = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=between(1, 11),
        help_text="The most times a player is attacked in a turn. Empty is no limit (3.7).",
    )
    away_limit = models.PositiveIntegerField(
        default=2,
        validators=between(0, 50),
        help_text="Turns in a row that anyone may be away (3.7).",
    )
    minor_margin = models.PositiveIntegerField(
        default=1, validators=between(1, 10_000), help_text="Where a minor victory begins (rule 5)."
    )
    major_margin = models.PositiveIntegerField(
        default=4, validators=between(1, 10_000), help_text="Where a major victory begins (rule 5)."
    )
    slaughter_margin = models.PositiveIntegerField(
        default=6, validators=between(1, 10_000), help_text="Where total slaughter begins (rule 5)."
    )
    defender_claims = models.BooleanField(
        default=False, help_text="A defender's big win also gives a claim and protection (5.4)."
    )
    appraisals_count = models.BooleanField(
        default=False, help_text="Each appraisal counts towards confirming a hex (6.1)."
    )
    confirmed_at = models.PositiveIntegerField(
        default=4, validators=between(1, 99), help_text="Attacks held to confirm a hex (6.2)."
    )
    marked_needed = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=between(1, 11),
        help_text="How many marked players must fail or go out. Empty is all of them (8.5).",
    )
    elimination = models.BooleanField(
        default=True, help_text="A wiped-out player who fails the roll is out for good (9.1)."
    )
    earliest_end = models.PositiveIntegerField(
        default=12,
        validators=between(1, 999),
        help_text="From this turn on, completing both objectives ends the campaign (9.2).",
    )
    last_turn = models.PositiveIntegerField(
        null=True,
        blank=True,
        default=18,
        validators=between(1, 999),
        help_text="Empty is no limit (9.2).",
    )

    class Meta:
        abstract = True

    @property
    def settings(self) -> Settings:
        return Settings(**values_of(self, Settings))

    def clean(self) -> None:
        if not self.minor_margin < self.major_margin < self.slaughter_margin:
            raise ValidationError("The margins must rise: minor, then major, then slaughter.")
        if self.last_turn is not None and self.last_turn < self.first_turn:
            raise ValidationError("The last turn cannot come before the first.")
