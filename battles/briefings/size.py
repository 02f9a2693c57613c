"""The form for the size of game that the players have agreed (rule 12.9)."""

from django import forms

from campaign.engine.state.settings import MAX_POINTS


class SizeForm(forms.Form):
    prefix = "size"

    points = forms.IntegerField(
        label="Points for each side, before bonuses",
        min_value=1,
        max_value=MAX_POINTS,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"),
            f"Enter a whole number of points, from 1 to {MAX_POINTS:,}.",
        ),
    )
