from typing import Any

from django import forms

from campaign.models import WorldPicture
from campaign.web.files.pictures import ACCEPT, WHAT_IS_READ

from .keeping import LONGEST_SIDE


class UploadForm(forms.Form):
    picture = forms.FileField(
        label="Picture",
        widget=forms.FileInput({"accept": ACCEPT}),
        help_text=f"{WHAT_IS_READ} The picture is kept at up to {LONGEST_SIDE:,} pixels on its "
        "longer side.",
    )


def _number(name: str, label: str) -> forms.FloatField:
    least, most = WorldPicture.PLACING[name]
    return forms.FloatField(label=label, min_value=least, max_value=most)


class GridForm(forms.Form):
    shape = forms.ChoiceField(
        label="Shape of the hexes",
        choices=[("pointy", "Pointy-topped, in rows"), ("flat", "Flat-topped, in columns")],
        widget=forms.RadioSelect,
    )
    across = _number("across", "Hexes across")
    stretch = _number("stretch", "Vertical stretch, %")
    left = _number("left", "A1 from the left, %")
    top = _number("top", "A1 from the top, %")
    cover = forms.BooleanField(
        label="Cover the picture with hexes",
        required=False,
        help_text="This adds a plain hex on every dotted place. The map editor can erase some.",
    )

    def __init__(self, *args: Any, has_picture: bool, started: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if started or not has_picture:
            del self.fields["cover"]
        if not has_picture:
            for name in WorldPicture.PLACING:
                del self.fields[name]

    @property
    def numbers(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in WorldPicture.PLACING]
