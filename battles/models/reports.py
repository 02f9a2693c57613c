from django.db import models

from campaign.models import Attack, Entry
from campaign.models.entries import ReportKind

MAX_COMMENT = 1000


class Report(models.Model):
    """One step in agreeing a result. The journal adds the rows, and no rewind removes one.

    Its entry says who took the step and when, for which army, and whether it was rewound.
    The result that counts is `Attack.result`.
    """

    attack = models.ForeignKey(Attack, models.CASCADE, related_name="reports")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="report")
    kind = models.CharField(max_length=10, choices=ReportKind)
    result = models.JSONField(null=True)  # as in Attack.result, if this step gave one
    comment = models.TextField(blank=True, max_length=MAX_COMMENT)

    class Meta:
        ordering = ["entry__number"]

    def __str__(self) -> str:
        return f"Battle {self.attack.number}: {self.kind}"
