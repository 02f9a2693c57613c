from django.db import models

from campaign.models import Attack, Entry

MAX_COMMENT = 1000


class Report(models.Model):
    """One step in agreeing a result. Rows are only ever added, and no rewind removes one.

    Its entry says who took the step and when, for which army, and whether it was rewound.
    What stands is `Attack.result`.
    """

    class Kind(models.TextChoices):
        REPORTED = "reported", "reported the result"
        AMENDED = "amended", "amended the report"
        REPEATED = "repeated", "stood by the report"
        DISPUTED = "disputed", "disputed the report"
        CONFIRMED = "confirmed", "confirmed the result"
        FORFEITED = "forfeited", "forfeited the battle"
        SETTLED = "settled", "settled the result"
        POSTPONED = "postponed", "postponed the battle"
        VOIDED = "voided", "voided the battle"
        CORRECTED = "corrected", "amended the confirmed result"

    attack = models.ForeignKey(Attack, models.CASCADE, related_name="reports")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="report")
    kind = models.CharField(max_length=10, choices=Kind)
    result = models.JSONField(null=True)  # as in Attack.result, if this step gave one
    comment = models.TextField(blank=True, max_length=MAX_COMMENT)

    class Meta:
        ordering = ["entry__number"]

    def __str__(self) -> str:
        return f"Battle {self.attack.number}: {self.kind}"
