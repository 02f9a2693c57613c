"""Keeping each roster with whoever it belongs to, after a change of teams (rule 14.4).

`campaign` may not import the units' model, so it reaches them through `campaign.units`.
"""

from django.db.models import F

from campaign.models import Campaign


def follow_players(campaign: Campaign) -> None:
    """In a team, a roster is its player's. Otherwise it is the army's, and is handed over whole."""
    in_teams = Campaign.objects.filter(pk=campaign.pk, team_size__gt=1).exists()
    units, players = campaign.units, campaign.members.exclude(army=None)
    moved = units.filter(member__army__isnull=False).exclude(member__army=F("army"))
    for player in players.filter(pk__in=moved.values("member")):
        units.filter(member=player).update(army=player.army_id)
    if not in_teams:
        units.filter(member__in=players).update(member=None)
        return
    unclaimed = units.filter(member=None)
    for player in players.filter(army__in=unclaimed.values("army"), units=None):
        unclaimed.filter(army=player.army_id).update(member=player)
