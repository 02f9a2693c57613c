"""Becoming aspiring, and then a hero (10.4)."""

from django.db.models import QuerySet

from battles.models import HeroRequest, Rank, Unit
from campaign import journal
from campaign.engine import Refused
from campaign.engine.factions import Role
from campaign.models import Campaign, Member, Player

from . import hero_notices

REGIMENT = 100
_CHARACTERS = (Role.PRIMARY_HQ, Role.SECONDARY_HQ, Role.ELITES)
_NEXT = {"": Rank.ASPIRING, Rank.ASPIRING: Rank.HERO}


def next_rank(unit: Unit) -> Rank | None:
    character = unit.full_strength == 1 and unit.role in _CHARACTERS
    regiment = unit.full_strength == REGIMENT and unit.player.faction.heroic_regiments
    return _NEXT.get(unit.rank) if (character or regiment) and not unit.removed else None


def requests_in(campaign: Campaign) -> QuerySet[HeroRequest]:
    """Those waiting on the GM."""
    asked = HeroRequest.objects.filter(status=HeroRequest.Status.ASKED, unit__removed=False)
    return asked.filter(unit__campaign=campaign).select_related("unit__player", "unit__campaign")


def declined(seat: Player) -> list[int]:
    """The keys of the army's units whose latest request the GM declined."""
    latest = dict(HeroRequest.objects.filter(unit__player=seat).values_list("unit", "status"))
    return [unit for unit, status in latest.items() if status == HeroRequest.Status.DECLINED]


def request_of(unit: Unit) -> HeroRequest | None:
    return requests_in(unit.campaign).filter(unit=unit).first()


def ask(unit: Unit, by: Member, deeds: str) -> None:
    if request_of(unit):
        raise Refused("10.4", "The GM has already been asked.")
    request = unit.hero_requests.create(rank=_checked_rank(unit), deeds=deeds)
    hero_notices.asked(request, by)


def approve(unit: Unit, gm: Member, points: int, answer: str) -> None:
    request, rank = _open_request(unit), _checked_rank(unit)
    note = f"{unit} of {unit.player} became {request.title}, at {points:,} points."
    with journal.editing(unit.campaign, gm, note, about=[unit.player.number]):
        unit.rank, unit.points = rank, points
        unit.save(update_fields=["rank", "points"])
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
    raise Refused("10.4", "No request is waiting. It may have been answered already.")


def _checked_rank(unit: Unit) -> Rank:
    if rank := next_rank(unit):
        return rank
    if unit.rank == Rank.HERO:
        raise Refused("10.4", f"{unit} is already a hero.")
    raise Refused(
        "10.4",
        "Only a character (one HQ or Elites model) can become a hero, "
        f"or a regiment of {REGIMENT} in an army with heroic regiments.",
    )
