"""Choosing a faction, an army name and a colour."""

from functools import cached_property
from typing import Any

from django import forms

from campaign.data.colours import COLOUR_CHOICES, COLOURS, Colour
from campaign.data.factions import FACTIONS
from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.state.factions import God
from campaign.engine.state.settings import MAX_POINTS
from campaign.engine.words import unused_name
from campaign.journal import store
from campaign.models import Army, Campaign, Faction
from campaign.models.fields import choices
from campaign.web.files.pictures import ACCEPT, WHAT_IS_READ

LONGEST_NAME = 60
USUAL_COLOURS = dict(zip(FACTIONS, COLOURS, strict=False))


class ArmyForm(forms.Form):
    """Describes a new army, or changes `army`. Its faction and god are fixed after the start."""

    faction = forms.ModelChoiceField(
        Faction.objects.none(), to_field_name="slug", error_messages={"required": "Pick a faction."}
    )
    god = forms.ChoiceField(
        label="Mark of Chaos",
        choices=choices(God),
        initial=God.UNDIVIDED.value,
        required=False,
        help_text="One unit of that god’s marines or daemons counts as Basic.",
    )
    name = forms.CharField(
        label="Army name",
        max_length=LONGEST_NAME,
        required=False,
        help_text="If you leave this empty, the army takes its faction’s name.",
    )
    colour = forms.ChoiceField(choices=COLOUR_CHOICES, required=False)

    def __init__(self, data: Any, campaign: Campaign, army: Army | None = None) -> None:
        super().__init__(data)
        self.campaign, self.army = campaign, army
        self.fields["faction"].queryset = campaign.factions.all()  # type: ignore[attr-defined]
        if army:
            self.initial = {"faction": army.faction.slug, "name": army.name, "colour": army.colour}
            self.initial |= {"god": army.god or God.UNDIVIDED.value}
            self.fields["faction"].disabled = self.fields["god"].disabled = campaign.started

    @property
    def offers_gods(self) -> bool:
        return Blessings.key in store.load_uses(self.campaign).abilities

    @cached_property
    def others(self) -> list[Army]:
        """The other armies. Read under the campaign's lock, so that two joiners get two colours."""
        return [p for p in self.campaign.armies.all() if p != self.army and not p.out]

    def colours(self) -> list[tuple[Colour, bool]]:
        """Each colour, and whether another army has it."""
        taken = {army.colour for army in self.others}
        return [(colour, colour.slug in taken) for colour in COLOURS.values()]

    def choice(self) -> dict[str, Any]:
        """The arguments for `enrolment`, with defaults for the fields that were left empty."""
        chosen = self.cleaned_data
        faction = chosen["faction"]
        return {
            "faction": faction,
            "name": " ".join(chosen["name"].split()) or self._default_name(faction),
            "colour": chosen["colour"] or self._default_colour(faction),
            "god": chosen["god"],
        }

    def _default_name(self, faction: Faction) -> str:
        taken = [army.name for army in self.campaign.armies.all() if army != self.army]
        return unused_name(faction.name, taken, LONGEST_NAME)

    def _default_colour(self, faction: Faction) -> str:
        if self.army:
            return self.army.colour
        free = [colour.slug for colour, taken in self.colours() if not taken]
        usual = USUAL_COLOURS.get(faction.slug, "")
        # Only a full campaign has no free colour, and it refuses the army anyway.
        if usual in free or not free:
            return usual
        # The first colours are the boldest, but some may be the usual ones of other factions.
        kept = {USUAL_COLOURS.get(each.slug) for each in self.campaign.factions.all()}
        return next((slug for slug in free if slug not in kept), free[-1])


class CapForm(forms.Form):
    cap = forms.IntegerField(
        label="Points",
        min_value=1,
        max_value=MAX_POINTS,
        required=False,
        help_text="Leave this empty if you can play a game of any size.",
    )


class EmblemForm(forms.Form):
    emblem = forms.FileField(
        label="A picture of your emblem",
        widget=forms.FileInput({"accept": ACCEPT}),
        error_messages={"required": "Choose a picture first."},
        help_text=f"{WHAT_IS_READ} A photo is cropped to a square.",
    )


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class PlayerForm(forms.Form):
    name = NameField(label="Player’s name")


class ForceForm(forms.Form):
    force = NameField(
        label="The name of your force",
        required=False,
        help_text="Such as “Third Company”. It is shown beside your name.",
    )
