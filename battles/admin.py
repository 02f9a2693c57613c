"""The list of rewards (10.3), as a section of the GM's panel."""

from typing import Any

from django.contrib import admin
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.models import Purchase, Reward
from battles.rosters.rewards import rewards_of, stock
from campaign.admin import panel
from campaign.admin.fields import Words
from campaign.admin.forms import SetupForm
from campaign.admin.scope import viewer_of
from campaign.admin.section import Section
from campaign.models import Campaign

_ALREADY_BOUGHT = (
    "Units that have bought this reward take its new name. "
    "They keep the cost that they paid and the effect that they bought."
)


class RewardForm(SetupForm):
    words = {
        "cost": Words(
            "Cost", "A unit spends this much experience to buy the reward.", "10.3", "XP"
        ),
        "description": Words("What it does", "Players read this and apply it at the table."),
        "offered": Words(
            "Offered",
            "Units can buy this reward. If you switch it off, those that have it keep it.",
        ),
    }

    def check(self, data: dict[str, Any]) -> None:
        others = [each for each in rewards_of(self.campaign) if each.number != self.instance.number]
        if "name" in self.changed_data and any(each.name == data["name"] for each in others):
            self.add_error("name", f"There is already a reward called {data['name']}.")


@admin.register(Reward, site=panel)
class Rewards(Section):
    label, icon, place = "Rewards", "medal", 6
    blurb = "Set what units can buy with their experience (XP)."
    can_add = True
    goes_with_it = "Units that have bought this reward keep it, and get no XP back."
    list_display = ["link", "cost", "description", "on_offer"]
    form = RewardForm
    fieldsets = [
        (
            "Reward",
            {"fields": ["name", "cost", "description", "offered"], "description": _ALREADY_BOUGHT},
        )
    ]

    def on_offer(self, reward: Reward) -> str:
        return "Yes" if reward.offered else "No"

    def shown_in(self, campaign: Campaign) -> bool:
        return campaign.rosters

    def get_queryset(self, request: HttpRequest) -> Any:
        if not viewer_of(request).campaign.rosters:
            raise Http404
        return super().get_queryset(request).select_related("campaign")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The shipped rewards have no rows until the GM asks to change them."""
        viewer = viewer_of(request) if "campaign" in request.GET else None
        if not viewer or not viewer.campaign.rosters or viewer.campaign.rewards.exists():
            return super().changelist_view(request)
        if request.method == "POST":
            stock(viewer.campaign)
            return redirect(self.list_url(viewer.campaign))
        context = self.admin_site.each_context(request) | self.frame(viewer)
        context |= {"title": self.label, "rewards": rewards_of(viewer.campaign)}
        return render(request, "admin/shipped_rewards.html", context)

    def add_row(self, campaign: Campaign, row: Reward) -> None:
        stock(campaign)
        row.number = campaign.rewards.aggregate(last=Max("number"))["last"] + 1
        super().add_row(campaign, row)

    def change_row(self, form: SetupForm, formsets: list[Any]) -> str:
        """Purchases are known by name, so one left under the old name could be bought again."""
        bought = Purchase.objects.filter(unit__campaign=form.campaign, name=form.initial["name"])
        bought.update(name=form.instance.name)
        return super().change_row(form, formsets)

    def why_it_stays(self, campaign: Campaign, row: Reward) -> str:
        if campaign.rewards.count() == 1:
            return "It is the last reward. To offer none, switch off “Offered” instead."
        return ""
