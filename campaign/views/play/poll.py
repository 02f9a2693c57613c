"""What every open map page asks every two seconds."""

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from .asked import number
from .turnstile import is_crowded, one_at_a_time

# What `for_readers` checks, in plain SQL: building its queries would double the cost of a poll.
LAST_ENTRY_IF_READABLE = """
    SELECT last_entry FROM campaign_campaign c
    WHERE slug = %s AND (public OR EXISTS (
        SELECT 1 FROM campaign_member WHERE campaign_id = c.id AND user_id = %s
    ))
"""


@require_safe
def poll(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Only says that there is news. The page then asks for it, along with its latest picks."""
    if is_crowded():  # News can wait for the next poll, so that moves need not wait at all.
        return HttpResponse(status=204, headers={"Retry-After": "2"})
    return _look(request, slug)


@one_at_a_time
def _look(request: HttpRequest, slug: str) -> HttpResponseBase:
    with connection.cursor() as cursor:
        cursor.execute(LAST_ENTRY_IF_READABLE, [slug, request.user.pk])
        row = cursor.fetchone()
    if row is None:
        return HttpResponse(status=404, headers={"HX-Refresh": "true"})
    news = number(request.GET, "seen") != row[0]
    return HttpResponse(status=204, headers={"HX-Trigger": "map:news"} if news else {})
