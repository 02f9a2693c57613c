"""The admin site itself: who gets in, and its front page."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.urls import include, path

from campaign.models import Member
from campaign.web.access import Viewer, vocabulary

from .gms import name_gm


def posts_of(request: HttpRequest) -> Any:
    """The memberships in which this person is a GM."""
    members = Member.objects.filter(user=request.user.pk, is_gm=True)
    return members.select_related("campaign").order_by("campaign__name")


def gm_of(request: HttpRequest, slug: str) -> Viewer:
    """A campaign that they do not run is as one that does not exist."""
    member = posts_of(request).filter(campaign__slug=slug).first() if slug.isprintable() else None
    if member is None:
        raise Http404
    return Viewer(member.campaign, member)


class Panel(admin.AdminSite):
    def __init__(self) -> None:
        super().__init__(name="admin")
        self.disable_action("delete_selected")

    def has_permission(self, request: HttpRequest) -> bool:
        if not (request.user.is_superuser or posts_of(request).exists()):
            raise PermissionDenied(
                "The admin panel is for GMs, and you are not the GM of any campaign."
            )
        return True

    def admin_view(self, view: Any, cacheable: bool = False) -> Callable[..., Any]:  # type: ignore[override]
        guarded: Callable[..., Any] = login_required(super().admin_view(view, cacheable))
        return guarded

    def get_urls(self) -> list[Any]:
        # Django's other routes (autocomplete, short cuts by key) reach across campaigns.
        return [
            path("", self.admin_view(self.index), name="index"),
            path("gms/", self.admin_view(name_gm), name="name-gm"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(each.urls))
                for model, each in self._registry.items()
            ),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context = {"title": "Admin panel", "posts": posts_of(request)}
        if slug := request.GET.get("campaign"):
            context |= self.frame(gm_of(request, slug))
        return TemplateResponse(request, "admin/index.html", context)

    def frame(self, viewer: Viewer) -> dict[str, Any]:
        """What every page of one campaign's panel is drawn with."""
        sections: list[Any] = [each for each in self._registry.values() if hasattr(each, "blurb")]
        return {
            "viewer": viewer,
            "campaign": viewer.campaign,
            **vocabulary(viewer.campaign),
            "sections": [
                (each, each.list_url(viewer.campaign))
                for each in sorted(sections, key=lambda each: each.place)
                if each.shown_in(viewer.campaign)
            ],
        }


panel = Panel()
