"""What an organiser is asked on starting a campaign."""

from dataclasses import asdict, replace
from datetime import time
from enum import StrEnum
from typing import Any

from django import forms

import rulesets
from campaign.data.presets import PRESETS, SEASON, Preset
from campaign.engine import Refused
from campaign.engine.state.nights import MAX_NIGHTS
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE, MIN_ARMIES, Settings
from campaign.forecast.club import USUAL_NIGHTS, USUAL_PEOPLE, Club, usual_armies
from campaign.models import Calendar
from campaign.models.nights import time_zones
from campaign.nights import dates

# The leads at which a minor victory, a major victory and total slaughter begin (section 5).
MARGINS = {
    "few": {"minor_margin": 1, "major_margin": 4, "slaughter_margin": 6},
    "hundred": {"minor_margin": 1, "major_margin": 16, "slaughter_margin": 31},
}
RULESETS = [(slug, each.name) for slug, each in rulesets.RULESETS.items()]


class Start(StrEnum):
    """What a campaign starts from. A shipped pack's value names its file in `data/packs/`."""

    MAGRANAX = "magranax"
    REALM = "tarrowmark"
    BLANK = "blank"
    FILE = "file"


def usual_teams(people: int) -> int:
    """Pairs while the factions last, and then larger teams."""
    return max(MIN_ARMIES, min(people // 2, usual_armies(people)))


class ClubForm(forms.Form):
    """The answers that decide how many games there will be. Each may be left out."""

    people = forms.IntegerField(
        label="How many people will play?",
        min_value=MIN_ARMIES,
        max_value=MAX_PEOPLE,
        initial=USUAL_PEOPLE,
        required=False,
        help_text="A guess will do. People can also join after the start.",
    )
    playing = forms.ChoiceField(
        label="Do they play alone or in teams?",
        choices=[("alone", "Alone, with an army each"), ("teams", "In teams that share an army")],
        initial="alone",
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    teams = forms.IntegerField(
        label="How many teams?",
        min_value=MIN_ARMIES,
        max_value=MAX_ARMIES,
        required=False,
        help_text="Leave this empty to take the number that is suggested below.",
    )
    nights = forms.IntegerField(
        label="How many nights?",
        min_value=1,
        max_value=MAX_NIGHTS,
        initial=USUAL_NIGHTS,
        required=False,
    )

    club: Club

    def clean(self) -> None:
        if self.errors.keys() & ClubForm.base_fields:
            return
        given = self.cleaned_data
        people = armies = given["people"] or USUAL_PEOPLE
        if self.in_teams:
            armies = given["teams"] or usual_teams(people)
        elif people > MAX_ARMIES:
            why = f"A campaign has at most {MAX_ARMIES} armies, so {people} people need teams."
            raise forms.ValidationError({"playing": why})
        try:
            self.club = Club(people, armies, given["nights"] or USUAL_NIGHTS)
        except Refused as refusal:
            raise forms.ValidationError({"teams": refusal.message}) from None

    @property
    def in_teams(self) -> bool:
        return bool(self.cleaned_data["playing"] == "teams")


class CampaignForm(ClubForm):
    name = forms.CharField(
        label="Name of the campaign", max_length=80, widget=forms.TextInput({"autofocus": True})
    )
    start = forms.ChoiceField(
        choices=[
            (Start.MAGRANAX.value, "Magranax"),
            (Start.REALM.value, "Tarrowmark"),
            (Start.BLANK.value, "A blank setting"),
            (Start.FILE.value, "A pack from a file"),
        ],
        initial=Start.MAGRANAX.value,
        required=False,
        widget=forms.RadioSelect,
    )
    pack = forms.FileField(
        label="The pack’s file", required=False, widget=forms.FileInput({"accept": ".zip"})
    )
    first = forms.DateField(
        label="First night", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    at = forms.TimeField(
        label="Starting at",
        initial=time(19),
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    every_days = forms.TypedChoiceField(
        label="How often?",
        choices=[(7, "Every week"), (14, "Every 2 weeks"), (28, "Every 4 weeks")],
        coerce=int,
        empty_value=7,  # type: ignore[arg-type]
        required=False,
    )
    time_zone = forms.ChoiceField(choices=time_zones, required=False)
    scoring = forms.ChoiceField(
        choices=[
            ("few", "A few victory points"),
            ("hundred", "From 0 to 100"),
            ("pack", "As the pack says"),
        ],
        initial="few",
        required=False,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        choices=[(p.slug, p.name) for p in PRESETS.values()], initial=SEASON.slug
    )
    pace = forms.ChoiceField(  # for a pack, in place of a preset
        choices=[("nights", "By club nights"), ("turns", "Turn by turn")],
        initial="nights",
        required=False,
        widget=forms.RadioSelect,
    )
    ruleset = forms.ChoiceField(
        label="Rule set",
        choices=RULESETS,
        initial=rulesets.DEFAULT,
        help_text="What you play at the table. Its odds are offered for each battle.",
    )
    own_ruleset = forms.ChoiceField(  # for the blank pack. Any other names its own
        label="Rule set",
        choices=[("", "None of these"), *RULESETS],
        required=False,
        help_text="If you play one of these at the table, its odds are offered for each battle.",
    )
    public = forms.BooleanField(
        label="Anyone with the address can read it",
        required=False,
        help_text="Otherwise it is private, and only those you invite can see it.",
    )
    rosters = forms.BooleanField(
        label="Keep rosters and experience",
        required=False,
        help_text="Units earn experience, and their losses last from game to game.",
    )

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if given.get("start") == Start.FILE and given.get("pack", True) is None:
            self.add_error("pack", "Choose the pack’s file, or another setting to start from.")
        if self.errors or not (given["first"] and self.by_nights):
            return
        if given["at"] is None:
            raise forms.ValidationError({"at": "Say what time the club night starts."})
        try:
            dates.check_day(Calendar(time_zone=self.zone), given["first"], given["at"])
        except Refused as refusal:
            raise forms.ValidationError({"first": refusal.message}) from None

    @property
    def begins_with(self) -> Start:
        return Start(self.cleaned_data["start"] or Start.MAGRANAX)

    @property
    def by_nights(self) -> bool:
        if self.begins_with is Start.MAGRANAX:
            return self.chosen.settings.by_nights
        return bool(self.cleaned_data["pace"] != "turns")

    @property
    def chosen(self) -> Preset:
        return PRESETS[self.cleaned_data["preset"]]

    @property
    def zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])

    def columns(self, settings: Settings) -> dict[str, Any]:
        """The campaign's columns, with a preset's or a pack's settings suited to the answers."""
        given, club = self.cleaned_data, self.club
        settings = replace(settings, by_nights=self.by_nights)
        columns = asdict(club.suit(settings) if settings.by_nights else settings)
        columns |= {name: given[name] for name in ("public", "rosters")}
        if field := {Start.MAGRANAX: "ruleset", Start.BLANK: "own_ruleset"}.get(self.begins_with):
            columns["ruleset"] = given[field]
        if given["people"]:
            columns |= {"planned_people": club.people, "planned_armies": club.armies}
        if self.in_teams:
            columns["team_size"] = max(2, club.team_size)
        return columns | MARGINS.get(given["scoring"], {})

    def plan(self) -> dates.Plan | None:
        """The calendar to make, if the campaign is played by nights and has a first date."""
        given = self.cleaned_data
        if not (given["first"] and self.by_nights):
            return None
        nights = self.club.nights
        return dates.Plan(given["first"], given["at"], nights, given["every_days"], self.zone)
