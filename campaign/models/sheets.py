from django.db import models

from campaign.engine.events import SheetFacts
from campaign.engine.sheets.wishes import Sheet

from .armies import Army
from .campaign import Campaign, Member


class OrderSheet(models.Model):
    """An army's sheet as last handed in. It is secret, and no rewind touches it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sheets")
    army = models.ForeignKey(Army, models.CASCADE, related_name="sheets")
    appraisal = models.PositiveIntegerField()  # its number, or 0 for deployment
    wishes: "models.JSONField[SheetFacts, SheetFacts]" = models.JSONField()
    revision = models.PositiveIntegerField(default=0)  # tells a team-mate that it has changed
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # who wrote it
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["army", "appraisal"], name="one_sheet_for_each_army")
        ]

    def __str__(self) -> str:
        return f"An order sheet of {self.army}"

    @property
    def sheet(self) -> Sheet:
        return Sheet.of(self.wishes)
