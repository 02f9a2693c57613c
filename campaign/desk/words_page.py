"""The page on which a GM gives things the campaign's own names."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods

from campaign import journal
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.factions import Role
from campaign.engine.state.terms import MAX_TERM, PLAIN_TERMS, TERMS, Term
from campaign.engine.words import comparable, listed
from campaign.models import Campaign
from campaign.models.terms import ONE_TERM, term_column
from campaign.web.access import Viewer, for_gms, page

_ABILITY_TERMS = {
    "storm": "warp_storm",
    "webway": "webway",
    "battle_barge": "battle_barge",
    "big_waaagh": "big_waaagh",
    "little_waaagh": "little_waaagh",
    "greater_good": "greater_good",
}


def _groups(campaign: Campaign) -> dict[str, list[str]]:
    """The terms under each heading, without those of what is switched off."""
    settings = campaign.settings
    working = {ability.key for ability in ABILITIES if ability.works(settings)}
    groups = {
        "Force roles": [role.value for role in Role if settings.use_choices or campaign.rosters],
        "The map": ["planet", "move", "move_attack"] if settings.use_moves else ["planet"],
        "Abilities": [name for name, key in _ABILITY_TERMS.items() if key in working],
    }
    return {heading: names for heading, names in groups.items() if names}


def _check_fits(typed: str) -> None:
    """A term is stored with a space on each side of its /."""
    if len(typed) <= MAX_TERM < len(Term.parse(typed).written):
        raise forms.ValidationError(
            f"Use at most {MAX_TERM} characters, counting a space on each side of the /."
        )


class WordsForm(forms.Form):
    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        terms = campaign.terms
        super().__init__(data, initial=terms.written)
        self.names = _groups(campaign)
        for name in (name for names in self.names.values() for name in names):
            self.fields[name] = forms.CharField(
                label=TERMS[name].label,
                max_length=MAX_TERM,
                validators=[ONE_TERM, _check_fits],
                help_text=format_html("Now: “{}”", terms.reword(TERMS[name].example)),
                show_hidden_initial=True,  # so that an old page cannot undo a co-GM's edit
                widget=forms.TextInput({"autocapitalize": "none"}),
            )

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.names.items()]

    def clean(self) -> dict[str, Any]:
        given, taken = self.cleaned_data, set()
        for role in (role.value for role in Role if role in given):
            name = Term.parse(given[role])
            if comparable(name) in taken:
                self.add_error(role, f"Another role is called “{name}”. Give each its own name.")
            taken.add(comparable(name))
        return given

    def changed_terms(self) -> dict[str, Term]:
        given = self.cleaned_data
        return {name: Term.parse(" ".join(given[name].split())) for name in self.changed_data}


@require_http_methods(["GET", "HEAD", "POST"])
@for_gms
def words(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = WordsForm(campaign, request.POST if request.method == "POST" else None)
    if "plain" in request.POST:
        return _save(request, viewer, {name: about.plain for name, about in TERMS.items()})
    if form.is_valid():
        return _save(request, viewer, form.changed_terms())
    context = {"form": form, "is_plain": campaign.terms.written == PLAIN_TERMS.written}
    return page(request, viewer, "desk/words.html", context, 422 if form.errors else 200)


def _save(request: HttpRequest, viewer: Viewer, terms: dict[str, Term]) -> HttpResponse:
    campaign, old = viewer.campaign, viewer.campaign.terms.written
    new = {name: term for name, term in terms.items() if term.written != old[name]}
    if not new:
        messages.info(request, "Nothing was changed.")
        return redirect("words", campaign.slug)
    shown = [name for names in _groups(campaign).values() for name in names if name in new]
    quoted = listed(f"“{new[name]}”" for name in shown)
    note = f"The campaign now says {quoted}." if quoted else "Changed the campaign’s words."
    with journal.editing(campaign, viewer.actor, note):
        for name, term in new.items():
            setattr(campaign, term_column(name), term.written)
        campaign.save(update_fields=[term_column(name) for name in new])
    messages.success(request, note)
    return redirect("words", campaign.slug)
