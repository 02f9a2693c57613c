"""What every open map page asks every two seconds."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from .panel_request import number
from .turnstile import is_crowded, one_at_a_time

ADDRESS = re.compile(r"/c/[^/]+/poll/")
# What `for_readers` checks, in plain SQL: building its queries would double the cost of a poll.
LAST_ENTRY_IF_READABLE = """
    SELECT last_entry FROM campaign_campaign c
    WHERE slug = %s AND (public OR EXISTS (
        SELECT 1 FROM campaign_member WHERE campaign_id = c.id AND user_id = %s
    ))
"""


def putting_off_polls(site: WSGIApplication) -> WSGIApplication:
    """In a crowd, news can wait for the next poll, so that moves need not wait at all.

    This comes before Django, whose middleware alone could fill a slow core with 500 pages' polls.
    """

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_crowded() and ADDRESS.fullmatch(environ["PATH_INFO"]):
            start_response("204 No Content", [("Retry-After", "2")])
            return []
        return site(environ, start_response)

    return application


@require_safe
@one_at_a_time
def poll(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Only says that there is news. The page then asks for it, along with its latest picks."""
    with connection.cursor() as cursor:
        cursor.execute(LAST_ENTRY_IF_READABLE, [slug, request.user.pk])
        row = cursor.fetchone()
    if row is None:
        return HttpResponse(status=404, headers={"HX-Refresh": "true"})
    news = number(request.GET, "seen") != row[0]
    return HttpResponse(status=204, headers={"HX-Trigger": "map:news"} if news else {})
