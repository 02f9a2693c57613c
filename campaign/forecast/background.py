"""Running a GM's forecast while the site carries on."""

import logging
import threading
import time
from datetime import timedelta

from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from campaign.engine import Game, Refused
from campaign.models import Campaign, Forecast

from .positions import position, setup_digest
from .runs import WorkerEnded, play_many
from .seasons import Turnout
from .summary import summarise

log = logging.getLogger(__name__)

SEED = 1
# One that has not reported for this long went down with its server.
SILENCE = timedelta(minutes=2)


def is_silent(forecast: Forecast) -> bool:
    return forecast.updated < timezone.now() - SILENCE


def doubt_running() -> None:
    """For a server that is starting. Only another server's forecast will report again."""
    Forecast.objects.filter(running=True).update(updated=timezone.now() - SILENCE)


def start(campaign: Campaign, runs: int, *, from_start: bool, turnout: Turnout) -> None:
    game = position(campaign, from_start=from_start)
    Forecast.objects.filter(updated__lt=timezone.now() - SILENCE).update(running=False)
    try:
        with transaction.atomic():
            campaign.forecasts.filter(running=False, summary__isnull=True).delete()
            forecast = Forecast.objects.create(
                campaign=campaign,
                runs=runs,
                from_start=from_start,
                turn=campaign.turn,
                last_entry=campaign.last_entry,
                setup=setup_digest(campaign),
            )
    except IntegrityError:
        raise Refused(
            "forecast-running",
            "A forecast is already running on this site. Try again when it has finished.",
        ) from None
    threading.Thread(target=_run, args=(forecast, game, turnout), daemon=True).start()


def stop(campaign: Campaign) -> None:
    Forecast.objects.filter(campaign=campaign, running=True).delete()


def _run(forecast: Forecast, game: Game, turnout: Turnout) -> None:
    row = Forecast.objects.filter(pk=forecast.pk, running=True)
    runs, reported = [], time.monotonic()
    try:
        # On one core, which leaves the rest to the players' pages.
        for run in play_many(game, forecast.runs, SEED, cores=1, turnout=turnout):
            runs.append(run)
            if time.monotonic() - reported > 0.5:
                reported = time.monotonic()
                if not row.update(done=len(runs), updated=timezone.now()):
                    return
        summary = summarise(game, runs, SEED)
        if game.settings.by_nights:
            summary["attendance"] = turnout.usual
        if row.update(done=len(runs), updated=timezone.now(), running=False, summary=summary):
            forecast.campaign.forecasts.filter(pk__lt=forecast.pk).delete()
    except WorkerEnded as error:
        log.warning("%s", error)
        row.update(running=False)
    except Exception:
        log.exception("The forecast failed.")
        row.update(running=False)
    finally:
        connection.close()
