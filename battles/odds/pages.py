"""What the odds pages share: finding the rule set, and answering as the player types."""

import re
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers

import rulesets


class Action(NamedTuple):
    """A button or a pick, sent as `do=verb:prefix:slug`."""

    verb: str
    prefix: str
    slug: str


def find(slug: str) -> rulesets.RuleSet:
    if slug not in rulesets.RULESETS:
        raise Http404("There is no such rule set.")
    return rulesets.RULESETS[slug]


def action(request: HttpRequest) -> Action:
    sent = next((each for each in request.GET.getlist("do") if each), "")
    return Action(*f"{sent}::".split(":")[:3])


def battle(request: HttpRequest) -> str:
    """The battle that the player came from, as `<campaign>/<number>`."""
    given = request.GET.get("battle", "")
    return given if re.fullmatch(r"[-\w]{1,100}/\d{1,9}", given, re.ASCII) else ""


def respond(
    request: HttpRequest, template: str, address: str, context: dict[str, Any]
) -> HttpResponse:
    """Render the page. htmx gets only the answer, and the form too if an action changed it."""
    verb = action(request).verb
    context["share"] = request.build_absolute_uri(address)
    if came_from := battle(request):
        context |= {"battle": came_from, "battle_query": f"?battle={came_from}"}
        address += f"{'&' if '?' in address else '?'}battle={came_from}"
    if "HX-Request" not in request.headers or "HX-History-Restore-Request" in request.headers:
        response = redirect(address) if verb else render(request, template, context)
    else:
        part = "question" if verb not in ("", "roll") else "answer"
        response = render(request, f"{template}#{part}", context)
        response["HX-Retarget"] = f"#{part}"
        response["HX-Replace-Url"] = address
    patch_vary_headers(response, ["HX-Request"])
    return response
