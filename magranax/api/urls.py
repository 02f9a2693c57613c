from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET
from ninja import NinjaAPI
from ninja.operation import Operation

from . import (
    acting,
    battles,
    callers,
    campaigns,
    decisions,
    entries,
    errors,
    nights,
    standings,
    stream,
    token_pages,
)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients take their names from this, so it leaves out the module's."""
        return operation.view_func.__name__


def _counted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The description is a plain Django view, which no token or limit would otherwise reach."""

    @csrf_exempt
    @require_GET
    def counted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            callers.count_visit(request)
        except errors.ApiError as error:
            return error.response()
        return view(request, **kwargs)

    return counted


api = Api(
    title="Magranax",
    version="1",
    description="For a club's website and chat bots. Answers may gain keys, and lists of names "
    "may gain names. All text is plain, and must be escaped by whoever shows it.",
    urls_namespace="api",
    auth=callers.Token(),
    docs_url=None,  # That page would load its scripts from another site.
    docs_decorator=_counted,
)
for expected in errors.EXPECTED:
    api.add_exception_handler(expected, errors.respond)
for part in (campaigns, standings, battles, nights, entries, decisions, stream, acting):
    api.add_router("campaigns", part.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("account/tokens/", token_pages.make_token, name="make-token"),
    path("account/tokens/revoke/", token_pages.revoke_token, name="revoke-token"),
]
