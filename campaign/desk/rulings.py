"""What the GM's forms share: a reason that all players see, and showing a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.chronicle import sentences
from campaign.engine import Refused
from campaign.models import Entry
from campaign.web.access import Viewer, page


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="Every player sees this in the chronicle.",
        error_messages={"required": "Give a reason. The players will want to know why."},
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.fields["reason"] = self.fields.pop("reason")  # moves it to the end


@contextmanager
def refusal_on(form: forms.Form) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def ask(
    request: HttpRequest,
    viewer: Viewer,
    form: forms.Form,
    template: str = "desk/ruling.html",
    **context: Any,
) -> HttpResponse:
    return page(request, viewer, template, context | {"form": form}, 422 if form.errors else 200)


def done(request: HttpRequest, viewer: Viewer, entry: Entry, route: str = "desk") -> HttpResponse:
    told = sentences.tell(viewer.campaign, [entry])[0]
    messages.success(request, " ".join(told.sentences[:4]))
    return redirect(route, viewer.campaign.slug)
