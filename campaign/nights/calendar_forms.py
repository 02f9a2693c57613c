"""The forms of the GM's calendar."""

from django import forms

from campaign.engine.state.game import PaceName
from campaign.engine.state.nights import MAX_NIGHTS
from campaign.models import Calendar
from campaign.models.nights import time_zones

from .dates import Plan
from .switching import USUAL_APPRAISAL_EVERY

HOW_OFTEN = [
    (7, "Every week"),
    (14, "Every 2 weeks"),
    (21, "Every 3 weeks"),
    (28, "Every 4 weeks"),
    (1, "Every day"),
]


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def _time(label: str) -> forms.TimeField:
    return forms.TimeField(label=label, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class DateForm(forms.Form):
    day = _day("Date")
    at = _time("Starts at")


class PlanForm(forms.Form):
    day = _day("First night")
    at = _time("Starts at")
    every_days = forms.TypedChoiceField(label="How often", choices=HOW_OFTEN, coerce=int)
    nights = forms.IntegerField(label="Number of nights", min_value=1, max_value=MAX_NIGHTS)
    time_zone = forms.ChoiceField(label="The club’s time zone", choices=time_zones)

    @property
    def plan(self) -> Plan:
        given = dict(self.cleaned_data)
        return Plan(first=given.pop("day"), **given)


class ClubForm(forms.ModelForm[Calendar]):
    time_zone = forms.ChoiceField(
        label="The club’s time zone",
        choices=time_zones,
        help_text="A night at 19:00 stays at 19:00 when the clocks change.",
    )
    close_at = _time("Close it at")

    class Meta:
        model = Calendar
        fields = [
            "place",
            "tables",
            "time_zone",
            "ask_days",
            "pair_hours",
            "close_days",
            "close_at",
        ]
        labels = {
            "place": "Where the club meets",
            "tables": "Number of tables",
            "ask_days": "Ask who is coming this many days before a night",
            "pair_hours": "Pair players this many hours before a night",
            "close_days": "Close the turn this many days after a night",
        }
        help_texts = {
            "place": "Only the campaign’s members see this.",
            "tables": "Leave this empty if there are always enough.",
            "pair_hours": "Enter 0 to pair when the night starts. Order sheets are due then too.",
        }

    def clean(self) -> None:
        super().clean()
        ask, pair = self.cleaned_data.get("ask_days"), self.cleaned_data.get("pair_hours")
        if ask and pair and pair >= ask * 24:
            self.add_error(
                "pair_hours", f"Players must be asked first. Enter less than {ask * 24}."
            )


class PaceForm(forms.Form):
    pace = forms.ChoiceField(
        label="How the campaign is played",
        choices=[
            (
                PaceName.NIGHTS,
                "By club nights: those who come are paired, and nobody owes an attack",
            ),
            (PaceName.SHEETS, "By turns, with order sheets for each appraisal"),
            (PaceName.TURNS, "By turns, with one army deciding at a time in each appraisal"),
        ],
        widget=forms.RadioSelect({"class": "choices"}),
    )
    usual = forms.BooleanField(
        label="With club nights, also turn on counter-attacks and hold an appraisal every "
        f"{USUAL_APPRAISAL_EVERY} nights",
        required=False,
        initial=True,
    )
