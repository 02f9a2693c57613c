"""Where a campaign stands with fitting its objectives, and accepting a fit."""

from dataclasses import asdict
from functools import cached_property, partial

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.settings import MIN_ARMIES
from campaign.engine.words import listed, plural
from campaign.models import Campaign, Forecast, Member

from . import background
from .club import Club
from .fit import ROUNDS, fit
from .fit.saving import save_fit
from .positions import club_position, fit_digest

OUT_OF_DATE = (
    "The armies, the map, the factions or the settings have changed since this fit was made."
)


class Fitting:
    """Read once for a page."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.latest = campaign.forecasts.fits().last()
        self.joined_armies = sum(not army.out for army in campaign.armies.all())
        # An army with nobody in it is still played, by the GM.
        unplayed = sum(not army.out for army in campaign.armies.filter(members=None))
        self.joined_people = campaign.members.exclude(army=None).count() + unplayed

    @property
    def nights(self) -> int | None:
        settings = self.campaign.settings
        return settings.last_turn and settings.last_turn - settings.first_turn + 1

    @property
    def possible(self) -> bool:
        campaign = self.campaign
        planned = campaign.settings.by_nights and bool(self.nights) and not campaign.started
        return planned and campaign.has_objectives

    @property
    def expected(self) -> dict[str, int]:
        """The people and armies that the GM last gave, or more if more have joined."""
        campaign = self.campaign
        given = self.latest.fit_for if self.latest else None
        given = given or {"people": campaign.planned_people, "armies": campaign.planned_armies}
        armies = max(given["armies"] or 0, self.joined_armies, MIN_ARMIES)
        people = max(given["people"] or 0, self.joined_people, armies)
        return {"people": people, "armies": armies}

    @property
    def games_each(self) -> int | None:
        """For a player who comes as often as is usual. None if no such club can be."""
        try:
            club = Club(self.expected["people"], self.expected["armies"], self.nights or 0)
        except Refused:
            return None
        return max(1, round(club.games_each))

    @cached_property
    def state(self) -> str:
        """One of none, running, stopped, proposed and accepted."""
        if self.latest is None:
            return "none"
        if background.is_running(self.latest):
            return "running"
        if self.latest.summary is None:
            return "stopped"
        return "accepted" if self.latest.accepted else "proposed"

    @cached_property
    def out_of_date(self) -> bool:
        return self.latest is not None and _out_of_date(self.campaign, self.latest)


def start(campaign: Campaign, club: Club) -> None:
    work = partial(fit, club_position(campaign, club), club, cores=background.CORES)
    setup = fit_digest(campaign, club)
    background.launch(
        campaign, work, runs=sum(ROUNDS), from_start=True, setup=setup, fit_for=asdict(club)
    )


def _out_of_date(campaign: Campaign, row: Forecast) -> bool:
    assert row.fit_for
    try:
        return row.setup != fit_digest(campaign, Club(**row.fit_for))
    except Refused:  # The club no longer has room on the map.
        return True


def accept(campaign: Campaign, gm: Member, row: Forecast) -> None:
    """Give the objectives the fit's numbers, as one set-up edit."""
    with journal.editing(campaign, gm) as entry:
        if campaign.started:
            raise Refused("already-started", "The campaign has started, so the objectives stay.")
        waiting = campaign.forecasts.filter(pk=row.pk, accepted=False)
        if not waiting.exists():
            raise Refused("already-answered", "That fit has already been accepted or declined.")
        if _out_of_date(campaign, row):
            raise Refused("fit-out-of-date", f"{OUT_OF_DATE} Fit the objectives again.")
        assert row.summary and row.fit_for
        club = Club(**row.fit_for)
        save_fit(campaign, row.summary)
        waiting.update(accepted=True, setup=fit_digest(campaign, club))
        campaign.forecasts.fits().filter(pk__lt=row.pk).delete()
        changed = dict.fromkeys(o["name"] for o in row.summary["objectives"] if o["changed"])
        entry.note = (
            f"The objectives were fitted to {club.people} players and "
            f"{plural(club.nights, 'night')}. "
            + (f"The numbers changed for {listed(changed)}." if changed else "None had to change.")
        )
