"""A GM amends or voids an accepted result, and accepts or edits the corrections to the map."""

from dataclasses import asdict
from hashlib import sha256
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, models
from campaign.engine import Game, Refused
from campaign.engine.battle.amendments import AmendResult, voided_by
from campaign.engine.battle.proposals import propose
from campaign.engine.corrections import MAX_HELD, CorrectHex
from campaign.engine.state.attack import UNDECIDED, AttackKind, Stage
from campaign.journal import store
from campaign.web.access import Viewer, for_gms, page
from campaign.web.posted import seen

from .amendment_history import past_of
from .form_handling import explained
from .forms import ReasonForm, ResultForm, count_field
from .outcome import Summary, armies_of

MOST_CORRECTIONS = 30


class CorrectionForm(forms.Form):
    hex = forms.CharField(max_length=16)
    owner = forms.TypedChoiceField(label="New owner", required=False, coerce=int, empty_value=None)
    held = count_field("Defences", MAX_HELD)

    def __init__(self, *args: Any, game: Game, **options: Any) -> None:
        super().__init__(*args, **options)
        self.game = game
        owners = [("", "Nobody"), *((army.number, army.name) for army in game.order)]
        cast(forms.ChoiceField, self.fields["owner"]).choices = owners
        now = game.board.hexes.get(self["hex"].value() or "")
        if now:
            owner = game.armies[now.owner].name if now.owner else "nobody"
            held = f", {now.held} held" if game.settings.use_confirmed_control else ""
            self.fields["hex"].help_text = f"Now: {owner}{held}."

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            codes = {code.upper(): code for code in self.game.board.hexes}
            hex = codes.get(given["hex"].upper(), given["hex"])
            given["correction"] = CorrectHex(hex, given["owner"], given["held"] or 0)
            try:
                given["correction"].check(self.game)
            except Refused as refusal:
                raise forms.ValidationError(refusal.message) from refusal
        return given


Corrections = forms.formset_factory(
    CorrectionForm,
    can_delete=True,
    can_delete_extra=False,
    max_num=MOST_CORRECTIONS,
    absolute_max=MOST_CORRECTIONS + 1,
    validate_max=True,
)


@require_http_methods(["GET", "HEAD", "POST"])
@for_gms
def amend(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    row = get_object_or_404(campaign.attacks, number=number)
    if row.undone or row.stage != Stage.RESOLVED:
        messages.warning(
            request,
            "A result can be amended only after it has been accepted or settled, "
            "and any hexes that it earned have been claimed.",
        )
        return redirect(row)
    armies = armies_of(campaign)
    game = store.load(campaign, armies.values())
    game.past_attacks[number] = attack = store.attack_of(row)
    data = request.POST if request.method == "POST" else None
    voiding = "void" in request.GET
    form = ReasonForm(data) if voiding else ResultForm(game, attack, data, result=attack.result)
    form.fields["comment"] = ReasonForm().fields["comment"]
    summary = Summary(row, armies, viewer)
    context: dict[str, Any] = {"battle": row, "summary": summary, "form": form}
    if form.is_valid() and form.cleaned_data.get("result") == attack.result:
        form.add_error(None, "That is the result that stands already.")
    if form.is_valid():
        result = form.cleaned_data.get("result")
        command = AmendResult(number, result, past=past_of(row))
        context |= _review(request.POST, game, row, command)
        context["outcome"] = result and summary.outcome_of(result)
        if context["accepted"] and _carry_out(request, viewer, form, command):
            messages.success(request, "The battle is void." if voiding else "Result amended.")
            return redirect(row)
    context["voiding"] = voiding
    refused = form.errors or context.get("unsaved")
    return page(request, viewer, "reports/amend.html", context, 422 if refused else 200)


def _review(
    data: QueryDict, game: Game, row: models.Attack, command: AmendResult
) -> dict[str, Any]:
    """Fill in the command's map corrections, with the GM's edits if the proposal is unchanged."""
    later = row.campaign.attacks.filter(number__gt=row.number, undone=False)
    later = later.exclude(kind__in=(AttackKind.SKIRMISH, AttackKind.FRIENDLY))
    fought = later.exclude(stage__in=(Stage.VOID, *UNDECIDED)).values_list("hex", "origin")
    fought_since = {id for pair in fought for id in pair}
    proposed = propose(game, row.number, command.result, command.past, fought_since | game.locked)
    wanted = [fix.hex for fix in propose(game, row.number, command.result, command.past)]
    proposal = sha256(repr((row.revision, command.result, proposed)).encode()).hexdigest()[:16]
    shown = data.get("proposal") == proposal
    corrections: Any = Corrections(
        data if shown else None,
        initial=[asdict(fix) for fix in proposed],
        form_kwargs={"game": game},
        prefix="map",
    )
    if valid := corrections.is_valid():
        kept = [each.cleaned_data for each in corrections if each not in corrections.deleted_forms]
        command.corrections = [given["correction"] for given in kept if given]
    voids = voided_by(game, command.corrections)
    warned = {str(attack.number) for attack in voids} <= set(data.getlist("voids"))
    return {
        "proposal": proposal,
        "proposed": proposed,
        "left": [id for id in wanted if id in fought_since],
        "pending": [
            (attack.number, id)
            for attack in game.attacks.values()
            for id in (attack.hex, attack.origin)
            if attack.for_hex and id in wanted and id not in fought_since
        ],
        "corrections": corrections,
        "voids": [
            (attack, game.armies[attack.attacker].name, game.armies[attack.defender].name)
            for attack in voids
        ],
        "unsaved": "proposal" in data,
        "outdated": "proposal" in data and not shown,
        "accepted": valid and warned,
    }


def _carry_out(
    request: HttpRequest, viewer: Viewer, form: forms.Form, command: AmendResult
) -> bool:
    reason = form.cleaned_data["comment"]
    try:
        journal.perform(viewer.campaign, viewer.actor, command, seen=seen(request), reason=reason)
    except Refused as refusal:
        form.add_error(None, explained(refusal, viewer.campaign))
        return False
    return True
