"""Asking what a map file's unknown tiles are: new kinds, or other names for the campaign's."""

from difflib import get_close_matches
from typing import Any

from django import forms

from campaign.engine.state.tiles import TileKind
from campaign.engine.words import capital, plural
from campaign.maps.files import MapFile
from campaign.maps.files.tile_names import too_many
from campaign.tiles.usage import some_of
from campaign.web.files.text import fold, quoted

from .brushes import Brush

MAKE = ":new"


class MatchingForm(forms.Form):
    csv = forms.CharField(widget=forms.HiddenInput)
    keep = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def __init__(self, found: MapFile, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.found = found
        self.known = {
            s: kind for s, kind in found.board.tiles.items() if kind not in found.new_tiles
        }
        choices = [(slug, f"The same as: {capital(k.name)}") for slug, k in self.known.items()]
        for kind in found.new_tiles:
            self.fields[_field(kind)] = forms.ChoiceField(
                label=quoted(kind.name),
                choices=[(MAKE, "Make a new tile"), *choices],
                initial=MAKE,
                help_text=self._about(kind),
            )

    def _hexes(self, kind: TileKind) -> list[str]:
        return [hex.id for hex in self.found.board.hexes.values() if hex.tile.slug == kind.slug]

    def _about(self, kind: TileKind) -> str:
        hexes = self._hexes(kind)
        names = {fold(each.name): each.name for each in self.known.values()}
        about = f"{plural(len(hexes), 'hex')}: {some_of(hexes)}."
        for close in get_close_matches(fold(kind.name), names, 1, cutoff=0.7):
            about += f" Did you mean {quoted(names[close])}?"
        return about

    @property
    def questions(self) -> list[tuple[Brush, forms.BoundField]]:
        return [(Brush(kind), self[_field(kind)]) for kind in self.found.new_tiles]

    def _match(self, kind: TileKind) -> TileKind:
        return self.known.get(self.cleaned_data.get(_field(kind), MAKE), kind)

    def clean(self) -> None:
        new = self.found.new_tiles
        for kind in new:
            owned = [id for id in self._hexes(kind) if id in self.found.owners]
            if owned and self._match(kind).impassable:
                self.add_error(
                    _field(kind),
                    f"That tile is impassable, but the file gives an owner to {some_of(owned)}.",
                )
        if why := too_many(len(self.known) + sum(self._match(kind) is kind for kind in new)):
            self.add_error(None, f"{why} Match more of these to tiles that it has.")

    def matched(self) -> MapFile:
        """The file with each matched tile replaced."""
        matches = {kind.slug: self._match(kind) for kind in self.found.new_tiles}
        for hex in self.found.board.hexes.values():
            hex.tile = matches.get(hex.tile.slug, hex.tile)
        return self.found


def _field(kind: TileKind) -> str:
    return f"tile-{kind.slug}"
