import threading

from django.test import RequestFactory
from django.urls import reverse

from campaign.views.play import turnstile
from campaign.views.play.poll import putting_off_polls
from tests.hosting import wait_until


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
