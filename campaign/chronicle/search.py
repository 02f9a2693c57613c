"""The log's filters: which entries to read, and which of their events to tell."""

from typing import Any

from django import forms
from django.db.models import Max, Q, QuerySet

from campaign.engine.events import Event
from campaign.journal.entries import armies_named, hexes_named
from campaign.models import Army, Campaign, Entry

# These kinds of event can concern an army that `Entry.armies` does not name.
_NOT_INDEXED = ("order-rolled", "hex-corrected")


class SearchForm(forms.Form):
    player = forms.TypedChoiceField(label="Army", coerce=int, empty_value=None, required=False)
    world = forms.ChoiceField(required=False)
    hex = forms.CharField(
        max_length=16, required=False, widget=forms.TextInput({"placeholder": "Any"})
    )
    turn = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.NumberInput({"placeholder": "Any", "min": 0}),
    )
    order = forms.ChoiceField(
        choices=[("", "Newest first"), ("oldest", "Oldest first")], required=False
    )

    def __init__(self, data: Any, campaign: Campaign, armies: list[Army]) -> None:
        super().__init__(data)
        self.campaign = campaign
        choices: dict[str, list[tuple[Any, str]]] = {
            "player": [(army.number, army.name) for army in armies],
            "world": list(campaign.worlds.values_list("code", "name")),
            "turn": [(turn, str(turn)) for turn in range(campaign.turn + 1)],
        }
        for name, options in choices.items():
            field: Any = self.fields[name]
            field.choices = [("", "Any"), *options]
            noun = (field.label or name).lower()
            field.error_messages["invalid_choice"] = f"This campaign has no {noun} %(value)s."

    def clean_hex(self) -> str:
        typed = self.cleaned_data["hex"]
        if not typed:
            return ""
        if found := self.campaign.hexes.filter(code__iexact=typed).first():
            return found.code
        example = self.campaign.hexes.first()
        raise forms.ValidationError(f"There is no hex {typed}. Type a name such as {example}.")

    @property
    def narrows(self) -> bool:
        return any(self.data.get(name) for name in ("player", "world", "hex", "turn"))

    def entries(self) -> QuerySet[Entry]:
        rows = self.campaign.entries.select_related("member", "news").defer("created", "changes")
        if not self.is_valid():
            return rows.none()
        asked = self.cleaned_data
        if army := asked["player"]:
            about = Q(armies__contains=f" {army} ") | Q(rewound_to__isnull=False)
            for kind in _NOT_INDEXED:
                about |= Q(events__icontains=kind)
            rows = rows.filter(about).defer(None).defer("created")  # `wants` reads the changes
        if world := asked["world"]:
            named = Q(events__icontains=f'"world": "{world}"')
            rows = rows.filter(Q(hexes__contains=f" {world}-") | named)
        if asked["hex"]:
            rows = rows.filter(hexes__contains=f" {asked['hex']} ")
        if (turn := asked["turn"]) is not None:
            # The turn began in an entry that was made in an earlier one.
            earlier = self.campaign.entries.filter(turn__lt=turn).aggregate(turn=Max("turn"))
            began = Q(turn=earlier["turn"] or 0, events__icontains="turn-began")
            rows = rows.filter(Q(turn=turn) | began)
        return rows.order_by("number" if asked["order"] else "-number")

    def wants(self, entry: Entry, event: Event) -> bool:
        army, world, hex = (self.cleaned_data[name] for name in ("player", "world", "hex"))
        armies, hexes = armies_named(event), hexes_named(event)
        if event["kind"] == "order-rolled":
            armies += [roll["player"] for roll in event["rolls"]]
        if army and event["kind"] == "hex-corrected":
            armies += entry.changes.get("hex", {}).get(event["hex"], {}).get("owner", [])
        worlds = [event.get("world"), *(id.rpartition("-")[0] for id in hexes)]
        return army in (None, *armies) and world in ("", *worlds) and hex in ("", *hexes)
