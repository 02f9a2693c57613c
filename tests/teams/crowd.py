"""The largest campaign: 100 players in 12 armies."""

from itertools import cycle

from django.contrib.auth import get_user_model

from campaign import journal
from campaign.data.colours import COLOUR_CHOICES
from tests.cast import make_teams

FIRST_NAMES = ["Alex", "Bernadette", "Chidi", "Dee", "Eloise", "Farid", "Grace", "Hugo", "Jo"]


def make_crowd(**fields):
    club = make_teams(team_size=12, **fields)
    campaign = club.campaign
    taken = set(campaign.armies.values_list("colour", flat=True))
    colours = [colour for colour, _ in COLOUR_CHOICES if colour not in taken]
    for number, colour in zip(range(4, 13), colours, strict=False):
        club.add_army("orks", colour, name=f"Warband {number}")
    with journal.editing(campaign, club.gm, "The rest of the club joined."):
        armies = list(campaign.armies.order_by("-number"))
        for number, army, first in zip(range(7, 101), cycle(armies), cycle(FIRST_NAMES)):
            user = get_user_model().objects.create(username=f"{first}{number}")
            first_in = not army.members.exists()
            campaign.members.create(
                number=number, name=user.username, user=user, army=army, is_captain=first_in
            )
    return club
