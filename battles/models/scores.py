from django.db import models

from campaign.models import Attack


class RunningScore(models.Model):
    """The score that the players keep during a game. It is no state of play, and makes no entry."""

    attack = models.OneToOneField(Attack, models.CASCADE, related_name="running_score")
    attacker = models.PositiveIntegerField(default=0)
    defender = models.PositiveIntegerField(default=0)
    # Who attacked, and the mission. If either changes, the numbers no longer mean what they did.
    kept_for = models.CharField(max_length=60)
    changes = models.PositiveIntegerField(default=0)  # so that open pages know when to look again

    def __str__(self) -> str:
        return f"Battle {self.attack.number}: {self.attacker}–{self.defender}"
