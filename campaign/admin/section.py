"""One section of the panel: the pages for a kind of row, with each edit told in the journal."""

from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from campaign import journal
from campaign.models import Army, Campaign
from campaign.web.access import Viewer

from .forms import SetupForm
from .panel import panel
from .scope import Scoped, viewer_of


class Section(Scoped):
    label: ClassVar[str]
    blurb: ClassVar[str]
    icon: ClassVar[str]
    place: ClassVar[int]  # among the tabs
    goes_with_it: ClassVar[str] = ""  # said before a row is deleted

    form = SetupForm
    list_display_links = None
    list_per_page = 60
    preserve_filters = False
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def shown_in(self, campaign: Campaign) -> bool:
        return True

    @admin.display(description="Name")
    def link(self, row: Any) -> str:
        return format_html('<a href="{}">{}</a>', self.row_url(row), row)

    def why_it_stays(self, campaign: Campaign, row: Any) -> str:
        """The reason that the row cannot be deleted, if there is one."""
        return ""

    def add_row(self, campaign: Campaign, row: Any) -> None:
        row.campaign = campaign
        row.save()

    def save_new(self, campaign: Campaign, form: SetupForm) -> None:
        self.add_row(campaign, form.instance)

    def change_row(self, form: SetupForm, formsets: list[Any]) -> str:
        """Write only what was changed, and say what that was."""
        form.instance.save(update_fields=form.changed_data)
        return "; ".join(form.changes())

    def subject(self, row: Any) -> str:
        """Completes "Changed …"."""
        return f"the {self.opts.verbose_name} {row}"

    # Pages

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "campaign" not in request.GET:
            return redirect("admin:index")
        context = self.frame(viewer_of(request)) | {"title": self.label}
        return super().changelist_view(request, context)

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        with transaction.atomic():
            return super().changeform_view(request, object_id, form_url, self._locked(request))

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        with transaction.atomic():
            return super().delete_view(request, object_id, self._locked(request))

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        return redirect("chronicle", viewer_of(request).campaign.slug)

    def _locked(self, request: HttpRequest) -> dict[str, Any]:
        """A form is checked under the lock, so that play cannot move on before it is saved."""
        viewer = viewer_of(request)
        if request.method == "POST":
            journal.lock(viewer.campaign)
        return self.frame(viewer)

    def frame(self, viewer: Viewer) -> dict[str, Any]:
        return panel.frame(viewer) | {"section": self}

    def unused_fields(self, campaign: Campaign) -> Collection[str]:
        """Those to leave off the form, because the campaign has no use for them."""
        return ()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        unused = self.unused_fields(viewer_of(request).campaign)
        fieldsets: Any = super().get_fieldsets(request, obj)
        return [
            (title, options | {"fields": names})
            for title, options in fieldsets
            if (names := [name for name in options["fields"] if name not in unused])
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)  # a new class each time
        form.campaign = viewer_of(request).campaign
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"] and self.can_add:
            context["delete_url"] = self.row_url(context["original"], "delete")
        return super().render_change_form(request, context, *args, **kwargs)

    # Saving

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """`save_related` saves the row too, so that one edit is one entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        if change and not any(each.has_changed() for each in (form, *formsets)):
            messages.info(request, "Nothing was changed.")
            return
        viewer, row = viewer_of(request), form.instance
        about = [row.number] if isinstance(row, Army) else []
        with journal.editing(viewer.campaign, viewer.actor, about=about) as entry:
            if change:
                entry.note = f"Changed {self.subject(row)}: {self.change_row(form, formsets)}."
            else:
                self.save_new(viewer.campaign, form)
                entry.note = f"Added {self.subject(row)}."
            viewer.campaign.refresh_from_db()
        messages.success(request, entry.note)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        reason = self.why_it_stays(viewer_of(request).campaign, objs[0])
        return [], {}, set(), [reason] if reason else []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        viewer, note = viewer_of(request), f"Deleted {self.subject(obj)}."
        with journal.editing(viewer.campaign, viewer.actor, note):
            obj.delete()
        messages.success(request, note)

    def response_add(
        self, request: HttpRequest, obj: Any, post_url_continue: str | None = None
    ) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if "_continue" in request.POST:
            return redirect(self.row_url(obj))
        return redirect(self.list_url(viewer_of(request).campaign))

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        return redirect(self.list_url(viewer_of(request).campaign))

    def _leave_to_the_journal(self, *args: Any) -> Any:
        """Django's own log would repeat the entry, and go when an account goes."""

    construct_change_message = _leave_to_the_journal  # type: ignore[assignment]
    log_addition = log_change = log_deletions = _leave_to_the_journal  # type: ignore[assignment]
