"""The page for loans between allies (rule 4.6) and for armies' artifacts (rule 1.4)."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from battles.reports.form_handling import explained, pressed, warn
from battles.reports.outcome import Armies, armies_of
from campaign import journal
from campaign.engine import Game, Phase, Refused
from campaign.engine.battle import boosts, loans
from campaign.engine.battle.briefing import describe_bonus
from campaign.engine.commands import Command
from campaign.engine.conditions.sacrifices import MakeSacrifices, SacrificeArtifact
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.factions import Role
from campaign.engine.state.loan import LoanStatus
from campaign.journal import store
from campaign.web import posted
from campaign.web.access import Viewer, for_readers, page

_BUTTONS = {
    "accept": (
        loans.AcceptLoan,
        "You accepted the loan. Use it on the page of a battle on that world.",
    ),
    "decline": (loans.DeclineLoan, "The offer is declined."),
    "withdraw": (loans.WithdrawLoan, "The offer is withdrawn."),
    "sacrifice": (SacrificeArtifact, "The artifact is sacrificed."),
}


class LoanForm(forms.Form):
    def __init__(self, game: Game, lender: int, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.lender = lender
        self.spare = [
            (
                f"{role} {world.code}",
                f"{game.terms.role(role).heading} on {world.name} ({count} to lend)",
            )
            for world in game.board.worlds.values()
            for role, count in loans.spare_choices(game, lender, world.code).items()
            if count > 0
        ]
        others = [(army.number, army.name) for army in game.order if army.number != lender]
        self.fields["choice"] = forms.ChoiceField(
            label="Lend one choice of",
            choices=self.spare,
            error_messages={"invalid_choice": "You no longer have that choice to lend."},
        )
        self.fields["borrower"] = forms.TypedChoiceField(label="To", choices=others, coerce=int)
        self.fields["terms"] = forms.CharField(
            label="Terms (optional)",
            required=False,
            max_length=loans.MAX_TERMS,
            widget=forms.Textarea({"rows": 2}),
            help_text="Everyone can read them. Keeping to them is up to the two of you.",
        )

    def command(self) -> Command:
        given = self.cleaned_data
        role, world = given["choice"].split(" ", 1)
        return loans.OfferLoan(self.lender, given["borrower"], world, Role(role), given["terms"])


@require_http_methods(["GET", "HEAD", "POST"])
@for_readers
def allies(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = armies_of(campaign)
    game = store.load(campaign, armies.values())
    if not game.uses.allies_page:
        return redirect("battles", campaign.slug)
    if request.method != "POST":
        lender = _lender(request, viewer, game)
        return _show(request, viewer, game, armies, LoanForm(game, lender) if lender else None)
    verb, army, what = pressed(request, viewer)
    if army not in armies:
        raise PermissionDenied("Loans and artifacts belong to players.")
    if not viewer.acts_for(army):
        raise PermissionDenied("That is not yours to decide.")
    here = reverse("allies", args=[campaign.slug])
    if verb == "offer":
        form = LoanForm(game, army, request.POST)
        if form.is_valid():
            try:
                journal.perform(campaign, viewer.actor, form.command(), seen=posted.seen(request))
            except Refused as refusal:
                form.add_error(None, explained(refusal, campaign))
            else:
                messages.success(request, "Offered. It takes effect when it is accepted.")
                return redirect(here)
        return _show(request, viewer, game, armies, form)
    if verb not in _BUTTONS:
        raise BadRequest("This page has no such button.")
    command, done = _BUTTONS[verb]
    try:
        journal.perform(
            campaign, viewer.actor, command(army, posted.parsed(what)), seen=posted.seen(request)
        )
        messages.success(request, done)
    except Refused as refusal:
        warn(request, refusal, campaign)
    return redirect(here)


def _lender(request: HttpRequest, viewer: Viewer, game: Game) -> int | None:
    """The army that would lend: the one in the address, the viewer's own, or for a GM the first."""
    if not game.settings.allows_loans or (game.phase != Phase.TURN and not game.in_appraisal):
        return None
    own, asked = viewer.army and viewer.army.number, request.GET.get("seat")
    theirs = [army.number for army in game.order if viewer.acts_for(army.number)]
    return min(theirs, key=lambda number: (str(number) != asked, number != own), default=None)


def _show(
    request: HttpRequest, viewer: Viewer, game: Game, armies: Armies, form: LoanForm | None
) -> HttpResponse:
    context = {
        "loans": _loans(viewer, game, armies),
        "holders": _holders(viewer, game, armies),
        "form": form,
        "lender": armies[form.lender] if form else None,
        "lenders": [armies[army.number] for army in game.order if viewer.is_gm],
    }
    failed = form is not None and form.is_bound
    return page(request, viewer, "allies/allies.html", context, 422 if failed else 200)


def _loans(viewer: Viewer, game: Game, armies: Armies) -> list[dict[str, Any]]:
    rows = [
        {
            "loan": loan,
            "role": game.terms.role(loan.choice),
            "lender": armies[loan.lender],
            "borrower": armies[loan.borrower],
            "world": game.board.worlds[loan.world],
            "may_answer": loan.status is LoanStatus.OFFERED and viewer.acts_for(loan.borrower),
            "may_withdraw": loan.status is LoanStatus.OFFERED and viewer.acts_for(loan.lender),
            "mine": loan.status is LoanStatus.OFFERED and armies[loan.borrower] == viewer.army,
            "battles": [
                attack
                for attack in _to_play(viewer, game, loan.borrower)
                if loan in boosts.usable_loans(game, attack, loan.borrower)
            ],
        }
        for loan in game.loans.values()
    ]
    return sorted(rows, key=lambda row: not row["mine"])


def _holders(viewer: Viewer, game: Game, armies: Armies) -> list[dict[str, Any]]:
    holders = [
        {
            "army": armies[army.number],
            "artifacts": [
                (artifact, describe_bonus(artifact.bonus, game.settings, game.terms))
                for artifact in map(game.artifacts.__getitem__, army.artifacts)
            ],
            "may_sacrifice": game.phase != Phase.ENDED
            and viewer.acts_for(army.number)
            and army.faction.counts(MakeSacrifices),
            "battles": _to_play(viewer, game, army.number),
        }
        for army in game.order
        if army.artifacts or army.sacrifices
    ]
    return sorted(holders, key=lambda holder: holder["army"] != viewer.army)


def _to_play(viewer: Viewer, game: Game, army: int) -> list[Attack]:
    """The battles to which the viewer may still add something for this army."""
    unreported = (attack for attack in game.attacks.values() if attack.stage is Stage.DECLARED)
    return [
        attack for attack in unreported if army in attack.sides and viewer.commits(attack, army)
    ]
