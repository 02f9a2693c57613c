"""Django's admin, narrowed to one campaign at a time and to its GMs.

A list or add page names the campaign as ?campaign=slug. A row's address is the slug and then
the row's own name within the campaign, such as my-war/orks.
"""

from functools import reduce
from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from campaign.models import Campaign
from campaign.web.access import Viewer

from .panel import gm_of


def _address(request: HttpRequest) -> list[str]:
    """As it stands in the URL. The admin's own reading takes the _40 of war_40k for an escape."""
    assert request.resolver_match
    address: str = request.resolver_match.kwargs.get("object_id") or request.GET.get("campaign", "")
    return address.split("/")


def viewer_of(request: HttpRequest) -> Viewer:
    return gm_of(request, _address(request)[0])


class _OneCampaign(admin.SimpleListFilter):
    """Lets ?campaign= through to `Scoped.get_queryset`, and is not drawn."""

    title = parameter_name = "campaign"
    template = "admin/no_filter.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("", "")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset


class Scoped(admin.ModelAdmin[Any]):
    keys: ClassVar[tuple[str, ...]] = ("campaign__slug", "number")  # make up a row's address
    filters: ClassVar[tuple[type[admin.SimpleListFilter], ...]] = ()
    can_add: ClassVar[bool] = False  # and delete

    def list_url(self, campaign: Campaign) -> str:
        return f"{self._url('changelist')}?campaign={campaign.slug}"

    def row_url(self, row: Any, page: str = "change") -> str:
        parts = (str(reduce(getattr, key.split("__"), row)) for key in self.keys)
        return self._url(page, "/".join(parts))

    def _url(self, page: str, *args: str) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return (
            super().get_queryset(request).filter(**{self.keys[0]: viewer_of(request).campaign.slug})
        )

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        try:
            address = dict(zip(self.keys, _address(request), strict=True))
            return self.get_queryset(request).get(**address)
        except (self.model.DoesNotExist, ValueError, ValidationError):
            raise Http404 from None

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [_OneCampaign, *self.filters]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in [each.parameter_name for each in self.filters] + ["campaign"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.can_add
