"""The GM switches between turns and club nights. The engine follows when the turn is over."""

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.game import PaceName, in_appraisal
from campaign.models import Campaign, Member

PACES = {
    PaceName.NIGHTS: "by club nights",
    PaceName.SHEETS: "by turns, with order sheets",
    PaceName.TURNS: "by turns, without order sheets",
}
USUAL_APPRAISAL_EVERY = 2


def wanted(campaign: Campaign) -> PaceName:
    if campaign.settings.by_nights:
        return PaceName.NIGHTS
    return PaceName.SHEETS if campaign.settings.order_sheets else PaceName.TURNS


def takes_effect(campaign: Campaign) -> str:
    if not campaign.started:
        return "when the campaign starts"
    if in_appraisal(campaign.phase, campaign.appraisal):
        return "when this appraisal ends"
    if campaign.turn < campaign.settings.first_turn:
        return "when deployment ends"
    return f"when turn {campaign.turn} ends"


def switch(campaign: Campaign, gm: Member, pace: PaceName, usual: bool) -> None:
    """With `usual`, club nights bring the settings that usually go with them (12.5 and 13.4)."""
    with journal.editing(campaign, gm) as entry:
        if campaign.ended:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if pace == wanted(campaign):
            raise Refused("no-change", f"The campaign is already set to be played {PACES[pace]}.")
        by_nights = pace == PaceName.NIGHTS
        campaign.change_settings(by_nights=by_nights, order_sheets=pace != PaceName.TURNS)
        if by_nights and usual:
            campaign.change_settings(counter_attack=True, appraisal_every=USUAL_APPRAISAL_EVERY)
        if campaign.started and pace == campaign.pace:
            entry.note = f"The campaign will go on being played {PACES[pace]}."
        else:
            entry.note = (
                f"The campaign will be played {PACES[pace]}. "
                f"This takes effect {takes_effect(campaign)}."
            )
