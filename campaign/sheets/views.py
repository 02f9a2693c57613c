"""The order sheet's page. A tap posts the draft, so that no address or log ever holds a wish."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.engine import Phase, Refused
from campaign.engine.state.army import Status
from campaign.journal import handing_in, store
from campaign.models import Army, Campaign
from campaign.play import shared_map
from campaign.play.objectives import aims
from campaign.web import posted
from campaign.web.access import Viewer, for_gms, for_members, page

from .drafts import Draft
from .filling import Filling
from .panel import marks, panel
from .status import deadline, status


@for_members
def order_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if (filling := _filling(request, viewer)) is None:
        return _leave(request, viewer.campaign)
    sent = request.method == "POST"
    draft, refusal = (Draft.read(request.POST) if sent else filling.opening()).on_the_map(
        filling.game
    )
    try:
        draft = filling.edited(draft, request.POST)
    except Refused as refused:
        refusal = refused
    return _show(request, viewer, filling, draft, refusal)


@require_POST
@for_members
def hand_in(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if (filling := _filling(request, viewer)) is None:
        return _leave(request, campaign)
    draft, refusal = Draft.read(request.POST).on_the_map(filling.game)
    if refusal:
        return _show(request, viewer, filling, draft, refusal, 422)
    number, army = filling.game.appraisal, filling.army
    try:
        handing_in.hand_in(
            campaign, viewer.actor, army, draft.sheet, appraisal=number, revision=draft.revision
        )
    except Refused as refused:
        if (filling := _filling(request, viewer)) is None:
            return _leave(request, campaign)
        return _show(request, viewer, filling, draft, refused, 422)
    if not _collecting(campaign, number):
        messages.success(request, "Yours was the last order sheet, so all have been carried out.")
        return redirect(_outcome(campaign, number))
    messages.success(
        request,
        f"The order sheet of {army.name} is handed in. You can change it until the sheets are "
        "carried out.",
    )
    return redirect(campaign)


@for_gms
def close_sheets(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if request.method != "POST" and campaign.collecting_sheets:
        return page(request, viewer, "sheets/close.html", status(viewer))
    number = posted.number(request.POST, "appraisal") or 0
    try:
        handing_in.close(campaign, viewer.actor, appraisal=number, seen=posted.seen(request))
    except Refused as refusal:
        messages.warning(request, refusal.message)
        return redirect(campaign)
    messages.success(request, "The order sheets have been carried out.")
    return redirect(_outcome(campaign, number))


def _collecting(campaign: Campaign, appraisal: int | None) -> bool:
    return (campaign.phase, campaign.appraisal) == (Phase.SHEETS, appraisal)


def _outcome(campaign: Campaign, appraisal: int) -> str:
    if campaign.ended:
        return reverse("closing", args=[campaign.slug])
    if appraisal:
        return reverse("appraisal", args=[campaign.slug, appraisal])
    return reverse("deployment", args=[campaign.slug])


def _filling(request: HttpRequest, viewer: Viewer) -> Filling | None:
    """None if the sheet that is asked for is not being collected."""
    campaign, sent = viewer.campaign, request.method == "POST"
    army = _army(viewer, posted.number(request.POST if sent else request.GET, "seat"))
    number = posted.number(request.POST, "appraisal") if sent else campaign.appraisal
    if not _collecting(campaign, number) or army is None or army.status != Status.PLAYING:
        return None
    rows = army.sheets.filter(appraisal=campaign.appraisal).select_related("member")
    return Filling(store.load(campaign), viewer.actor, army, rows.first())


def _army(viewer: Viewer, number: int | None) -> Army | None:
    """The one asked for; or their own; or, for a GM, one whose sheet nobody else can hand in."""
    campaign, member = viewer.campaign, viewer.actor
    if number is None:
        owing = campaign.armies.filter(number__in=campaign.queue).prefetch_related("members")
        theirs = [army for army in owing if handing_in.may_read(member, army)]
        return viewer.army if viewer.army in theirs or not theirs else theirs[0]
    if (army := campaign.armies.filter(number=number).first()) is None:
        raise Http404
    if not handing_in.may_read(member, army):
        raise PermissionDenied("An order sheet is secret from everyone but the army's own players.")
    return army


def _leave(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        messages.warning(
            request,
            "That order sheet is no longer being collected. Changes that you had not handed in "
            "were not used.",
        )
    else:
        messages.info(request, "You have no order sheet to fill in just now.")
    if "HX-Request" in request.headers:
        return HttpResponse(headers={"HX-Redirect": campaign.get_absolute_url()})
    return redirect(campaign)


def _show(
    request: HttpRequest,
    viewer: Viewer,
    filling: Filling,
    draft: Draft,
    refusal: Refused | None,
    code: int = 200,
) -> HttpResponse:
    campaign, game = viewer.campaign, filling.game
    armies, shown = store.armies(campaign), marks(filling, draft)
    partial = "HX-Request" in request.headers
    context = panel(filling, draft, armies, shown) | {
        "refusal": refusal,
        "may_write": handing_in.may_write(campaign, viewer.actor, filling.army),
        "for_another": filling.army != viewer.army,
        "deadline": deadline(campaign),
        "aims": aims(game, game.armies[filling.army.number]),
        "board": game.board,
        "worlds": list(game.board.worlds.values()),
    }
    if request.method == "POST" and not partial and code == 200:
        # A script paints the marks. A tap that was posted without one needs them drawn.
        context["drawing"] = shared_map.drawing_of(campaign, game, armies.values(), shown["picked"])
    elif not partial or posted.seen(request) != campaign.last_entry:
        drawn = request.POST.get("drawn", "") if partial else ""
        context |= shared_map.for_page(campaign, game, armies.values(), drawn)
    template = "sheets/update.html" if partial else "sheets/sheet.html"
    response = page(request, viewer, template, context, code)
    response["Cache-Control"] = "no-store"
    return response
