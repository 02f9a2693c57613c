"""Picking an entry to rewind to, and the preview of what that would do."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaign import journal
from campaign.chronicle import sentences
from campaign.chronicle.timeline import timeline
from campaign.journal import history, store
from campaign.maps.drawing.svg import draw
from campaign.models import Campaign, Entry
from campaign.web.access import Viewer, for_gms, page
from campaign.web.posted import seen

from .rulings import ReasonForm, ask, done, refusal_on

PAGE = 30


def _moments(campaign: Campaign) -> QuerySet[Entry]:
    """The entries that a GM can rewind to: all since the campaign started, newest first."""
    start = campaign.entries.exclude(created={}).values_list("number", flat=True).first()
    if start is None:
        return campaign.entries.none()
    return campaign.entries.filter(number__gte=start).defer("created", "changes").reverse()


def _start_of(campaign: Campaign, turn: int) -> int | None:
    """The number of the entry that began the turn, or None if nothing has been done since."""
    began = {"kind": "turn-began", "turn": turn}
    standing = history.standing_at(campaign, campaign.last_entry)
    entries = _moments(campaign).filter(events__icontains="turn-began").iterator(5)
    start = next((e.number for e in entries if e.number in standing and began in e.events), None)
    return start if start != campaign.last_entry else None


@for_gms
def choose(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    moments = _moments(campaign)
    turns = sorted(moments.filter(turn__gt=0).order_by().values_list("turn", flat=True).distinct())
    turn = next((each for each in turns if str(each) == request.GET.get("turn")), None)
    listed = moments.filter(turn=turn) if turn else moments
    shown = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    context = {
        "shown": shown,
        "turns": turns,
        "turn": turn,
        "start_of_turn": _start_of(campaign, turn or campaign.turn),
        "told": sentences.tell(campaign, shown),
        "last_rewind": moments.filter(number=campaign.last_rewind).first(),
    }
    return page(request, viewer, "desk/rewinds.html", context)


def _lists(campaign: Campaign, to: int) -> list[tuple[str, int, list[sentences.Told]]]:
    """How many moves a rewind would undo and bring back, and the latest of each."""
    lists = []
    for heading, entries in (
        ("undone", history.undone_by(campaign, to)),
        ("brought back", history.restored_by(campaign, to)),
    ):
        if latest := list(entries.defer("created", "changes").reverse()[:PAGE]):
            for entry in latest:
                entry.undone = False  # only for the preview, and not saved
            lists.append((heading, entries.count(), sentences.tell(campaign, latest)))
    return lists


@for_gms
def rewind(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    target = _moments(campaign).filter(number=number).first()
    if target is None:
        raise Http404
    form = ReasonForm(request)
    if form.is_valid():
        with refusal_on(form):
            reason = form.cleaned_data["reason"]
            entry = journal.rewind(campaign, viewer.actor, number, reason, seen(request))
            return done(request, viewer, entry, "rewinds")

    board = store.load_board(campaign)
    timeline(campaign).restore(board, number)
    owners = dict(campaign.hexes.values_list("code", "owner"))
    changed = [id for id, hex in board.hexes.items() if hex.owner != owners[id]]
    armies = list(campaign.armies.all())
    context = {
        "target": sentences.tell(campaign, [target])[0],
        "drawing": draw(
            board,
            armies,
            title=f"The map after entry {number}",
            confirmed_at=campaign.settings.confirmed_at,
            picked=changed,
        ),
        "undoing": number + 1 == campaign.last_rewind,
        "changed": changed,
        "armies": armies,
        "lists": _lists(campaign, number),
        "colour_clashes": [
            (out, heir)
            for out in armies
            for heir in armies
            if out.out and not heir.out and out.colour == heir.colour
        ],
        "automatic": [army for army in armies if army.autopilot],
    }
    return ask(request, viewer, form, "desk/rewind.html", **context)
