"""Saying "I'm coming" or "I can't come": on the site, or from a mail with no sign-in."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.engine import Refused
from campaign.models import Member
from campaign.web import posted
from campaign.web.access import Viewer, for_members, page

from . import asking, attendance
from .schedule import Schedule
from .words import named

ANSWERS = {"yes": True, "no": False}
# Marks a browser in which this user has pressed one of the buttons.
TRUSTED = "answers_for"
TRUSTED_SECONDS = 365 * 24 * 60 * 60


def _say(request: HttpRequest, actor: Member, member: Member, turn: int) -> bool:
    campaign, coming = actor.campaign, ANSWERS.get(request.POST.get("coming", ""))
    if coming is None:
        messages.error(request, "Choose “I’m coming” or “I can’t come”.")
        return False
    try:
        attendance.say(campaign, actor, member, turn, coming)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return False
    who = "You are" if actor == member else f"{member.name} is"
    night = named(Schedule(campaign).night(turn))
    messages.success(request, f"{who} {'coming' if coming else 'not coming'} to {night}.")
    return True


@require_POST
@for_members
def attend(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, member = viewer.campaign, viewer.actor
    if request.POST.get("person"):
        member = get_object_or_404(campaign.members, number=posted.number(request.POST, "person"))
    _say(request, viewer.actor, member, posted.number(request.POST, "turn") or 0)
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else campaign.get_absolute_url())


@require_safe
@for_members
def card(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "nights/attendance_update.html", {"back": request.GET.get("next")})


@never_cache
def attend_by_mail(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, as mail scanners open links, and some run scripts.

    The page presses the button by itself only in a browser that is known to be the player's.
    """
    if (found := asking.read_address(token)) is None:
        raise Http404
    member, turn = found
    user = str(member.user_id)
    if request.method == "POST":
        response = redirect("attend-by-mail", token)
        if _say(request, member, member, turn):
            response.set_signed_cookie(
                TRUSTED,
                user,
                max_age=TRUSTED_SECONDS,
                path="/coming/",
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response
    question = asking.question_for(member)
    if question and question.night.turn != turn:
        question = None
    known = user in (str(request.user.pk), request.get_signed_cookie(TRUSTED, None))
    said = request.GET.get("say", "")
    is_new = question and said in ANSWERS and ANSWERS[said] != question.answer
    context = {"member": member, "question": question, "press": said if known and is_new else ""}
    return render(request, "nights/by_mail.html", context)
