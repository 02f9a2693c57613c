"""The full log: every move, roll and edit, with filters."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaign.models import Campaign
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .chapters import Passage, chapters, passages
from .search import SearchForm

ENTRIES_ON_A_PAGE = 60


def is_asked_for(request: HttpRequest) -> bool:
    """Whether the address has one of the log's filters, which the chronicle's own also takes."""
    return any(name in request.GET for name in (*SearchForm.base_fields, "page"))


def log_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = list(campaign.armies.all())
    by_number = {army.number: army for army in armies}
    search = SearchForm(request.GET, campaign, armies)
    leaf = Paginator(search.entries(), ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    story: list[Passage] = []
    for told in sentences.tell(campaign, leaf, armies=armies):
        turn, oldest_first = search.cleaned_data["turn"], search.cleaned_data["order"]
        parts = [
            part for part in passages(told, search.wants, by_number) if turn in (None, part.turn)
        ]
        story += parts if oldest_first else reversed(parts)
    numbers = {passage.told.entry.attack for passage in story} - {None}
    battles = {row.number: row for row in campaign.attacks.filter(number__in=numbers)}
    for passage in story:
        number = passage.events[0].get("attack") if passage.events else None
        passage.battle = battles.get(number) if isinstance(number, int) else None
        passage.news = getattr(passage.told.entry, "news", None)
    context = {
        "search": search,
        "leaf": leaf,
        "chapters": chapters(story, _ending(campaign)),
    }
    return page(request, viewer, "chronicle/log.html", context)


log = for_readers(log_page)


def _ending(campaign: Campaign) -> int | None:
    endings = campaign.entries.filter(undone=False, events__icontains='"ended"')
    return endings.values_list("number", flat=True).last() if campaign.ended else None
