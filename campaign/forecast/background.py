"""Running a GM's forecast, or a fit of the objectives, while the site carries on."""

import logging
import os
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.utils import timezone

from campaign.engine import Game, Refused
from campaign.models import Campaign, Forecast

from .positions import position, setup_digest
from .runs import WorkerEnded, play_many
from .seasons import Turnout
from .summary import summarise

log = logging.getLogger(__name__)

SEED = 1
CORES = min(4, max(1, (os.cpu_count() or 1) - 1))  # One is left for the players' pages.
# One that has not reported for this long went down with its server.
SILENCE = timedelta(minutes=2)

Progress = Callable[[int, int], None]  # is told how many campaigns are played, and of how many
Work = Callable[[Progress], object]  # gives the row's summary


class Stopped(Exception):
    """The GM has stopped the work, or deleted the campaign."""


def is_silent(forecast: Forecast) -> bool:
    return forecast.updated < timezone.now() - SILENCE


def is_running(forecast: Forecast | None) -> bool:
    return forecast is not None and forecast.running and not is_silent(forecast)


def doubt_running() -> None:
    """For a server that is starting. Only another server's forecast will report again."""
    Forecast.objects.filter(running=True).update(updated=timezone.now() - SILENCE)


def start(campaign: Campaign, runs: int, *, from_start: bool, turnout: Turnout) -> None:
    game = position(campaign, from_start=from_start)
    work = partial(_forecast, game, runs, turnout)
    launch(campaign, work, runs=runs, from_start=from_start, setup=setup_digest(campaign))


def launch(campaign: Campaign, work: Work, **columns: object) -> None:
    """Make the row that reports on `work`, and set it going. The site runs one at a time."""
    Forecast.objects.filter(updated__lt=timezone.now() - SILENCE).update(running=False)
    try:
        with transaction.atomic():
            campaign.forecasts.filter(running=False, summary__isnull=True).delete()
            forecast = Forecast.objects.create(
                campaign=campaign, turn=campaign.turn, last_entry=campaign.last_entry, **columns
            )
    except IntegrityError:
        raise Refused(
            "forecast-running",
            "A forecast or a fit is already running on this site. Try again when it has finished.",
        ) from None
    threading.Thread(target=_run, args=(forecast, work), daemon=True).start()


def stop(campaign: Campaign) -> None:
    Forecast.objects.filter(campaign=campaign, running=True).delete()


def _forecast(game: Game, count: int, turnout: Turnout, progress: Progress) -> object:
    runs = []
    for run in play_many(game, count, SEED, CORES, turnout):
        runs.append(run)
        progress(len(runs), count)
    summary = summarise(game, runs, SEED)
    if game.settings.by_nights:
        summary["attendance"] = turnout.usual
    return summary


def _run(forecast: Forecast, work: Work) -> None:
    row = Forecast.objects.filter(pk=forecast.pk, running=True)
    reported = time.monotonic()

    def progress(done: int, runs: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > 0.5:
            reported = time.monotonic()
            if not row.update(done=done, runs=runs, updated=timezone.now()):
                raise Stopped

    try:
        summary = work(progress)
        if row.update(done=F("runs"), updated=timezone.now(), running=False, summary=summary):
            earlier = forecast.campaign.forecasts.filter(pk__lt=forecast.pk, accepted=False)
            (earlier.fits() if forecast.fit_for else earlier.plain()).delete()
    except Stopped:
        pass
    except WorkerEnded as error:
        log.warning("%s", error)
        row.update(running=False)
    except Exception:
        log.exception("The forecast failed.")
        row.update(running=False)
    finally:
        connection.close()
