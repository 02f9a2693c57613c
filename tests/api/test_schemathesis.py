"""Requests made up from the description, valid and not. Each answer must be as it describes."""

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from campaign.engine.battle.reports import Report
from campaign.engine.nights.challenges import Challenge
from campaign.engine.state.result import Result
from magranax.api import limits
from tests.api.calling import Api

pytestmark = pytest.mark.slow


@pytest.fixture
def application():
    """As Django's test client does, keep the test's connection open between requests."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


@pytest.mark.parametrize("moment", ["season", "paired"])
def test_every_answer_is_as_described(moment, db, request, application, monkeypatch):
    import schemathesis  # slow to import, so the rest of the tests do not

    club = request.getfixturevalue(moment)
    if moment == "paired":
        club.do(Challenge(3, [6], [5], 2))
        club.do(Challenge(1, [1], [6], 3))
        battle = club.campaign.attacks.get()
        club.do(Report(battle.attacker, battle.number, Result(score=(12, 0))))
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 10**6)
    gm, owed = Api(club.campaign, club.gm), list(club.campaign.waiting.values_list("number"))
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)
    schemathesis.checks.load_all_checks()
    checks = schemathesis.checks.CHECKS.get_by_names(
        [
            "not_a_server_error",
            "status_code_conformance",
            "content_type_conformance",
            "response_schema_conformance",
            "negative_data_rejection",
        ]
    )
    statuses, headers = set(), gm.headers | {"Accept-Encoding": "identity"}

    def try_out(operation, mode):
        @seed(1)
        @settings(
            max_examples=80 if operation.method == "post" else 5,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(owed))
        def send(case, decision):
            # Chance alone would find no campaign and no decision.
            if "slug" in (case.path_parameters or ()):
                case.path_parameters["slug"] = club.campaign.slug
            if mode.is_positive and operation.body and "decision" in case.body:
                [case.body["decision"]] = decision
            with transaction.atomic():
                statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)
                transaction.set_rollback(True)

        send()

    for result in schema.get_all_operations():
        operation = result.ok()
        try_out(operation, schemathesis.GenerationMode.POSITIVE)
        if operation.query or operation.body:
            try_out(operation, schemathesis.GenerationMode.NEGATIVE)
    assert statuses >= {200, 400, 409}
