"""The list of rule sets, and each one's reference."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import rulesets
from rulesets.core.reference import search

from . import pages, sheets
from .builders import roster_query


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"rulesets": rulesets.RULESETS.values(), "roster_query": roster_query(request)}
    return render(request, "odds/index.html", context)


@require_safe
def reference(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset, query = pages.find(slug), request.GET.get("q", "").strip()[:100]
    context = {"ruleset": ruleset, "tab": "reference", "query": query}
    context["sections"] = search(ruleset.reference, query)
    here = sheets.address(request.path, [], q=query)
    return pages.respond(request, "odds/reference.html", here, context)
