"""The page for the GM's own words: a welcome, house rules and a table of missions."""

import hashlib
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine.words import listed
from campaign.models import Campaign, Mission
from campaign.models.missions import MAX_MISSIONS
from campaign.web.access import Viewer, for_gms, page

PARTS = {"welcome": "the welcome", "house_rules": "the house rules", "missions": "the missions"}
SPARE_MISSIONS = 6


class LongText(forms.CharField):
    def __init__(self, column: Any, rows: int, **about: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(max_length=column.field.max_length, required=False, widget=widget, **about)
        # A browser would cut a pasted text off at the limit without a word.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class TextsForm(forms.Form):
    welcome = LongText(
        Campaign.welcome,
        4,
        label="Welcome",
        help_text="Anyone with an invite can read this. New players also see it on the map until "
        "their first battle.",
    )
    house_rules = LongText(
        Campaign.house_rules,
        10,
        label="House rules",
        help_text="They stand at the top of this campaign’s rulebook. The site does not enforce "
        "them.",
    )


class MissionForm(forms.Form):
    name = forms.CharField(
        label="Name of the mission",
        max_length=Mission._meta.get_field("name").max_length,
        error_messages={"required": "Give this mission a name, or remove it."},
    )
    text = LongText(Mission.text, 3, label="How it is played")


class BaseMissions(forms.BaseFormSet[MissionForm]):
    def add_fields(self, form: MissionForm, index: int | None) -> None:
        super().add_fields(form, index)
        if "DELETE" in form.fields:
            form.fields["DELETE"].label = "Remove this mission"


Missions = forms.formset_factory(
    MissionForm,
    BaseMissions,
    extra=SPARE_MISSIONS,
    max_num=MAX_MISSIONS,
    validate_max=True,
    can_delete=True,
    can_delete_extra=False,
)


@for_gms
@require_http_methods(["GET", "HEAD", "POST"])
def own_texts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if request.method != "POST":
        saved = _saved(campaign)
        missions = Missions(initial=saved["missions"], prefix="missions")
        return _show(request, viewer, TextsForm(initial=saved), missions, _digests(saved))
    form = TextsForm(request.POST)
    too_many = {"too_many_forms": f"The table can have at most {MAX_MISSIONS} missions."}
    missions = Missions(request.POST, prefix="missions", error_messages=too_many)
    shown = _shown(request.POST)
    if not all([form.is_valid(), missions.is_valid()]):
        return _show(request, viewer, form, missions, shown, 422)
    typed = form.cleaned_data | {"missions": _kept(missions)}
    with transaction.atomic():
        journal.lock(campaign)
        new, now = _digests(typed), _digests(_saved(campaign))
        edited = [part for part in PARTS if new[part] not in (shown[part], now[part])]
        if clashes := [part for part in edited if shown[part] != now[part]]:
            form.add_error(
                None,
                f"Someone changed {listed(PARTS[part] for part in clashes)} after this page was "
                "opened. Save again to replace their version with yours.",
            )
            return _show(request, viewer, form, missions, shown | {p: now[p] for p in clashes}, 422)
        note = f"Changed {listed(PARTS[part] for part in edited)}."
        if edited:
            with journal.editing(campaign, viewer.actor, note):
                _save(campaign, {part: typed[part] for part in edited})
    messages.success(request, note if edited else "Nothing was changed.")
    return redirect("own-texts", campaign.slug)


def _kept(missions: forms.BaseFormSet[MissionForm]) -> list[dict[str, str]]:
    kept = [row for form in missions if (row := form.cleaned_data) and not row.get("DELETE")]
    return [{"name": row["name"], "text": row["text"]} for row in kept]


def _saved(campaign: Campaign) -> dict[str, Any]:
    missions = list(campaign.missions.values("name", "text"))
    return {"welcome": campaign.welcome, "house_rules": campaign.house_rules, "missions": missions}


def _digests(texts: dict[str, Any]) -> dict[str, str]:
    """The page posts these back, so that an old page cannot undo a co-GM's edit."""
    return {part: hashlib.sha256(repr(texts[part]).encode()).hexdigest()[:16] for part in PARTS}


def _shown(posted: QueryDict) -> dict[str, str]:
    return {part: str(posted.get(f"shown-{part}", "")) for part in PARTS}


def _save(campaign: Campaign, texts: dict[str, Any]) -> None:
    if (missions := texts.pop("missions", None)) is not None:
        campaign.missions.all().delete()
        for number, row in enumerate(missions, 1):
            campaign.missions.create(number=number, **row)
    for name, text in texts.items():
        setattr(campaign, name, text)
    campaign.save(update_fields=texts)


def _show(
    request: HttpRequest,
    viewer: Viewer,
    form: TextsForm,
    missions: forms.BaseFormSet[MissionForm],
    shown: dict[str, str],
    status: int = 200,
) -> HttpResponse:
    context = {"form": form, "missions": missions, "shown": shown, "most": MAX_MISSIONS}
    return page(request, viewer, "desk/texts.html", context, status)
