"""The list of rewards, and buying from it (10.3)."""

from battles.models import Reward
from campaign.engine import Refused
from campaign.models import Campaign

from .records import Record

_SHIPPED = (
    ("Stubborn", 10, "Once a battle, re-roll a failed morale test."),
    ("Forced march", 15, "Once a battle, move 2 inches further."),
    ("Marksmen", 25, "Re-roll 1s to hit when shooting."),
    ("Brawlers", 25, "Re-roll 1s to hit in close combat."),
    ("Old hands", 35, "+1 Leadership."),
    ("Hard to kill", 50, "Once a battle, ignore one unsaved wound."),
)


def rewards_of(campaign: Campaign) -> list[Reward]:
    """The campaign's rewards. Until the GM changes the list, they are unsaved defaults."""
    return list(campaign.rewards.all()) or [
        Reward(campaign=campaign, number=number, name=name, cost=cost, description=description)
        for number, (name, cost, description) in enumerate(_SHIPPED, 1)
    ]


def stock(campaign: Campaign) -> None:
    unsaved = [reward for reward in rewards_of(campaign) if reward.pk is None]
    Reward.objects.bulk_create(unsaved, ignore_conflicts=True)


def open_to(record: Record) -> list[Reward]:
    """The rewards that the unit has not bought yet."""
    bought = {purchase.name for purchase in record.purchases}
    return [r for r in rewards_of(record.unit.campaign) if r.offered and r.name not in bought]


def buy(record: Record, number: int, cost: int) -> Reward:
    """Buys a reward, unless its price is no longer the `cost` that the player was shown."""
    reward = next((reward for reward in open_to(record) if reward.number == number), None)
    if reward is None:
        raise Refused(
            "reward-unavailable",
            f"{record.unit} already has that reward, or it is no longer offered.",
            "10.3",
        )
    if reward.cost != cost:
        raise Refused(
            "price-changed", f"{reward} now costs {reward.cost} XP, so nothing was bought.", "10.3"
        )
    if reward.cost > record.xp:
        raise Refused(
            "not-enough-xp", f"{reward} costs {cost} XP, and {record.unit} has {record.xp}.", "10.3"
        )
    record.unit.purchases.create(name=reward.name, cost=cost, description=reward.description)
    return reward
