"""What the odds pages share: finding the rule set, and answering as the player types."""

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


def respond(
    request: HttpRequest, template: str, address: str, context: dict[str, Any]
) -> HttpResponse:
    """Render the page. htmx gets only the answer, and the form too if an action changed it."""
    verb = action(request).verb
    context["share"] = request.build_absolute_uri(address)
    if "HX-Request" not in request.headers or "HX-History-Restore-Request" in request.headers:
        response = redirect(address) if verb else render(request, template, context)
    else:
        part = "question" if verb not in ("", "roll") else "answer"
        response = render(request, f"{template}#{part}", context)
        response["HX-Retarget"] = f"#{part}"
        response["HX-Replace-Url"] = address
    patch_vary_headers(response, ["HX-Request"])
    return response
