"""What holds for every address of the API, whether or not a view is reached."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path

from . import PREFIX, errors

# Any site may call, because only a token gives authority, and no browser adds one by itself.
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
    "Cache-Control": "no-store",
}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Max-Age": "7200",
}


def api_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(PREFIX):
            return get_response(request)
        if request.method == "OPTIONS":
            return with_headers(HttpResponse(status=204, headers=PREFLIGHT))
        if request.method == "HEAD":  # The routes know only GET, and the server drops the body.
            request.method = "GET"
        # A slash at the end makes no difference. curl would show a redirect as an empty answer.
        if not is_valid_path(path := request.path_info):
            request.path_info = path.removesuffix("/") if path.endswith("/") else f"{path}/"
        request.COOKIES = {}
        request.content_type = "application/json"  # or other middleware would read it as a form
        response = get_response(request)
        if response.status_code >= 400 and response["Content-Type"] != "application/json":
            error = errors.in_place_of_a_page(response.status_code)
            error.headers = {n: response[n] for n in ("Allow", "Retry-After") if n in response}
            response = error.response()
        return with_headers(response)

    return middleware


def with_headers(response: HttpResponse) -> HttpResponse:
    for name, value in HEADERS.items():
        response[name] = value
    return response
