"""Calling the API as a club's program would."""

from uuid import uuid4

from django.test import Client

from magranax.api import tokens


def token_of(who, may_play=True):
    return tokens.make(getattr(who, "user", who), f"Bot {uuid4().hex}", may_play, uuid4().hex)


class Api:
    """One campaign's addresses, with a token of a user or member, or with None as a visitor."""

    def __init__(self, campaign, who=None, may_play=True):
        self.base = f"/api/v1/campaigns/{campaign.slug}/"
        self.token = who and token_of(who, may_play)
        self.headers = {"Authorization": f"Bearer {self.token}"} if who else {}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path=""):
        return self.client.get(self.base + path)

    def read(self, path=""):
        response = self.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, body, key=None):
        headers = {"Idempotency-Key": key or uuid4().hex}
        return self.client.post(self.base + "commands", body, "application/json", headers=headers)

    def do(self, command, decision=None, **fields):
        named = {"decision": decision["number"]} if decision else {}
        return self.post({"command": command, **named, **fields})

    def own(self, kind):
        owed = self.read("decisions")["decisions"]
        return next(each for each in owed if each["yours"] and each["kind"] == kind)


def error_of(response):
    """The status and the code, having checked the one shape that all errors have."""
    error = response.json()
    assert set(error) == {"code", "message", "rule"} and error["message"], error
    assert response["Access-Control-Allow-Origin"] == "*"
    return response.status_code, error["code"]
