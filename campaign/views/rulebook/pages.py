from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.access import Viewer, for_readers, page


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


@for_readers
def rulebook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "campaign.html")
