"""What the two forms check before anything is sent to the journal."""

from django.http import HttpRequest, QueryDict

from campaign.engine import Game, Refused
from campaign.engine.nights.games import check_games_may_start
from campaign.web.access import Viewer

from .sides import SidesForm


def is_sent(request: HttpRequest) -> bool:
    """A form is also posted as it is filled in, only to be drawn again."""
    return request.method == "POST" and "redraw" not in request.POST


def why_not(viewer: Viewer, game: Game) -> Refused | None:
    """Why the viewer can set up no game at all."""
    if not viewer.campaign.started:
        return Refused("no-turn-open", "You can play games once the GM has started the campaign.")
    try:
        check_games_may_start(game)
    except Refused as refusal:
        return refusal
    if viewer.is_gm or (viewer.army and viewer.army.number in (a.number for a in game.order)):
        return None
    return Refused("not-a-player", "You have no army on the map, so you cannot play a game yet.")


def check_agreed(sides: SidesForm, sent: QueryDict) -> None:
    if sides.battle is None:
        raise Refused("nobody-named", "Choose who plays.")
    if "typed-offline" in sent:
        raise Refused(
            "game-unchecked",
            "You typed this score with no connection. Check who attacked and what the game was "
            "played for, and then send the result.",
        )
    if not sides.agreed(sent):
        raise Refused(
            "game-changed",
            "Nothing was sent, because the game is not as this form showed it. "
            "Check the form as it is now, and send it again.",
        )
