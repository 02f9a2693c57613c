"""What a player is shown and asked about the present night."""

from dataclasses import dataclass

from django.core import signing
from django.db.models import Exists, F, OuterRef
from django.urls import reverse

from campaign.engine.state.army import Status
from campaign.engine.state.attack import Stage
from campaign.models import Attack, Attendance, Member, Night

from . import words
from .attendance import answer_of, plays
from .schedule import Schedule

_SALT = "campaign.nights.asking"


@dataclass(frozen=True)
class Question:
    member: Member
    schedule: Schedule
    night: Night
    answer: bool | None

    @property
    def when(self) -> str:
        return words.when(self.night)

    @property
    def table(self) -> Attack | None:
        """The player's table, while its battle is unplayed."""
        if not self.schedule.paired:
            return None
        battles = self.member.campaign.attacks.filter(
            stage=Stage.DECLARED, undone=False, table__gt=0, due_turn__lte=self.night.turn
        )
        number = self.member.number
        return next((each for each in battles if number in each.attackers + each.defenders), None)


def question_for(member: Member, schedule: Schedule | None = None) -> Question | None:
    """None if the member has no night to come to."""
    campaign = member.campaign
    if not plays(member) or not campaign.has_nights:
        return None
    schedule = schedule or Schedule(campaign)
    if (night := schedule.present) is None or schedule.is_over:
        return None
    if schedule.paired and member.army and member.army.status == Status.JOINING:
        return None  # They joined too late for a table (9.4).
    return Question(member, schedule, night, answer_of(member, night.turn))


def unanswered(user: int) -> list[Question]:
    """The nights that the clock has asked this user about, in all their campaigns."""
    answered = Attendance.objects.filter(
        member__user=user, member__campaign=OuterRef("calendar__campaign")
    )
    asked = Night.objects.filter(
        ~Exists(answered.filter(turn=OuterRef("turn"))),
        calendar__campaign__members__user=user,
        turn__gte=F("calendar__campaign__turn"),
        notice_given__isnull=False,
    )
    members = Member.objects.filter(user=user, campaign__in=asked.values("calendar__campaign"))
    questions = map(question_for, members.select_related("campaign", "army"))
    return [each for each in questions if each and each.answer is None and each.night.notice_given]


def address_for(member: Member, turn: int) -> str:
    """Answers for this player and this night without signing in, and does nothing else."""
    token = signing.Signer(salt=_SALT).sign(f"{member.pk}-{member.user_id}-{turn}")
    return reverse("attend-by-mail", args=[token.replace(":", "_", 1)])


def read_address(token: str) -> tuple[Member, int] | None:
    """None if it is forged, or the account is no longer that player's."""
    try:
        signed = signing.Signer(salt=_SALT).unsign(token.replace("_", ":", 1))
    except signing.BadSignature:
        return None
    pk, user, turn = map(int, signed.split("-"))
    members = Member.objects.filter(pk=pk, user=user, user__is_active=True)
    member = members.select_related("campaign", "army").first()
    return (member, turn) if member else None
