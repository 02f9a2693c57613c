from django import forms

from .photos import MOST_IN_A_BATTLE
from .pictures import MAX_MB


class _Files(forms.FileInput):
    allow_multiple_selected = True


class StoryForm(forms.Form):
    """The view reads the photos one by one, so that a bad one does not lose the rest."""

    text = forms.CharField(
        label="Your write-up",
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 10}),
        help_text="Markdown works: **bold**, *italic*, lists, quotes and links.",
    )
    photos = forms.Field(
        required=False,
        # An iPhone converts its HEIC photos when only these are accepted.
        widget=_Files({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        help_text=f"Up to {MOST_IN_A_BATTLE} for a battle, each up to {MAX_MB} MB. They are made "
        "smaller, and lose any record of where they were taken.",
    )
    caption = forms.CharField(
        max_length=200,
        required=False,
        help_text="What these photos show. It is also read out to those who cannot see them.",
    )
