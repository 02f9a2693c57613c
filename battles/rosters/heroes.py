"""How a unit becomes an aspiring hero, and then a hero (rule 10.4)."""

from collections.abc import Sequence

from django.db.models import QuerySet

from battles.models import HeroRequest, Rank, Unit
from campaign import journal
from campaign.engine import Refused
from campaign.engine.abilities.in_rosters import HeroicRegiments
from campaign.engine.state.factions import Role
from campaign.engine.words import listed
from campaign.models import Campaign, Member

from . import hero_notices, regiments
from .owners import Owner

_CHARACTERS = (Role.PRIMARY_HQ, Role.SECONDARY_HQ, Role.ELITES)
_NEXT = {"": Rank.ASPIRING, Rank.ASPIRING: Rank.HERO}


def _is_character(unit: Unit) -> bool:
    return unit.full_strength == 1 and unit.role in _CHARACTERS


def next_rank(unit: Unit) -> Rank | None:
    squad = unit.full_strength > 1 and HeroicRegiments.among(unit.army.faction.abilities)
    eligible = _is_character(unit) or squad
    return _NEXT.get(unit.rank) if eligible and not unit.removed else None


def requests_in(campaign: Campaign) -> QuerySet[HeroRequest]:
    """The campaign's requests for a hero that the GM has yet to answer."""
    asked = HeroRequest.objects.filter(status=HeroRequest.Status.ASKED, unit__removed=False)
    related = ("unit__army", "unit__member", "unit__campaign")
    return asked.filter(unit__campaign=campaign).select_related(*related)


def declined(owner: Owner) -> list[int]:
    """The keys of the roster's units whose latest request the GM declined."""
    latest = dict(HeroRequest.objects.filter(unit__in=owner.units).values_list("unit", "status"))
    return [unit for unit, status in latest.items() if status == HeroRequest.Status.DECLINED]


def request_of(unit: Unit) -> HeroRequest | None:
    return requests_in(unit.campaign).filter(unit=unit).first()


def ask(unit: Unit, by: Member, deeds: str, squads: Sequence[Unit] = ()) -> None:
    """Asks the GM for the unit's next rank.

    `squads` are the other squads of a new regiment. An aspiring regiment keeps the squads it has.
    """
    if request_of(unit):
        raise Refused("hero-already-requested", "The GM has already been asked.", "10.4")
    leader, led = regiments.leader_and_led(unit)
    if leader:
        raise Refused(
            "in-regiment",
            f"{unit} is in the regiment that {leader} leads. Ask on that page.",
            "10.4",
        )
    others = led if unit.rank else squads
    request = unit.hero_requests.create(
        rank=_checked_rank(unit, others), deeds=deeds, squads=[squad.number for squad in others]
    )
    hero_notices.asked(request, by)


def approve(unit: Unit, gm: Member, points: int, answer: str) -> None:
    request, (_, others) = _open_request(unit), regiments.leader_and_led(unit)
    rank, together = _checked_rank(unit, others), [unit, *others]
    note = f"{listed(together)} of {unit.army} became {request.title}, at {points:,} points."
    with journal.editing(unit.campaign, gm, note, about=[unit.army.number]):
        regiments.share_out(points, together)
        for each in together:
            each.rank = rank
            each.save(update_fields=["rank", "points"])
        request.status, request.answer = HeroRequest.Status.APPROVED, answer
        request.points = points
        request.save()
    hero_notices.answered(request, gm)


def decline(unit: Unit, gm: Member, answer: str) -> None:
    request = _open_request(unit)
    request.status, request.answer = HeroRequest.Status.DECLINED, answer
    request.save()
    hero_notices.answered(request, gm)


def _open_request(unit: Unit) -> HeroRequest:
    if request := request_of(unit):
        request.unit = unit  # whose campaign is the locked one, and knows its last entry
        return request
    raise Refused(
        "no-hero-request", "No request is waiting. It may have been answered already.", "10.4"
    )


def _checked_rank(unit: Unit, others: Sequence[Unit]) -> Rank:
    if rank := next_rank(unit):
        if others or not _is_character(unit):
            regiments.check([unit, *others])
        return rank
    if unit.rank == Rank.HERO:
        raise Refused("already-hero", f"{unit} is already a hero.", "10.4")
    raise Refused(
        "cannot-be-hero",
        f"Only a character (one leader or {unit.campaign.terms.elites} model) can become a hero, "
        f"or squads that total {regiments.SIZE} models in an army with heroic regiments.",
        "10.4",
    )
