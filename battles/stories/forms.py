from typing import Any

from django import forms

from campaign.web.files.pictures import ACCEPT, MAX_MB

from .photos import Room


class _Files(forms.FileInput):
    allow_multiple_selected = True


class StoryForm(forms.Form):
    """A write-up and photos. The view checks each photo, so one bad photo loses no others."""

    text = forms.CharField(
        label="Your write-up",
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 10}),
        help_text="Markdown works: **bold**, *italic*, lists, quotes and links.",
    )
    photos = forms.Field(
        required=False,
        widget=_Files({"accept": ACCEPT, "data-megabytes": MAX_MB}),
    )
    caption = forms.CharField(
        max_length=200,
        required=False,
        help_text="What these photos show. It is also read out to those who cannot see them.",
    )

    def __init__(self, room: Room, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        photos = self.fields["photos"]
        photos.widget.attrs |= {"data-places": room.places, "data-limit": room.limit}
        photos.help_text = (
            f"There is room for {room.places} more, each up to {MAX_MB} MB. Photos are made "
            "smaller, and lose any record of where they were taken."
            if room.places
            else f"There is no room for more. {room.limit}"
        )
