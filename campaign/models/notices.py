from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from .campaign import Campaign, Member, new_invite


class Topic(models.TextChoices):
    """What a mail is about. Each is a column of Preferences."""

    MOVES = "mail_moves"
    BATTLES = "mail_battles"
    DEADLINES = "mail_deadlines"


class Preferences(models.Model):
    """How a person wants to be told, in all their campaigns."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    mail_moves = models.BooleanField(
        "It is my move, I am offered a loan, or a hero request is made or answered", default=True
    )
    mail_battles = models.BooleanField(
        "A club night is near, I have a battle to play or a result to answer, or a battle is "
        "arranged or disputed",
        default=True,
    )
    mail_deadlines = models.BooleanField("A deadline is near, or has passed", default=True)
    discord_id = models.CharField(
        "Discord user ID",
        max_length=20,
        blank=True,
        validators=[
            RegexValidator(r"\A[0-9]{17,20}\Z", "That is a number of 17 to 20 digits, not a name.")
        ],
    )
    token = models.CharField(max_length=32, default=new_invite, unique=True)  # to unsubscribe
    feed_token = models.CharField(max_length=32, blank=True, db_index=True)  # for a calendar app

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return "Preferences"


class Webhook(models.Model):
    """A campaign's chat channel. Whoever has the address can post there, so it is never shown."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    address = models.CharField(max_length=400)
    last_entry = models.PositiveIntegerField()  # the last entry put in the outbox
    last_waiting = models.PositiveIntegerField()  # the last Waiting row put there
    last_sent = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(default=timezone.now)  # a pause that the service asked for
    stopped = models.CharField(max_length=200, blank=True)  # why posting has stopped

    def __str__(self) -> str:
        return "The webhook"


class PushKeys(models.Model):
    """The one pair of keys, as PEM, by which push services know this site."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return "The keys for push notices"


class Device(models.Model):
    """A browser's subscription to a person's push notices."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=40)  # such as "Safari on iPhone"
    endpoint = models.CharField(max_length=2000, unique=True)  # its address at its push service
    p256dh = models.CharField(max_length=100)  # its public key
    auth = models.CharField(max_length=24)  # and a secret, which both go into the encryption
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Matter(models.TextChoices):
    """What a Notice is about, and so what its `number` counts."""

    WAIT = "wait"  # a Waiting row
    DEADLINE = "deadline"  # a Waiting row, whose deadline is new, near or overdue
    MISSED = "missed"  # the first entry that a deadline made
    DISPUTE = "dispute"  # a battle, whose report was disputed, or was changed since
    NO_ROOM = "no-room"  # a late joiner
    LOAN = "loan"
    APPOINTMENT = "appointment"  # a battle
    NIGHT = "night"  # a turn, whose club night players are asked about
    STALLED = "stalled"  # nothing: the GM is told that the calendar waits for them
    HERO_REQUEST = "hero-request"  # the request's key
    HERO_ANSWER = "hero-answer"  # the request's key
    NEWS = "news"  # an entry
    GAP = "gap"  # news that was too long ago to post
    WRITTEN = "written"  # nothing: its words are in `facts`


class Notice(models.Model):
    """Someone is to be told of something. It is worded when it leaves, and then deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="outbox")
    user = models.ForeignKey(  # None means the chat channel
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")  # for a push
    matter = models.CharField(max_length=16, choices=Matter, default=Matter.WRITTEN)
    number = models.PositiveIntegerField(default=0)
    facts = models.JSONField(default=dict)  # what cannot be looked up later
    caused_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    due = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None: given up
    attempts = models.PositiveIntegerField(default=0)
    trouble = models.CharField(max_length=200, blank=True)  # why the last attempt failed

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.device_id:
            return "A push notice"
        return "A mail" if self.user_id else "A chat post"
