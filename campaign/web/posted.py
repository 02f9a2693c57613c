"""Reading the numbers that our own pages put in their forms."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict


def number(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    return int(text) if _is_number(text) else None


def required(request: HttpRequest, name: str) -> int:
    return parsed(request.POST.get(name, ""))


def parsed(text: str) -> int:
    if not _is_number(text):
        raise BadRequest("The form was not one of this page's.")
    return int(text)


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def seen(request: HttpRequest) -> int:
    """The campaign's last entry when the form was drawn. Without one, the form counts as old."""
    return number(request.POST, "seen") or 0
