"""A campaign by club nights with rosters, at its first night, and ways to start a game in it."""

from campaign.engine.nights.challenges import AcceptChallenge, Challenge
from campaign.engine.state.game import Phase
from tests.cast import make_club, make_teams, shared_club
from tests.reports.table import ORKS, TAU, Battle, clear_map, give


def open_the_first_night(club):
    club.play_until(lambda game: game.phase == Phase.TURN)
    clear_map(club)
    give(club, TAU, "I-E4")
    give(club, ORKS, "I-E5")


def first_night(*, teams=True, **settings):
    """The Tau at I-E4 face the Orks at I-E5."""
    make = make_teams if teams else make_club
    return shared_club(make, rosters=True, by_nights=True, **settings).once(open_the_first_night)


def arrange(club, attackers, defenders, defending=None):
    """A game between these people, by name. `defending` is the army, for a stand-in."""
    ours, theirs = ([club.person(name) for name in side.split()] for side in (attackers, defenders))
    numbers = ([person.number for person in side] for side in (ours, theirs))
    asked = theirs[0].army.number
    club.do(Challenge(ours[0].army.number, *numbers, defending or asked))
    for challenge in club.game.challenges:
        club.do(AcceptChallenge(asked, challenge.number))
    return Battle(club, club.game.last_attack)
