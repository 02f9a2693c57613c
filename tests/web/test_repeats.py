"""The server's guard against a form that arrives twice."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import Client
from django.utils import timezone

from campaign.models import Campaign, News
from magranax.hosting import clock
from magranax.models import Receipt, User
from tests.cast import PASSWORD, client_of, make_club
from tests.desk.forms import Form, at

NEWCOMER = {"username": "cat", "password1": PASSWORD, "password2": PASSWORD, "password": PASSWORD}


def news_form(club):
    form = Form(club.gm, at(club, "news"))
    form.data |= {"title": "Dawn", "text": "The bridge fell."}
    return form


def twin_of(client):
    """The same browser as it was just now, with another request on its way."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_the_same_words_from_a_newly_opened_page_are_a_new_gesture(war):
    news_form(war).save()
    news_form(war).save()
    assert News.objects.count() == 2


def test_a_program_that_keeps_one_token_may_do_a_thing_again_after_another(war):
    form = news_form(war)
    for text in ("Pause", "Resume", "Pause", "Pause"):
        form.save(text=text)
    assert News.objects.count() == 3


def test_two_requests_at_the_same_moment_act_once(live_server, transactional_db):
    club = make_club()
    form, together = Form(club.gm, at(club, "campaign-reuse")), threading.Barrier(2)

    def send(client):
        together.wait()
        try:
            return client.post(form.url, form.data | {"name": "Again"})["Location"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(send, [twin_of(form.client), twin_of(form.client)])
    assert first == second
    assert Campaign.objects.filter(name="Again").count() == 1


@pytest.mark.parametrize("heard_the_first_answer", [False, True])
def test_a_newcomer_who_taps_twice_is_signed_in(club, heard_the_first_answer):
    form = Form(None, f"/signup/?next=/join/{club.campaign.invite}/")
    first, second = twin_of(form.client), twin_of(form.client)
    answer = first.post(form.url, form.data | NEWCOMER)
    second = first if heard_the_first_answer else second
    assert second.post(form.url, form.data | NEWCOMER)["Location"] == answer["Location"]
    assert second.session["_auth_user_id"] == str(User.objects.get(username="cat").pk)


def test_another_sites_form_is_not_handed_the_stored_sign_in(club):
    form = Form(None, "/login/")
    form.save(username="ann", password=PASSWORD)
    visitor = Client(enforce_csrf_checks=True)
    fields = form.data | {"username": "ann", "password": PASSWORD}
    assert visitor.post("/login/", fields).status_code == 403
    assert "sessionid" not in visitor.cookies


def test_a_form_sent_while_signed_out_can_be_sent_again_after_signing_in(war):
    form = news_form(war)
    Session.objects.all().delete()
    assert re.match("/login/", form.send()["Location"])
    form.client.cookies["sessionid"] = client_of(war.gm).cookies["sessionid"].value
    form.save()
    assert News.objects.count() == 1


def test_a_browsers_form_acts_once_even_with_another_sent_in_between(war):
    form = news_form(war)
    for text in ("Extend", "Pause", "Extend"):
        form.save(text=text, gesture="1-2-3-4")
    assert News.objects.count() == 2


def test_a_repeat_of_a_form_that_is_still_being_worked_on_does_nothing(war, monkeypatch):
    monkeypatch.setattr("magranax.web.repeats.WAIT_SECONDS", 0.2)
    form = news_form(war)
    form.save()
    Receipt.objects.update(location="", at=timezone.now() - timedelta(hours=1))
    assert form.send().status_code == 409
    assert News.objects.count() == 1


def test_the_clock_forgets_a_form_after_a_day(db):
    for hours in (23, 25):
        receipt = Receipt.objects.create(fingerprint=str(hours))
        Receipt.objects.filter(pk=receipt.pk).update(at=timezone.now() - timedelta(hours=hours))
    for chore in clock.CHORES:
        chore()
    assert [receipt.fingerprint for receipt in Receipt.objects.all()] == ["23"]
