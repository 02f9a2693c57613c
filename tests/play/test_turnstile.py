import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

from django.test import RequestFactory
from django.urls import reverse

from campaign import journal
from campaign.play import turnstile
from campaign.play.poll import putting_off_polls
from magranax.hosting import server
from tests.hosting import wait_until
from tests.play.pages import MapPage, orks_to_attack
from tests.reports.table import Battle


def site(environ, start_response):
    start_response("200 OK", [])
    return []


def answer_to(path):
    answers = []
    putting_off_polls(site)(RequestFactory().get(path).environ, lambda *said: answers.append(said))
    [answer] = answers
    return answer


def test_only_polls_are_put_off_and_only_while_a_crowd_waits(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 60)
    poll, done = reverse("poll", args=["war"]), threading.Event()
    slow_page = turnstile.one_at_a_time(done.wait)
    pages = [threading.Thread(target=slow_page, daemon=True) for _ in range(turnstile.CROWD + 1)]
    for page in pages:
        page.start()
    try:
        wait_until(turnstile.is_crowded, "a crowd")
        assert answer_to(poll) == ("204 No Content", [("Retry-After", "2")])
        assert answer_to(reverse("map", args=["poll"])) == ("200 OK", [])
    finally:
        done.set()
        for page in pages:
            page.join()
    assert answer_to(poll) == ("200 OK", [])


@contextmanager
def a_move_under_way():
    begun, done = threading.Event(), threading.Event()

    @turnstile.before_map_pages
    def move():
        begun.set()
        done.wait()
        raise LookupError("Even one that fails lets the pages go on.")

    with ThreadPoolExecutor() as threads:
        threads.submit(move)
        begun.wait()
        try:
            yield threads, done
        finally:
            done.set()


def test_a_map_page_waits_for_a_move_to_end(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_PAUSE_SECONDS", 60)
    with a_move_under_way() as (threads, done):
        page = threads.submit(turnstile.one_at_a_time(lambda: "drawn"))
        assert not wait([page], timeout=0.2).done
        done.set()
        assert page.result(timeout=30) == "drawn"


def test_a_move_that_hangs_holds_pages_back_only_at_first(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_PAUSE_SECONDS", 60)
    with a_move_under_way() as (threads, _):
        a_minute_on = time.monotonic() + 60
        monkeypatch.setattr(turnstile, "time", SimpleNamespace(monotonic=lambda: a_minute_on))
        page = threads.submit(turnstile.one_at_a_time(lambda: "drawn"))
        assert page.result(timeout=30) == "drawn"


def test_the_server_puts_polls_off(monkeypatch, settings):
    for name in ("get_wsgi_application", "gc", "threading"):
        monkeypatch.setattr(server, name, Mock())
    monkeypatch.setattr(turnstile, "CROWD", 0)
    application, start_response = server.start_worker(settings.SITE_URL, 8000), Mock()
    application(RequestFactory().get(reverse("poll", args=["war"])).environ, start_response)
    start_response.assert_called_once_with("204 No Content", [("Retry-After", "2")])


def test_an_attack_and_its_report_both_hold_pages_back(war, monkeypatch):
    page = MapPage(orks_to_attack(war), war.ann).tap("I-E4")
    perform, moves_under_way = journal.perform, []

    def watched(*args, **kwargs):
        moves_under_way.append(len(turnstile._moving))
        return perform(*args, **kwargs)

    monkeypatch.setattr(journal, "perform", watched)
    page.send()
    war.campaign.refresh_from_db()
    Battle(war, war.campaign.last_attack).report(9, 5)
    assert moves_under_way == [1, 1]
