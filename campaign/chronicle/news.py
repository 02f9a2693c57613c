"""The GM's news: read by everyone, and posted, changed and removed by a GM."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import journal
from campaign.models import Campaign, News
from campaign.web.access import Viewer, for_gms, for_readers, page

POSTS_ON_A_PAGE = 10


class NewsForm(forms.ModelForm[News]):
    class Meta:
        model = News
        fields = ["title", "text"]
        widgets = {"text": forms.Textarea({"rows": 6})}
        help_texts = {"text": "Markdown works: **bold**, *italic*, lists, quotes and links."}


def posts(campaign: Campaign) -> QuerySet[News]:
    """The campaign's news posts, newest first."""
    rows = News.objects.filter(entry__campaign=campaign).select_related("entry__member")
    return rows.order_by("-entry__number")


def _headline(post: News) -> str:
    return f"News: {post.title}"


def _retell(viewer: Viewer, post: News, note: str, what_happened: str) -> None:
    """Reword the post's entry. The new entry makes open maps and club screens fetch it again."""
    with journal.editing(viewer.campaign, viewer.actor, what_happened):
        viewer.campaign.entries.filter(pk=post.entry_id).update(note=note)


@for_readers
def news(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    posting = request.method == "POST"
    if posting and not viewer.is_gm:
        raise PermissionDenied("Only a GM of this campaign may post news.")
    form = NewsForm(request.POST if posting else None)
    if form.is_valid():
        with transaction.atomic():
            with journal.editing(campaign, viewer.actor, _headline(form.instance)) as entry:
                form.instance.entry = entry
            form.save()
        messages.success(request, "Your news is posted.")
        return redirect("news", campaign.slug)
    leaf = Paginator(posts(campaign), POSTS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "leaf": leaf}
    return page(request, viewer, "chronicle/news.html", context, 422 if posting else 200)


@for_gms
def edit(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    post = get_object_or_404(posts(viewer.campaign), entry__number=number)
    form = NewsForm(request.POST if request.method == "POST" else None, instance=post)
    if form.is_valid():
        with transaction.atomic():
            if "title" in form.changed_data:
                _retell(viewer, post, _headline(post), "A headline in the news was changed.")
            form.save()
        messages.success(request, "The news is changed.")
        return redirect("news", viewer.campaign.slug)
    context = {"form": form, "number": number}
    return page(request, viewer, "chronicle/news_edit.html", context, 422 if form.errors else 200)


@require_POST
@for_gms
def remove(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    post = get_object_or_404(posts(viewer.campaign), entry__number=number)
    with transaction.atomic():
        _retell(
            viewer, post, "The GM posted news, and later removed it.", "A news post was removed."
        )
        post.delete()
    messages.success(request, "The news is removed.")
    return redirect("news", viewer.campaign.slug)
