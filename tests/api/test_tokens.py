import re

from django.contrib.auth.hashers import make_password
from django.core import serializers
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from magranax.api import tokens
from magranax.models import ApiToken, Receipt, User
from tests.api.calling import Api, error_of, token_of
from tests.cast import PASSWORD, client_of, sent_twice

NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), "a brand new passphrase")


def form_of(client, name="Chat bot", access="play"):
    seed = re.search(r'name="seed" value="(\w+)"', client.get("/account/").text)[1]
    return {"seed": seed, "token-name": name, "token-access": access}


def secret_in(response):
    return re.search(r"mgx_\w+", response.text)[0]


def test_a_token_is_shown_once_and_only_its_hash_is_kept(club):
    ann = client_of(club.ann)
    first, again = sent_twice(ann, reverse("make-token"), form_of(ann))
    secret = secret_in(first)
    assert secret_in(again) == secret and "no-store" in first["Cache-Control"]
    assert tokens.find(secret) == ApiToken.objects.get(user=club.ann.user, may_play=True)

    page = ann.get(reverse("make-token"), follow=True).text
    assert "Chat bot" in page and "Can play" in page and secret not in page
    stored = serializers.serialize("json", [*ApiToken.objects.all(), *Receipt.objects.all()])
    assert secret not in stored + str(dict(ann.session)) + str(ann.cookies)


def test_only_its_owner_revokes_a_token_and_its_form_cannot_bring_it_back(club):
    ann = client_of(club.ann)
    form = form_of(ann, access="read")
    secret = secret_in(ann.post(reverse("make-token"), form))
    revoking = reverse("revoke-token"), {"token": ApiToken.objects.get().pk}
    client_of(club.gm).post(*revoking)
    assert not tokens.find(secret).may_play
    assert "is revoked" in ann.post(*revoking, follow=True).text
    assert ann.post(reverse("make-token"), form).status_code == 422
    assert tokens.find(secret) is None


def test_two_tokens_cannot_share_a_name(club):
    ann = client_of(club.ann)
    _, second = (ann.post(reverse("make-token"), form_of(ann)) for _ in range(2))
    assert "You have a token with that name" in second.text and ApiToken.objects.count() == 1


def test_one_token_too_many_is_refused_and_the_name_is_kept(club):
    for _ in range(20):
        token_of(club.ann)
    ann = client_of(club.ann)
    response = ann.post(reverse("make-token"), form_of(ann, "One more"))
    assert "You have 20 tokens" in response.text and 'value="One more"' in response.text


def test_a_new_password_revokes_the_accounts_tokens(club, keeper):
    apis = [Api(club.campaign, who) for who in (club.ann, club.bob, club.gm)]
    changing = {"form": "password", "old_password": PASSWORD, **NEW_PASSWORD}
    assert "are revoked" in client_of(club.ann).post("/account/", changing, follow=True).text

    link = client_of(keeper).post(reverse("give_reset_link"), {"name": "bob"}).text
    bob = Client()
    bob.post(bob.get(re.search(r"/reset/[\w/-]+", link)[0]).url, NEW_PASSWORD)
    assert [api.get().status_code for api in apis] == [401, 401, 200]


def test_a_token_stops_while_its_account_is_barred(club):
    api, ann = Api(club.campaign, club.ann), User.objects.filter(username="ann")
    ann.update(is_active=False)
    assert error_of(api.get()) == (401, "bad-token")
    ann.update(is_active=True)
    assert api.get().status_code == 200


def test_a_password_that_is_set_on_the_command_line_revokes_them_too(club, monkeypatch):
    api = Api(club.campaign, club.ann)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a brand new passphrase")
    call_command("changepassword", "ann")
    assert error_of(api.get()) == (401, "bad-token")


def test_a_stronger_hash_of_the_same_password_revokes_nothing(club):
    api, ann = Api(club.campaign, club.ann), club.ann.user
    ann.password = weak = make_password(PASSWORD, salt="short")
    ann.save()
    assert ann.check_password(PASSWORD) and User.objects.get(pk=ann.pk).password != weak
    assert api.get().status_code == 200
