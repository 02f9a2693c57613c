from django.db import models

from campaign.engine.state import attack

from .campaign import Campaign
from .fields import between, unique_in_campaign

MAX_MISSIONS = 36


class Mission(models.Model):
    """A row of the GM's table of missions. Its number is the roll that gives it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="missions")
    number = models.PositiveIntegerField(validators=between(1, MAX_MISSIONS))
    name = models.CharField(max_length=80)
    text = models.TextField(max_length=2000, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [unique_in_campaign("number")]

    def __str__(self) -> str:
        return self.name

    @property
    def mission(self) -> attack.Mission:
        return attack.Mission(self.name, self.text)
