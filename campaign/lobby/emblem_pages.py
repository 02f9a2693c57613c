"""Uploading, removing and serving an army's own emblem."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaign import journal
from campaign.models import Army, ArmyEmblem
from campaign.web.access import Viewer, for_members, for_readers
from campaign.web.files import stored
from campaign.web.files.pictures import check_bytes

from . import emblems
from .army_page import show, their_army
from .forms import EmblemForm


@require_safe
@for_readers
def emblem_file(request: HttpRequest, viewer: Viewer, token: str) -> FileResponse:
    row = get_object_or_404(
        ArmyEmblem, army__campaign=viewer.campaign, image=f"{ArmyEmblem.FOLDER}/{token}.jpg"
    )
    return stored.served(row.image)


@require_POST
@for_members
def upload(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army, form = their_army(viewer, number), EmblemForm(request.POST, request.FILES)
    if form.is_valid():
        file = form.cleaned_data["emblem"]
        try:
            _replace(viewer, army, file)
        except ValidationError as error:
            form.add_error("emblem", f"{file.name} was not uploaded. {error.messages[0]}")
        else:
            messages.success(request, f"{army.name} has a new emblem.")
            return redirect("army", viewer.campaign.slug, number)
    return show(request, viewer, army, emblem_form=form)


def _replace(viewer: Viewer, army: Army, file: UploadedFile) -> None:
    check_bytes(file.size or 0)
    new = emblems.filed(file.read())  # before the lock, since reading a picture is slow
    note = f"{army.name} has a new emblem."
    try:
        with journal.editing(
            viewer.campaign, viewer.actor, note, open_to=army, about=[army.number]
        ):
            emblems.remove(army)
            new.army = their_army(viewer, army.number)  # it may have left in the meantime
            new.save()
    except BaseException:
        stored.discard(new)
        raise


@require_POST
@for_members
def remove(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    army = their_army(viewer, number)
    if hasattr(army, "emblem"):
        note = f"The emblem of {army.name} was removed."
        with journal.editing(viewer.campaign, viewer.actor, note, open_to=army, about=[number]):
            emblems.remove(army)
    messages.success(request, f"{army.name} now shows its faction’s emblem.")
    return redirect("army", viewer.campaign.slug, number)
