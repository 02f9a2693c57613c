import secrets
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.engine.state.game import PaceName, Phase, in_appraisal

from .fields import unique_in_campaign
from .people import People
from .settings import SettingsColumns
from .terms import TermColumns

SAMPLE_SLUG = "sample"
SAMPLE_SEASON_SLUG = "sample-season"
SAMPLE_SLUGS = (SAMPLE_SLUG, SAMPLE_SEASON_SLUG)
# The `preset` of a campaign that began with none of Magranax's.
FROM_PACK, FROM_BLANK_PACK = "pack", "blank"


def new_secret() -> str:
    return secrets.token_hex(32)


def new_edition() -> str:
    return secrets.token_hex(8)


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Campaign(SettingsColumns, TermColumns):
    COUNTERS = (
        "last_entry",
        "last_waiting",
        "last_attack",
        "last_loan",
        "last_army",
        "last_rewind",
    )

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    public = models.BooleanField(default=False, help_text="Anyone with the address can read it.")
    preset = models.CharField(max_length=20)
    rosters = models.BooleanField(default=False, help_text="Army rosters and experience (rule 10).")
    ruleset = models.CharField("rule set", max_length=40, blank=True, default="magranax")
    welcome = models.TextField(max_length=2000, blank=True)
    house_rules = models.TextField(max_length=20_000, blank=True)
    # What the GM expected on starting the campaign, before anyone had joined.
    planned_people = models.PositiveIntegerField(null=True)
    planned_armies = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)
    secret = models.CharField(max_length=64, default=new_secret)
    invite = models.CharField(max_length=32, blank=True, default=new_invite, db_index=True)
    edition = models.CharField(max_length=16, default=new_edition)  # changes with the set-up
    # Who took this copy of the sample. Its limits follow them, whoever they make its GM.
    copied_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sample_copies"
    )
    # Since when its rows are being imported. Until they all are, nobody can reach it.
    arriving = models.DateTimeField(null=True)

    pace = models.CharField(max_length=10, default=PaceName.TURNS.value)
    phase = models.CharField(max_length=20, default=Phase.SETUP.value)
    turn = models.PositiveIntegerField(default=0)
    appraisal = models.PositiveIntegerField(default=0)
    queue = models.JSONField(default=list)
    rolled = models.PositiveIntegerField(default=0)
    reconsolidating = models.BooleanField(default=False)
    final_turn = models.PositiveIntegerField(null=True)
    closing = models.BooleanField(default=False)
    byes = models.JSONField(default=list)
    challenges = models.JSONField(default=list)

    # The numbers last given out. No rewind touches them, so none is ever reused.
    last_entry = models.PositiveIntegerField(default=0)
    last_waiting = models.PositiveIntegerField(default=0)
    last_attack = models.PositiveIntegerField(default=0)
    last_loan = models.PositiveIntegerField(default=0)
    last_army = models.PositiveIntegerField(default=0)
    last_rewind = models.PositiveIntegerField(default=0)  # an entry's number

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.slug])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("people", None)
        super().refresh_from_db(*args, **kwargs)

    @cached_property
    def people(self) -> People:
        """For pages. Code that changes the members asks a new `People` afterwards."""
        return People(self)

    @property
    def is_sample(self) -> bool:
        # A club may have taken the season's address before there was a Season preset.
        is_season = self.slug == SAMPLE_SEASON_SLUG and self.preset == "season"
        return is_season or self.slug == SAMPLE_SLUG

    @property
    def began_blank(self) -> bool:
        return self.preset == FROM_BLANK_PACK

    @property
    def has_objectives(self) -> bool:
        return self.factions.exclude(objectives=None).exists()

    @property
    def in_teams(self) -> bool:
        return self.settings.team_size > 1

    @property
    def needs_people(self) -> bool:
        """Whether an army with no account still needs named players, to pair or to record."""
        return self.in_teams or self.settings.by_nights

    @property
    def names_players(self) -> bool:
        """Whether to tell who did what. Alone and by turns, the army's name says it."""
        return self.in_teams or self.by_nights_now

    @property
    def started(self) -> bool:
        return self.phase != Phase.SETUP

    @property
    def ended(self) -> bool:
        return self.phase == Phase.ENDED

    @property
    def by_nights_now(self) -> bool:
        return self.pace == PaceName.NIGHTS

    @property
    def has_nights(self) -> bool:
        """The pace changes only between turns, so it may differ from the setting for a while."""
        return self.settings.by_nights or self.by_nights_now

    @property
    def collecting_sheets(self) -> bool:
        return self.phase == Phase.SHEETS

    @property
    def sheets_now(self) -> bool:
        return self.pace != PaceName.TURNS

    @property
    def is_last_turn(self) -> bool:
        return self.settings.is_last_turn(self.turn, self.final_turn)

    @property
    def moment(self) -> str:
        """How far the campaign has got, in a word or two, such as "Turn 3" or "Appraisal"."""
        last = self.is_last_turn
        if in_appraisal(self.phase, self.appraisal):
            return "Last appraisal" if last else "Appraisal"
        turn = "Last turn" if last else f"Turn {self.turn}"
        words = {Phase.SETUP: "Not started", Phase.TURN: turn, Phase.ENDED: "Ended"}
        return words.get(Phase(self.phase), "Deployment")


class Member(models.Model):
    """A person in a campaign. It keeps their name when their account is gone.

    With an army and no user, it is a player with no account, for whom the GM acts.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    name = models.CharField(max_length=60)
    is_gm = models.BooleanField("GM", default=False)
    army = models.ForeignKey(
        "campaign.Army", models.SET_NULL, null=True, blank=True, related_name="members"
    )
    is_captain = models.BooleanField("captain", default=False)  # one in each army that has players
    force = models.CharField(max_length=60, blank=True)  # the name of the force that they bring
    invite = models.CharField(max_length=32, blank=True, db_index=True)  # to take this place

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number"), unique_in_campaign("user")]

    def __str__(self) -> str:
        return self.name
