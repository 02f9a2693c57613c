"""What an organiser is asked on starting a campaign."""

from dataclasses import asdict
from datetime import time
from typing import Any

from django import forms

import rulesets
from campaign.data.presets import PRESETS, SEASON, Preset
from campaign.engine import Refused
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE, MIN_ARMIES
from campaign.forecast.club import MAX_NIGHTS, USUAL_NIGHTS, USUAL_PEOPLE, Club, usual_armies
from campaign.models import Calendar
from campaign.models.nights import time_zones
from campaign.nights import dates

# The leads at which a minor victory, a major victory and total slaughter begin (section 5).
OUT_OF_100 = {"minor_margin": 1, "major_margin": 16, "slaughter_margin": 31}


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
        choices=[(7, "Every week"), (14, "Every two weeks"), (28, "Every four weeks")],
        coerce=int,
        empty_value=7,  # type: ignore[arg-type]
        required=False,
    )
    time_zone = forms.ChoiceField(choices=time_zones, required=False)
    scoring = forms.ChoiceField(
        choices=[("few", "A few victory points"), ("hundred", "From 0 to 100")],
        initial="few",
        required=False,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        choices=[(p.slug, p.name) for p in PRESETS.values()], initial=SEASON.slug
    )
    ruleset = forms.ChoiceField(
        label="Rule set",
        choices=[(slug, each.name) for slug, each in rulesets.RULESETS.items()],
        initial=rulesets.DEFAULT,
        help_text="What you play at the table. Its odds are offered for each battle.",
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
        if self.errors or not (given["first"] and self.chosen.settings.by_nights):
            return
        if given["at"] is None:
            raise forms.ValidationError({"at": "Say what time the club night starts."})
        try:
            dates.check_day(Calendar(time_zone=self.zone), given["first"], given["at"])
        except Refused as refusal:
            raise forms.ValidationError({"first": refusal.message}) from None

    @property
    def chosen(self) -> Preset:
        return PRESETS[self.cleaned_data["preset"]]

    @property
    def zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])

    def columns(self) -> dict[str, Any]:
        """The campaign's columns, with the preset's settings suited to the answers."""
        given, club, settings = self.cleaned_data, self.club, self.chosen.settings
        columns = asdict(club.suit(settings) if settings.by_nights else settings)
        columns |= {name: given[name] for name in ("ruleset", "public", "rosters")}
        if given["people"]:
            columns |= {"planned_people": club.people, "planned_armies": club.armies}
        if self.in_teams:
            columns["team_size"] = max(2, club.team_size)
        if given["scoring"] == "hundred":
            columns |= OUT_OF_100
        return columns

    def plan(self) -> dates.Plan | None:
        """The calendar to make, if the campaign is played by nights and has a first date."""
        given = self.cleaned_data
        if not (given["first"] and self.chosen.settings.by_nights):
            return None
        nights = self.club.nights
        return dates.Plan(given["first"], given["at"], nights, given["every_days"], self.zone)
