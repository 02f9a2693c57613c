"""Adding write-ups and photos to a battle, showing them and removing them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.models import Photo, WriteUp
from battles.reports.outcome import armies_of
from campaign.models import Attack, Member
from campaign.web.access import Viewer, for_members, for_readers, page
from campaign.web.files import stored

from . import photos
from .forms import StoryForm
from .saving import save_story


def _battle(viewer: Viewer, number: int) -> Attack:
    """Finds a battle, even a rewound one, whose story is kept."""
    return get_object_or_404(viewer.campaign.attacks, number=number)


def _back(battle: Attack) -> HttpResponse:
    return redirect(f"{battle.get_absolute_url()}#stories")


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def story(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    battle = _battle(viewer, number)
    if request.method == "POST":
        form = StoryForm(photos.room_in(battle), request.POST, request.FILES)
        if saved := _save(request, viewer.actor, battle, form):
            return saved
    else:
        mine = battle.write_ups.filter(member=viewer.member).first() if viewer.member else None
        form = StoryForm(photos.room_in(battle), initial={"text": mine.text if mine else ""})
    armies = armies_of(viewer.campaign)
    context = {
        "battle": battle,
        "form": form,
        "attacker": armies[battle.attacker],
        "defender": armies[battle.defender],
    }
    return page(request, viewer, "stories/story.html", context, 422 if form.errors else 200)


def _save(
    request: HttpRequest, author: Member, battle: Attack, form: StoryForm
) -> HttpResponse | None:
    """Saves the story and returns a redirect, or else adds the problems to the form's errors."""
    if not form.is_valid():
        if request.FILES:
            form.add_error("photos", "Nothing was saved, so choose your photos again.")
        return None
    text, uploads = form.cleaned_data["text"], form.cleaned_data["photos"] or []
    caption = form.cleaned_data["caption"]
    saved = save_story(battle, author, text, uploads, caption)
    if saved.refusals and saved.photos:
        # Only a form that is answered with a redirect is kept from acting twice.
        messages.error(request, saved.in_words())
        return redirect(request.path)
    if saved.refusals:
        form.add_error("photos", saved.in_words())
    elif caption and not uploads:
        kept = " Your write-up was saved." if text else ""
        form.add_error("caption", f"Choose the photos for this caption, or clear it.{kept}")
    elif not text and not uploads:
        form.add_error("text", "Write something, or choose a photo.")
    else:
        messages.success(request, "Your story is in the chronicle.")
        return _back(battle)
    return None


@require_safe
@for_readers
def photo(
    request: HttpRequest, viewer: Viewer, number: int, token: str, small: bool = False
) -> FileResponse:
    found = get_object_or_404(_battle(viewer, number).photos, token=token)
    return stored.served(found.thumbnail if small else found.image)


def _check_may_remove(viewer: Viewer, thing: Photo | WriteUp) -> None:
    if not viewer.is_gm and thing.member != viewer.member:
        raise PermissionDenied("Only its author or a GM may remove that.")


@require_POST
@for_members
def remove_photo(request: HttpRequest, viewer: Viewer, number: int, token: str) -> HttpResponse:
    battle = _battle(viewer, number)
    found = get_object_or_404(battle.photos, token=token)
    _check_may_remove(viewer, found)
    stored.remove(found)
    messages.success(request, "The photo is removed.")
    return _back(battle)


@require_POST
@for_members
def remove_write_up(request: HttpRequest, viewer: Viewer, number: int, author: int) -> HttpResponse:
    """Removes the write-up by the member numbered `author`. 0 means write-ups with no author."""
    battle = _battle(viewer, number)
    theirs = Q(member__number=author) if author else Q(member=None)
    found = battle.write_ups.filter(theirs).first()
    if found is None:
        raise Http404
    _check_may_remove(viewer, found)
    found.delete()
    messages.success(request, "The write-up is removed.")
    return _back(battle)
