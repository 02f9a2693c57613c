from django.http import Http404, HttpRequest, HttpResponse

from campaign.journal import store
from campaign.web.access import Viewer, for_readers, page

from . import points, table
from .profiles import profiles
from .records import Records


@for_readers
def standings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = viewer.campaign.armies.with_emblems().prefetch_related("members")
    armies = {army.number: army for army in found}
    rows = table.rows(store.load(viewer.campaign, armies.values()), armies)
    own_first = sorted(rows, key=lambda row: row.army != viewer.army)
    records = Records(viewer.campaign)
    context = {
        "rows": rows,
        "ranked": points.table([row.standing for row in rows], armies),
        "cards": own_first,
        "records": [(row.army, records.of_armies[row.army.number]) for row in rows],
        **records.table(list(armies.values()), viewer.member),
    }
    return page(request, viewer, "standings/standings.html", context)


@for_readers
def factions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "standings/factions.html", {"profiles": profiles(viewer.campaign)})


@for_readers
def faction(request: HttpRequest, viewer: Viewer, faction: str) -> HttpResponse:
    for profile in profiles(viewer.campaign):
        if profile.faction.slug == faction:
            return page(request, viewer, "standings/faction.html", {"profile": profile})
    raise Http404
