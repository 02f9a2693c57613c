from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from battles.models import Report as ReportRow
from campaign import journal
from campaign.engine.battle.missions import DAWN_ASSAULT
from campaign.engine.battle.reports import Report
from campaign.engine.nights.challenges import Challenge
from campaign.engine.state.result import Grade, Result
from campaign.models import Attendance, OrderSheet
from tests.api.calling import Api, error_of
from tests.cast import make_club
from tests.nights.club import come, london
from tests.reports.table import set_battle

WIN = {"attacker": 12, "defender": 0}
COMING = {"command": "say-coming", "turn": 1, "coming": True}


@pytest.fixture
def sides(paired):
    """The attacker's and the defender's APIs."""
    battle = paired.campaign.attacks.get()
    people = [paired.campaign.people.get(n) for n in battle.attackers + battle.defenders]
    return [Api(paired.campaign, person) for person in people]


def test_a_battle_is_reported_accepted_and_followed_by_a_claim(paired, sides):
    attacker, defender = sides
    done = attacker.do("report-result", attacker.own("report"), score=WIN, comment="Close!").json()
    assert "12–0" in done["entries"][0]["sentences"][0] and not done["repeat"]
    assert ReportRow.objects.get().comment == "Close!"

    accepting = defender.own("accept")
    assert accepting["commands"] == ["accept-result", "dispute-result"]
    assert accepting["battle"]["result"]["grade"] == "attacker-slaughter"
    assert error_of(attacker.do("accept-result", accepting)) == (403, "forbidden")
    assert defender.do("accept-result", accepting).status_code == 200

    claim = attacker.own("claim")
    refused = attacker.do("pick-hexes", claim, hexes=[claim["battle"]["hex"]])
    assert error_of(refused) == (409, "hex-occupied") and refused.json()["rule"] == "5.2"
    hex = claim["hexes"]["legal"][0]
    after = attacker.read(f"decisions/{claim['number']}/hexes?picked={hex}")
    assert after["complete"] and hex not in after["legal"]
    assert attacker.do("pick-hexes", claim, hexes=[hex]).status_code == 200
    assert paired.game.hex(hex).owner == claim["army"]


def test_nobody_accepts_a_report_that_has_changed_since_they_read_it(paired, sides):
    attacker, defender = sides
    attacker.do("report-result", attacker.own("report"), grade="draw")
    seen = defender.own("accept")
    paired.do(Report(seen["battle"]["attacker"]["army"], 1, Result(Grade.SLAUGHTER)))
    assert error_of(defender.do("accept-result", seen)) == (409, "not-owed")


def test_a_dispute_needs_a_reason_and_goes_to_the_gm(paired, sides):
    attacker, defender = sides
    attacker.do("report-result", attacker.own("report"), grade="attacker-minor")
    owed = defender.own("accept")
    assert error_of(defender.do("dispute-result", owed, comment=" ")) == (400, "invalid")
    done = defender.do("dispute-result", owed, comment="We won").json()
    assert "We won" in done["entries"][0]["credit"]
    assert Api(paired.campaign, paired.gm).own("settle")["commands"] == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "victory points"),
        ({"score": WIN, "grade": "draw"}, "grade: The score gives another grade"),
        ({"score": {"attacker": 10_001, "defender": 0}}, "score.attacker: "),
        ({"score": {"attacker": 3}}, "score.defender: Field required"),
        ({"score": [9, 5]}, "score: Input should be a JSON object."),
        ({"score": {"attacker": "3", "defender": 0}}, "score.attacker: "),
        ({"grade": "draw", "coment": "Oops"}, "coment: "),
        ({"grade": "draw", "comment": "a\0b"}, "comment: "),
        ({"grade": "draw", "comment": "\ud800"}, "comment: "),
    ],
)
def test_a_bad_report_is_told_where(paired, sides, fields, words):
    response = sides[0].do("report-result", sides[0].own("report"), **fields)
    assert error_of(response) == (400, "invalid") and words in response.json()["message"]


def test_a_mission_of_quarters_is_not_scored_as_points(paired, sides):
    paired.campaign.attacks.update(mission=DAWN_ASSAULT)
    api = sides[0]
    owed, score = api.own("report"), {"attacker": 3, "defender": 1}
    assert owed["battle"]["scored_in"] == "quarters"
    assert error_of(refused := api.do("report-result", owed, score=score)) == (409, "wrong-unit")
    assert "is scored in quarters, but" in refused.json()["message"]
    too_many = {"attacker": 3, "defender": 3, "scored_in": "quarters"}
    assert error_of(api.do("report-result", owed, score=too_many)) == (400, "invalid")
    assert api.do("report-result", owed, score=score | {"scored_in": "quarters"}).status_code == 200
    attacker, defender = paired.campaign.attacks.get().result["score"]
    assert attacker == 3 * defender > 3


def test_a_team_mate_who_is_not_at_the_table_cannot_report_but_the_gm_can(paired):
    owed = Api(paired.campaign, paired.ann).own("report")
    amy = Api(paired.campaign, paired.person("amy"))
    assert all(not each["commands"] for each in amy.read("decisions")["decisions"])
    assert error_of(amy.do("report-result", owed, score=WIN)) == (403, "forbidden")
    done = Api(paired.campaign, paired.gm).do("report-result", owed, score=WIN).json()
    assert done["entries"][0]["credit"].startswith("The GM, gm, acted for")


def test_a_command_must_suit_its_decision(sides):
    api = sides[0]
    owed = api.own("report")
    assert error_of(wrong := api.do("pick-hexes", owed, hexes=[])) == (409, "wrong-command")
    assert wrong.json()["message"].endswith("Answer it with report-result.")
    assert error_of(api.get(f"decisions/{owed['number']}/hexes")) == (409, "wrong-command")


@pytest.mark.parametrize("body", [{"command": "void"}, {"decision": 1}])
def test_a_missing_or_unknown_command_is_told_the_commands(club, body):
    response = Api(club.campaign, club.ann).post(body)
    assert error_of(response) == (400, "invalid")
    assert response.json()["message"].startswith("command: Give one of say-coming, hand-in-sheet, ")


def test_a_night_that_has_not_come_is_not_said_to_be_over(season):
    refused = Api(season.campaign, season.ann).post(COMING | {"turn": 2})
    assert "The current club night is that of turn 1" in refused.json()["message"]


def test_a_campaign_by_turns_has_no_night_to_come_to(war):
    refused = Api(war.campaign, war.ann).post(COMING)
    assert error_of(refused) == (409, "not-by-nights")


@pytest.mark.parametrize("i_played", [True, False])
def test_by_turns_whoever_reports_or_accepts_for_a_team_may_say_that_they_played(teams, i_played):
    teams.play_until("attack")
    set_battle(teams)
    people = [teams.person("ben"), teams.person("amy")]
    attacker, defender = (Api(teams.campaign, person) for person in people)
    attacker.do("report-result", attacker.own("report"), score=WIN, i_played=i_played)
    assert defender.do("accept-result", defender.own("accept"), i_played=i_played).json()["entries"]
    records = {e["player"]: (e["won"], e["lost"]) for e in attacker.read("standings")["players"]}
    assert [records[person.number] for person in people] == [(i_played, 0), (0, i_played)]


def test_saying_so_changes_nothing_where_the_players_are_named(paired, sides):
    done = sides[0].do("report-result", sides[0].own("report"), score=WIN, i_played=True)
    assert len(done.json()["entries"]) == 1


def test_only_a_gm_says_that_another_is_coming(season):
    ann, gm = Api(season.campaign, season.ann), Api(season.campaign, season.gm)
    assert error_of(ann.post(COMING | {"player": 3})) == (403, "forbidden")
    assert error_of(ann.post(COMING | {"turn": 2})) == (409, "other-night")
    assert error_of(gm.post(COMING | {"player": 99})) == (409, "no-such-player")
    assert ann.post(COMING).status_code == gm.post(COMING | {"player": 3}).status_code == 200
    assert sorted(Attendance.objects.values_list("member__name", flat=True)) == ["ann", "bob"]


def test_a_bye_is_picked_by_the_player_who_has_it(season, time):
    come(season, "ann")
    time.runs_until(london(3, 18, 12))
    ann = Api(season.campaign, season.ann)
    assert ann.read("nights")["current"]["byes"] == [{"number": 2, "name": "ann"}]
    assert ann.post(ann.own("bye")["suggestion"]).status_code == 200
    assert season.game.byes[0].hex


@pytest.mark.parametrize("accept", [True, False])
def test_a_challenge_is_answered(paired, accept):
    paired.do(Challenge(3, [6], [5], 2))
    amy = Api(paired.campaign, paired.person("amy"))
    owed = amy.own("challenge")
    assert owed["challenge"]["players"] == [{"number": 6, "name": "ben"}]
    assert amy.do("answer-challenge", owed, accept=accept).status_code == 200
    assert not paired.game.challenges and len(paired.game.attacks) == 1 + accept


def test_a_challenge_whose_hex_has_gone_names_the_hex_that_would_be_fought_for(paired):
    paired.do(Challenge(3, [6], [5], 2))
    of_a_third_army = paired.game.hexes_of(1)[0].id
    paired.campaign.challenges[0]["hex"] = of_a_third_army
    paired.campaign.save()
    amy = Api(paired.campaign, paired.person("amy"))
    owed = amy.own("challenge")
    amy.do("answer-challenge", owed, accept=True)
    assert amy.own("report")["battle"]["hex"] == owed["challenge"]["hex"]


def test_a_sheet_is_the_armys_own_even_against_the_gm(season):
    ann, gm = Api(season.campaign, season.ann), Api(season.campaign, season.gm)
    owed = ann.own("sheet")
    [as_the_gm_sees_it] = [e for e in gm.read("decisions")["decisions"] if e["army"] == 2]
    assert as_the_gm_sees_it["suggestion"] is None
    assert Api(season.campaign, season.ann, may_play=False).own("sheet")["suggestion"] is None
    assert error_of(gm.post(owed["suggestion"])) == (403, "forbidden")
    assert error_of(ann.do("hand-in-sheet", owed, hexes=["X-1"])) == (409, "no-such-hex")

    ann.do("hand-in-sheet", owed, hexes=["I-E5", "I-E6", "I-E5"], position="late")
    sheet = OrderSheet.objects.get().sheet
    assert (sheet.hexes, sheet.late) == (("I-E5", "I-E6"), True)


def test_a_sheet_can_be_handed_in_again_after_a_rewind(season):
    ann, before = Api(season.campaign, season.ann), season.campaign.last_entry
    ann.do("hand-in-sheet", ann.own("sheet"), hexes=["I-E5"])
    journal.rewind(season.campaign, season.gm, before, "A slip")
    assert ann.do("hand-in-sheet", ann.own("sheet"), hexes=["I-E6"]).status_code == 200
    assert OrderSheet.objects.get().sheet.hexes == ("I-E6",)


@pytest.mark.slow
def test_by_turns_the_suggestions_play_through_an_appraisal(club):
    club.play_until("position")
    apis = {n: Api(club.campaign, club.holder(n)) for n in (1, 2, 3)}
    kinds = set()
    while club.game.appraisal == 0 or club.game.in_appraisal:
        row = club.campaign.waiting.first()
        api = apis[row.army_number]
        [owed] = [e for e in api.read("decisions")["decisions"] if e["number"] == row.number]
        [name, *_] = owed["commands"]
        fields = {"grade": "attacker-major"} if name == "report-result" else {}
        done = api.post(owed["suggestion"]) if owed["suggestion"] else api.do(name, owed, **fields)
        assert done.status_code == 200, done.text
        kinds.add(owed["kind"])
    assert kinds >= {"position", "deploy", "attack", "report", "accept", "claim", "takeover"}


def test_a_retry_gets_the_same_entries_and_does_nothing_more(paired, sides):
    api = sides[0]
    body = {"command": "report-result", "decision": api.own("report")["number"], "score": WIN}
    first, again = api.post(body, "k"), api.post(dict(reversed(body.items())), "k")
    assert again.json() == first.json() | {"repeat": True}
    assert ReportRow.objects.count() == 1


def test_a_late_retry_does_not_undo_a_later_answer(season, time):
    ann = Api(season.campaign, season.ann)
    ann.post(COMING, "first")
    ann.post(COMING | {"coming": False}, "second")
    assert ann.post(COMING, "first").json()["repeat"]
    assert not Attendance.objects.get().coming


def test_a_key_serves_one_command_of_one_account_for_a_week(season, time):
    ann, bob = Api(season.campaign, season.ann), Api(season.campaign, season.bob)
    assert error_of(ann.post(COMING | {"turn": 9}, "k")) == (409, "other-night")
    assert not ann.post(COMING, "k").json()["repeat"]
    assert not bob.post(COMING, "k").json()["repeat"]
    time.now = london(3, 17, 8)
    assert error_of(ann.post(COMING | {"coming": False}, "k")) == (409, "key-reused")
    time.now = london(3, 17, 10)
    assert ann.post(COMING | {"coming": False}, "k").status_code == 200


def test_a_command_needs_a_key(season):
    ann = Api(season.campaign, season.ann)
    response = ann.client.post(ann.base + "commands", COMING, "application/json")
    assert error_of(response) == (400, "invalid") and "Idempotency-Key" in response.text


@pytest.mark.slow
def test_retries_that_arrive_together_act_once(transactional_db):
    club = make_club()
    club.play_until("position")
    apis = [Api(club.campaign, club.gm) for _ in range(4)]
    body, together = apis[0].read("decisions")["decisions"][0]["suggestion"], Barrier(4)

    def send(api):
        together.wait()
        try:
            return api.post(body, "k").json()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, apis))
    assert sorted(each["repeat"] for each in answers) == [False, True, True, True]
    assert all(each["entries"] == answers[0]["entries"] != [] for each in answers)
