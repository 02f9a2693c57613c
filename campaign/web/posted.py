"""Reading the numbers that our own pages put in their forms."""

from django.http import HttpRequest, QueryDict


def number(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def seen(request: HttpRequest) -> int:
    """The campaign's last entry when the form was drawn. Without one, the form counts as old."""
    return number(request.POST, "seen") or 0
