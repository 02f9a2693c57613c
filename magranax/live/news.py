"""What each audience is told. The news is a few numbers: a page fetches what they stand for."""

from collections.abc import Collection, Mapping

from django.db.models import Count, Sum

from battles.models import BattleRoster, HeroRequest, RunningScore
from campaign.forecast import background
from campaign.models import Calendar, Campaign, Forecast
from campaign.notices import inbox
from magranax.models import User

from .addresses import Audience

# The keys are those that a page names in `data-live`, and "notices" for the bell.
News = dict[str, int | None]


class NewsReader:
    def __init__(self) -> None:
        self.notices: dict[int, int] = {}  # each user's count
        self.stands: Mapping[int, object] = {}  # how their campaigns stood when it was counted

    def read(self, audiences: Collection[Audience]) -> dict[Audience, News]:
        """The news for each audience that may still hear it."""
        users = User.objects.filter(pk__in={each.user for each in audiences}, is_active=True)
        places = users.values_list("pk", "memberships__campaign__slug", "memberships__is_gm")
        is_gm: dict[int | None, dict[str, bool]] = {}
        for pk, campaign, gm in places:
            is_gm.setdefault(pk, {}).update({campaign: gm} if campaign else {})
        watched = {each.slug for each in audiences}
        campaigns = Campaign.objects.filter(slug__in=watched.union(*is_gm.values()))
        rows = list(campaigns.values_list("slug", "last_entry", "public"))
        entries = {slug: entry for slug, entry, _ in rows}
        public = {slug for slug, _, is_public in rows if is_public}
        rosters, forecasts = _rosters_in(watched), _forecasts_done()
        scores = _score_changes_in(watched)
        nights = _with_calendar_changes(entries)
        self._count_notices(is_gm, nights)

        told: dict[Audience, News] = {}
        for audience in audiences:
            user, slug = audience.user, audience.slug
            own = is_gm.get(user, {})
            if user and user not in is_gm:
                continue
            if slug and not (slug in entries and (slug in own or slug in public)):
                continue
            told[audience] = news = {"notices": self.notices[user] if user else None}
            if slug:
                news["entry"], news["night"] = entries[slug], nights[slug]
                news["scores"] = scores.get(slug, 0)
                news["rosters"] = rosters.get(slug, 0) if slug in own else None
                news["forecast"] = forecasts.get(slug) if own.get(slug) else None
        return told

    def _count_notices(
        self, is_gm: dict[int | None, dict[str, bool]], entries: dict[str, int]
    ) -> None:
        """Counting takes several queries, so it is done only when a user's campaigns change."""
        heroes = _hero_requests()
        stands = {
            user: {(slug, gm, entries.get(slug), heroes.get(slug)) for slug, gm in own.items()}
            for user, own in is_gm.items()
            if user
        }
        changed = [user for user, stand in stands.items() if self.stands.get(user) != stand]
        known = self.notices | (inbox.counts(changed) if changed else {})
        self.stands, self.notices = stands, {user: known[user] for user in stands}


def _with_calendar_changes(entries: dict[str, int]) -> dict[str, int]:
    """Each last entry, plus the changes that make none, such as saying who is coming."""
    calendars = Calendar.objects.filter(campaign__slug__in=list(entries))
    changes = dict(calendars.values_list("campaign__slug", "changes"))
    return {slug: entry + changes.get(slug, 0) for slug, entry in entries.items()}


def _rosters_in(slugs: set[str | None]) -> dict[str, int]:
    """How many battle rosters have been handed in. Handing one in makes no entry."""
    rosters = BattleRoster.objects.filter(attack__campaign__slug__in=slugs)
    return dict(rosters.order_by().values_list("attack__campaign__slug").annotate(Count("pk")))


def _score_changes_in(slugs: set[str | None]) -> dict[str, int]:
    """How often running scores have changed, which makes no entry either."""
    scores = RunningScore.objects.filter(attack__campaign__slug__in=slugs)
    return dict(scores.values_list("attack__campaign__slug").annotate(Sum("changes")))


def _hero_requests() -> dict[str, int]:
    asked = HeroRequest.objects.filter(status=HeroRequest.Status.ASKED, unit__removed=False)
    return dict(asked.order_by().values_list("unit__campaign__slug").annotate(Count("pk")))


def _forecasts_done() -> dict[str, int]:
    running = Forecast.objects.filter(running=True).select_related("campaign")
    return {each.campaign.slug: each.done for each in running if not background.is_silent(each)}
