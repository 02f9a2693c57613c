from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from tests.cast import client_of


def is_signed_in(client):
    return client.get(reverse("account")).status_code == 200


def test_an_expired_session_signs_nobody_in(stranger):
    client = client_of(stranger)
    assert is_signed_in(client)
    Session.objects.update(expire_date=timezone.now())
    assert not is_signed_in(client)


def test_a_disabled_account_is_signed_out_at_once(stranger):
    client = client_of(stranger)
    assert is_signed_in(client)
    stranger.is_active = False
    stranger.save()
    assert not is_signed_in(client)
