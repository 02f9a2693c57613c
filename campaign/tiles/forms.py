"""The form for one kind of tile."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaign.admin.forms import SetupForm
from campaign.data.tile_icons import ICON_GROUPS, TILE_ICONS
from campaign.engine.state.factions import Role
from campaign.engine.state.tiles import MAX_TILE_KINDS, MAX_TILE_NAME, PLAIN, PLAIN_SLUG
from campaign.engine.words import article, listed, plural_noun
from campaign.journal import store
from campaign.models import Campaign, TileKind
from campaign.web.files.text import fold, quoted, tidy

from .guessing import COLOURS
from .naming import free_slug
from .usage import Usage, some_of

EFFECTS = (
    "choice",
    "takeover_bonus",
    "depth",
    "spaceport_move",
    "supply",
    "lead_bonus",
    "barrage",
    "campaign_points",
    "briefing_line",
)
_RAINBOW = "gold", "orange", "red", "pink", "violet", "blue", "teal", "green", "grey"
SUGGESTED_COLOURS = [*(COLOURS[name] for name in _RAINBOW), "#ffffff"]


class TileForm(SetupForm):
    icon = forms.ChoiceField(choices=[(name, name) for name in TILE_ICONS])

    class Meta:
        model = TileKind
        fields = [
            "name",
            "plural",
            "icon",
            "colour",
            "points",
            "other_names",
            "impassable",
            *EFFECTS,
        ]
        labels = {"points": "Game size, in points", "other_names": "Other names in map files"}
        help_texts = {
            "name": "Write it as you would mid-sentence: “watchtower”, “King’s Road”.",
            "plural": "Leave this empty for the usual plural.",
            "points": "What each side brings to a battle here. Hexes already painted keep theirs.",
            "other_names": "Optional. Letters or names that your spreadsheets use for this tile, "
            "with commas between them.",
        }
        error_messages = {"colour": {"invalid": "Give a colour like #4fc27a."}}
        widgets = {"colour": forms.ColorInput({"list": "colours"})}

    def __init__(self, campaign: Campaign, usage: Usage, *args: Any, **kwargs: Any) -> None:
        self.campaign, self.usage = campaign, usage  # type: ignore[misc]
        super().__init__(*args, **kwargs)
        self.others = list(campaign.tile_kinds.exclude(pk=self.instance.pk))
        self.fields["plural"].required = self.fields["campaign_points"].required = False
        self._word_effects()
        for name in self._not_offered():
            del self.fields[name]

    def _word_effects(self) -> None:
        terms, rolls = self.campaign.terms, self.campaign.settings.use_pregame_rolls
        choice: Any = self.fields["choice"]
        choice.choices = [
            (role, f"One {terms.role(Role(role))} choice" if role else "None")
            for role, _ in choice.choices
        ]
        words = {
            "impassable": (
                "Impassable",
                "Nobody can hold this tile, and no attack or supply line goes through it.",
                "1.3",
            ),
            "choice": (
                "Force choice",
                "For each of these hexes, its owner gets this choice in battles on the same world.",
                "4.2",
            ),
            "takeover_bonus": (
                "Easier takeovers",
                "In each appraisal, armies roll dice to take over empty hexes. Each of these hexes "
                "adds 1 to its owner’s dice on the same world.",
                "7.3",
            ),
            "depth": (
                "Deeper attacks",
                "Each of these hexes lets its owner attack through one enemy hex on the same world"
                f"{', and adds 1 to the roll to force objective play' * rolls}.",
                "3.3",
            ),
            "spaceport_move": (
                terms.move.heading,
                f"Each of these hexes gives its owner one {terms.move} in each appraisal, to take "
                "or attack a hex anywhere on the map.",
                "7.4",
            ),
            "supply": (
                "Supply",
                "In a battle, the side that has more of these hexes in reach of the battle brings "
                "up to 10% more points.",
                "4.3",
            ),
            "lead_bonus": (
                "Faster reinforcements",
                "In a battle, the side that holds more of these hexes on the world adds up to 3 to "
                "its rolls to "
                f"{'seize the initiative and to ' * rolls}bring on reinforcements.",
                "4.4",
            ),
            "barrage": (
                "Part of a barrage",
                "A faction with barrages gets one for each set that it holds on a world. A set is "
                "one hex of every kind that has this ticked.",
                "8.1",
            ),
            "campaign_points": (
                "Extra campaign points",
                "Campaign points decide who wins. These are added to the "
                f"{self.campaign.settings.points_per_hex} that any hex gives its owner.",
                "9.5",
            ),
            "briefing_line": (
                "Line for the briefing",
                "Optional. A rule of your own, such as “Your cavalry may move before the first "
                "turn.” Whoever holds this tile reads it before each battle on the same world.",
                "1.3",
            ),
        }
        for name, (label, help, rule) in words.items():
            self.fields[name].label = label
            self.explain(name, help, rule)

    def _not_offered(self) -> Iterator[str]:
        """An effect that is switched off keeps its stored value, for when it is on again."""
        uses = store.load_uses(self.campaign)
        offered = {
            "impassable": self.instance.slug != PLAIN_SLUG,
            "choice": uses.choices,
            "takeover_bonus": uses.takeovers,
            "spaceport_move": uses.settings.use_moves,
            "barrage": "barrages" in uses.abilities,
            "campaign_points": uses.campaign_points,
        }
        return (name for name, is_offered in offered.items() if not is_offered)

    @property
    def effects(self) -> list[forms.BoundField]:
        return [self[name] for name in EFFECTS if name in self.fields]

    @property
    def icon_groups(self) -> dict[str, list[str]]:
        return ICON_GROUPS

    @property
    def first_icon(self) -> str:
        """The icon that the page first showed. The other fields' widgets post theirs themselves."""
        icon: str = self.data.get(self.add_initial_prefix("icon"), self.initial["icon"])
        return icon

    def clean_name(self) -> str:
        if not (name := tidy(self.cleaned_data["name"])):
            raise forms.ValidationError("Give the tile a name.")
        self._check_unused(name, aliases=False)
        return name

    def clean_colour(self) -> str:
        colour: str = self.cleaned_data["colour"]
        return colour.lower()

    def clean_campaign_points(self) -> int:
        return self.cleaned_data["campaign_points"] or 0

    def clean_other_names(self) -> str:
        names: str = tidy(self.cleaned_data["other_names"])
        if "other_names" in self.changed_data:
            for name in filter(None, map(str.strip, names.split(","))):
                self._check_unused(name, aliases=True)
        return names

    def _check_unused(self, name: str, *, aliases: bool) -> None:
        for other in self.others:
            names = [other.name, *[other.slug, *other.other_names.split(",")] * aliases]
            if (fold(name) or name) in {fold(each) or each.strip() for each in names}:
                raise forms.ValidationError(
                    f"{quoted(name)} already means the tile {quoted(other.name)}."
                    if aliases
                    else f"This campaign already has a tile called {quoted(other.name)}."
                )

    def check(self, data: dict[str, Any]) -> None:
        row = self.instance
        if not row.pk:
            row.slug = free_slug(data["name"], [other.slug for other in self.others])
            if len(self.others) >= MAX_TILE_KINDS:
                self.add_error(
                    None, f"A campaign has at most {MAX_TILE_KINDS} kinds of tile. Delete one."
                )
        # Whoever renames a hive and leaves "hives" standing wants the new name's plural.
        left_behind = data["name"].lower() != row.name.lower() and data["plural"] == row.plural
        if not data["plural"] or (left_behind and row.plural == plural_noun(row.name)):
            data["plural"] = plural_noun(data["name"])[:MAX_TILE_NAME]
        if "impassable" in data and (why := self._why_not_so_passable(data)):
            self.add_error("impassable", why)
        elif data.get("impassable"):  # so that no effect comes back with its switch
            for name in set(EFFECTS) - self.fields.keys():
                setattr(row, name, getattr(PLAIN, name))

    def _why_not_so_passable(self, data: dict[str, Any]) -> str:
        usage, impassable = self.usage, data["impassable"]
        if impassable != self.instance.impassable:
            if self.campaign.started and usage.hexes:
                return (
                    "Play has begun and the map has such hexes, so they can no longer be made "
                    f"{'impassable' if impassable else 'passable'}."
                )
            if impassable and (owned := [hex.id for hex in usage.hexes if hex.owner is not None]):
                return f"Nobody can hold an impassable hex, but {some_of(owned)} would stay held."
            if impassable and usage.objectives:
                return (
                    f"Nobody could hold {article(data['name'])} {data['name']}, so first change "
                    f"what these objectives ask for: {listed(usage.objectives)}."
                )
        if impassable and (given := [quoted(str(f.label)) for f in self.effects if data[f.name]]):
            return f"Nobody can hold an impassable hex, so it gives nothing. Clear {listed(given)}."
        return ""
