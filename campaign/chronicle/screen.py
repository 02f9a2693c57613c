"""The view for the club's screen, which keeps itself up to date."""

from django.http import HttpRequest, HttpResponse

from campaign.engine.battle.reports import ReportDecision
from campaign.engine.steps.ending import standings
from campaign.journal import store
from campaign.journal.waits import waits
from campaign.standings import points
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .chapters import chapter_name
from .maps import draw_now
from .news import posts


@for_readers
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    by_number = {row.number: row for row in campaign.armies.all()}
    armies = list(by_number.values())
    game = store.load(campaign, armies)
    held = [(army, len(game.hexes_of(army.number))) for army in armies]
    pending = waits(campaign, campaign.waiting.all())
    ranked = standings(game) if campaign.started else []
    context = {
        "drawing": draw_now(campaign, game.board, armies),
        "chapter": chapter_name(game.turn, game.appraisal if game.in_appraisal else 0),
        "armies": sorted(held, key=lambda army: -army[1]),
        "battles": [
            (by_number[a.attacker], by_number[a.defender], a) for a in game.attacks.values()
        ],
        "waits": [wait for wait in pending if not isinstance(wait.decision, ReportDecision)],
        "champion": by_number[ranked[0].army.number] if campaign.ended else None,
        "ranked": points.table(ranked, by_number),
        "latest": sentences.latest(campaign, game, armies, count=4),
        "news": posts(campaign).first(),
    }
    return page(request, viewer, "chronicle/screen.html", context)
