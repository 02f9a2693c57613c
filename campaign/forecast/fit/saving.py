"""Giving a campaign the numbers of a fit that its GM has accepted."""

from campaign.engine import Refused
from campaign.engine.state.factions import Aim
from campaign.journal import store
from campaign.models import Campaign, Condition

from .report import Fit


def save_fit(campaign: Campaign, fit: Fit) -> None:
    """Call it inside `journal.editing`. It refuses a fit of objectives that have since changed."""
    board, factions = store.load_board(campaign), store.load_factions(campaign)
    for each in fit["objectives"]:
        faction = factions.get(each["faction"])
        objective = faction and faction.objectives.get(Aim(each["aim"]))
        if not objective or objective.describe(board) != each["old_words"]:
            raise Refused(
                "fit-out-of-date",
                f"The {each['aim']} objective of {each['name']} has changed since this fit was "
                "made. Fit the objectives again.",
            )
    for each in fit["objectives"]:
        rows = Condition.objects.filter(
            objective__faction__campaign=campaign,
            objective__faction__slug=each["faction"],
            objective__aim=each["aim"],
        )
        for row, numbers in zip(rows, each["numbers"], strict=True):
            Condition.objects.filter(pk=row.pk).update(**numbers)
