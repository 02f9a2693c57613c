"""What holds for every request: secrets, cookies, other origins, errors and limits."""

import pytest
from django.contrib.auth import get_user_model
from django.db import OperationalError
from django.test import Client

from campaign.journal import store
from campaign.models import Army, Member
from magranax.api import limits
from tests.api.calling import Api, error_of
from tests.cast import client_of, make_teams
from tests.rosters.barracks import recruit
from tests.rosters.club_nights import arrange, open_the_first_night

READINGS = ("", "hexes", "standings", "battles", "nights", "entries", "decisions")
COMING = {"command": "say-coming", "turn": 1, "coming": True}


def everything(api):
    return "\n".join(api.get(path).text for path in READINGS)


def test_no_roster_invite_mail_address_or_dice_secret_shows_even_to_the_gm(db):
    club = make_teams(rosters=True, by_nights=True, secret="the-dice-secret", public=True)
    open_the_first_night(club)
    arrange(club, "bob", "ann")
    recruit(club, club.ann)
    club.campaign.units.update(name="Hidden Boyz")
    get_user_model().objects.update(email="someone@club.test")
    Army.objects.update(invite="an-armys-invite")
    Member.objects.update(invite="a-members-invite")
    for who in None, club.gm, club.ann:
        shown = everything(Api(club.campaign, who))
        assert '"unplayed"' in shown
        for secret in "Hidden Boyz", "@club.test", "-invite", "dice-secret", club.campaign.invite:
            assert secret not in shown


def test_what_a_sealed_sheet_holds_changes_nothing_that_anyone_reads(season):
    ann = Api(season.campaign, season.ann)
    done = ann.do("hand-in-sheet", ann.own("sheet"), hexes=["I-E5"])
    assert done.status_code == 200 and "I-E5" not in done.text
    readers = [Api(season.campaign, who) for who in (season.gm, season.bob)] + [ann]
    before = [everything(api) for api in readers]
    row = season.campaign.sheets.get()
    row.wishes |= {"hexes": ["I-E6"], "late": True}
    row.save()
    assert [everything(api) for api in readers] == before


def test_cookies_give_no_authority(season):
    browser, base = client_of(season.gm), Api(season.campaign).base
    assert error_of(browser.get(base)) == (404, "not-found")
    response = browser.post(
        base + "commands", COMING, "application/json", headers={"Idempotency-Key": "k"}
    )
    assert error_of(response) == (401, "token-needed") and not response.cookies
    as_ann = browser.get(base, headers=Api(season.campaign, season.ann).headers)
    assert as_ann.json()["you"] == {"player": 2, "army": 2, "gm": False}


def test_a_token_does_not_open_the_pages(club):
    assert Api(club.campaign, club.gm).client.get("/account/").status_code == 302


def test_a_read_only_token_cannot_play(season):
    ann = Api(season.campaign, season.ann, may_play=False)
    assert error_of(ann.post(COMING)) == (403, "read-only")
    assert ann.own("sheet")["commands"] == []


def test_a_wrong_token_is_refused_even_where_none_is_needed(club):
    club.campaign.public = True
    club.campaign.save()
    base = Api(club.campaign).base
    response = Client().get(base, headers={"Authorization": "Bearer mgx_mistyped"})
    assert error_of(response) == (401, "bad-token") and response["WWW-Authenticate"] == "Bearer"
    assert Client().get(base, headers={"Authorization": "Basic Zm9yOnByb3h5"}).status_code == 200


def test_another_site_may_send_a_token_but_no_cookies_and_may_not_read_the_pages(club):
    asked = Client().options(Api(club.campaign).base + "commands")
    assert asked.status_code == 204 and "Idempotency-Key" in asked["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in asked
    assert "Access-Control-Allow-Origin" not in Client().get("/login/")


def test_every_error_has_one_shape(club, monkeypatch):
    api = Api(club.campaign, club.gm)
    client, commands, key = api.client, api.base + "commands", {"Idempotency-Key": "k"}
    for path in "/api/", "/api/v1/", "/api/v2/campaigns/", api.base + "rosters":
        assert error_of(client.get(path)) == (404, "not-found")
    assert error_of(client.post("/api/v1/openapi.json")) == (405, "wrong-method")
    assert error_of(wrong := client.get(commands)) == (405, "wrong-method")
    assert wrong["Allow"] == "POST"
    assert error_of(client.get(api.base, headers={"Host": "club.example"})) == (400, "invalid")
    assert error_of(api.get("entries?after=-1")) == (400, "invalid")
    assert error_of(client.post(commands, {"a": "form"}, headers=key)) == (400, "invalid")
    for body in "", "{", "[]", "null", "[" * 50_000, b"\xff", '{"command": "\\ud800"}':
        assert error_of(api.post(body)) == (400, "invalid")

    client.raise_request_exception = False
    for fault, answer in [
        (ZeroDivisionError(), (500, "server-error")),
        (OperationalError("database is locked"), (503, "unavailable")),
    ]:

        def fail(*_, fault=fault):
            raise fault

        monkeypatch.setattr(store, "load", fail)
        assert error_of(api.get("hexes")) == answer


@pytest.fixture
def minute(monkeypatch):
    """The limits are three and two, and the test moves the clock."""
    now = [6_000_000_015.0]
    monkeypatch.setattr("time.time", lambda: now[0])
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 3)
    monkeypatch.setattr(limits, "VISITS_A_MINUTE", 2)
    return now


def test_an_accounts_tokens_share_one_limit_until_the_minute_ends(club, minute):
    one, other = Api(club.campaign, club.ann), Api(club.campaign, club.ann)
    assert [api.get().status_code for api in (one, other, one)] == [200] * 3
    refused = other.get()
    assert error_of(refused) == (429, "too-many-requests") and refused["Retry-After"] == "45"
    assert Api(club.campaign, club.bob).get().status_code == 200
    minute[0] += 45
    assert other.get().status_code == 200


def test_visits_and_wrong_tokens_count_against_their_address(club, minute):
    visitor = Api(club.campaign)
    assert visitor.client.get("/api/v1/openapi.json").status_code == 200
    assert Client().get(visitor.base, headers={"Authorization": "Bearer x"}).status_code == 401
    assert error_of(visitor.get()) == (429, "too-many-requests")
    assert error_of(visitor.client.get("/api/v1/openapi.json")) == (429, "too-many-requests")
    assert Client(REMOTE_ADDR="192.0.2.7").get(visitor.base).status_code == 404
    assert Api(club.campaign, club.ann).get().status_code == 200


@pytest.mark.parametrize("header", ["{}", "Token {}", "Bearer: {}"])
def test_a_token_that_is_sent_in_the_wrong_way_is_not_taken_for_a_visit(club, header):
    api = Api(club.campaign, club.ann)
    response = Client().get(api.base, headers={"Authorization": header.format(api.token)})
    assert error_of(response) == (401, "bad-token") and "Bearer TOKEN" in response.text


def test_a_slash_at_the_end_makes_no_difference(season):
    api = Api(season.campaign, season.ann)
    assert api.read("standings/") == api.read("standings")
    assert api.client.get(api.base.removesuffix("/")).json() == api.read()
    assert api.client.get("/api/v1/campaigns").json()["campaigns"]
    key = {"Idempotency-Key": "k"}
    done = api.client.post(api.base + "commands/", COMING, "application/json", headers=key)
    assert done.status_code == 200
