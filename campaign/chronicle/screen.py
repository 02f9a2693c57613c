"""The view for the club's screen, which keeps itself up to date."""

from django.http import HttpRequest, HttpResponse

from campaign.engine import Owed
from campaign.engine.steps.ending import standings
from campaign.journal import store
from campaign.notices.waits import waits
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .chapters import chapter_name
from .maps import draw_now
from .news import posts


@for_readers
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    polling = "seen" in request.GET
    if request.GET.get("seen") == str(campaign.last_entry):
        return HttpResponse(status=204)
    seats = {row.number: row for row in campaign.players.all()}
    players = list(seats.values())
    game = store.load(campaign, players)
    held = [(player, len(game.hexes_of(player.number))) for player in players]
    pending = waits(campaign, campaign.waiting.all())
    context = {
        "drawing": draw_now(campaign, game.board, players),
        "chapter": chapter_name(game.turn, game.appraisal if game.in_appraisal else 0),
        "armies": sorted(held, key=lambda army: -army[1]),
        "battles": [(seats[a.attacker], seats[a.defender], a.hex) for a in game.attacks.values()],
        "waits": [wait for wait in pending if wait.kind is not Owed.REPORT],
        "champion": seats[standings(game)[0].player.number] if campaign.ended else None,
        "latest": sentences.latest(campaign, game, players, count=4),
        "news": posts(campaign).first(),
    }
    return page(request, viewer, f"chronicle/screen.html{'#live' if polling else ''}", context)
