"""A finished fit, without the minute that a real one takes."""

from dataclasses import asdict

from campaign.engine.state.factions import Aim
from campaign.forecast.club import Club
from campaign.forecast.positions import fit_digest
from campaign.journal import store
from campaign.models import Forecast


def propose(campaign):
    """It would have the Orks hold 17 hexes."""
    club = Club(people=5, armies=5, nights=10)
    old = store.load_factions(campaign)["orks"].objectives[Aim.PRIMARY]
    orks = {"faction": "orks", "name": "Orks", "before": 0.05, "after": 0.4}
    objective = orks | {
        "aim": "primary",
        "old_words": old.describe(store.load_board(campaign)),
        "new_words": "Hold 17 hexes",
        "changed": True,
        "numbers": [{"amount": 17, "appraisals": old.conditions[0].appraisals, "tiers": []}],
    }
    champion = orks | {"fair": 0.2}
    return Forecast.objects.create(
        campaign=campaign,
        from_start=True,
        turn=0,
        runs=10,
        running=False,
        setup=fit_digest(campaign, club),
        fit_for=asdict(club),
        summary={"objectives": [objective], "champions": [champion], "misses": [], "runs": 10},
    )
