"""The GM's wishes for a generated map."""

from typing import Any

from django import forms

from campaign.engine.state.board import Board
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES
from campaign.engine.state.tiles import TileKind
from campaign.engine.words import capital
from campaign.maps.files.rows import MAX_WORLDS

from .wishes import HEXES_PER_ARMY, MAX_SEED, Plenty, Wishes

SIZES = {16: "Crowded", HEXES_PER_ARMY: "Usual", 36: "Roomy", 60: "Vast"}
_PLENTY = {
    Plenty.NEEDED: "Only if needed",
    Plenty.FEW: "A few",
    Plenty.SOME: "Some",
    Plenty.MANY: "Many",
    Plenty.VERY_MANY: "Very many",
}


class WishesForm(forms.Form):
    armies = forms.IntegerField(min_value=MIN_ARMIES, max_value=MAX_ARMIES)
    worlds = forms.IntegerField(min_value=1, max_value=MAX_WORLDS)
    size = forms.TypedChoiceField(
        coerce=int, choices=[(n, f"{word}: {n} hexes for each army") for n, word in SIZES.items()]
    )
    seed = forms.IntegerField(min_value=0, max_value=MAX_SEED, widget=forms.HiddenInput)

    def __init__(self, present: Board, armies: int, asked: dict[str, Any]) -> None:
        """Whatever is not `asked` is as usual."""
        usual = Wishes.usual(present, armies * HEXES_PER_ARMY)
        data = {"armies": armies, "worlds": usual.worlds, "size": HEXES_PER_ARMY, "seed": 1}
        data |= {f"tile-{slug}": plenty.value for slug, plenty in usual.mix.items()}
        super().__init__(data | asked)
        self.kinds = [present.tiles[slug] for slug in usual.mix]
        for kind in self.kinds:
            self.fields[f"tile-{kind.slug}"] = forms.TypedChoiceField(
                label=capital(kind.plural),
                coerce=lambda value: Plenty(int(value)),
                choices=[(plenty.value, words) for plenty, words in _PLENTY.items()],
            )

    @property
    def mix(self) -> list[tuple[TileKind, forms.BoundField]]:
        return [(kind, self[f"tile-{kind.slug}"]) for kind in self.kinds]

    def wishes(self, starting_hexes: int) -> Wishes:
        """However crowded, half of the map is left after deployment."""
        data = self.cleaned_data
        mix = {kind.slug: data[f"tile-{kind.slug}"] for kind in self.kinds}
        return Wishes(data["armies"] * max(data["size"], 2 * starting_hexes), data["worlds"], mix)
