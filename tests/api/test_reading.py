from datetime import datetime

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import journal
from campaign.engine.battle.reports import Confirm, Postpone, Report
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.state.result import Result
from campaign.engine.steps.ending import Stop
from campaign.models import Calendar
from magranax.api import battles, entries
from tests.api.calling import Api, error_of
from tests.cast import HOSTILE, make_club
from tests.nights.club import come, london


def defenders_win(club):
    battle = club.campaign.attacks.get(stage="declared")
    club.do(Report(battle.attacker, battle.number, Result(score=(5, 9))))
    club.do(Confirm(battle.defender, battle.number))
    return battle


def test_my_campaigns_are_only_mine(club):
    make_club("Another War", prefix="other-", public=True)
    assert Api(club.campaign, club.ann).client.get("/api/v1/campaigns/").json() == {
        "campaigns": [
            {
                "slug": club.campaign.slug,
                "name": "The Test War",
                "phase": "setup",
                "you": {"player": 2, "army": 2, "gm": False},
            }
        ]
    }
    assert error_of(Api(club.campaign).client.get("/api/v1/campaigns/")) == (401, "token-needed")


def test_the_state_has_the_armies_and_their_players(season):
    state = Api(season.campaign, season.gm).read()
    assert (state["phase"], state["by_nights"], state["last_turn"]) == ("deployment", True, 4)
    assert state["url"] == f"http://testserver/c/{season.campaign.slug}/"
    assert state["armies"][2] == {
        "number": 3,
        "name": HOSTILE,
        "faction": season.campaign.factions.get(slug="tau").name,
        "colour": "#16dce8",
        "status": "playing",
        "players": [{"number": 3, "name": "bob"}, {"number": 6, "name": "ben"}],
    }


def test_the_hexes_say_who_holds_them(war):
    hexes = Api(war.campaign, war.ann).read("hexes")["hexes"]
    held = dict(war.campaign.hexes.values_list("code", "owner"))
    assert {hex["id"]: hex["army"] for hex in hexes} == held
    near = {hex["id"]: hex["neighbours"] for hex in hexes}
    assert "I-E6" in near["I-E5"] and "I-E5" in near["I-E6"]


def test_a_result_shows_in_the_battles_and_the_standings(paired):
    api = Api(paired.campaign, paired.ann, may_play=False)
    [unplayed] = api.read("battles?turn=1")["battles"]
    assert (unplayed["status"], unplayed["table"], unplayed["result"]) == ("unplayed", 1, None)
    assert api.read("battles?turn=2")["battles"] == []

    row = defenders_win(paired)
    [battle] = api.read("battles")["battles"]
    assert battle["status"] == "accepted"
    assert battle["result"]["score"] == {"attacker": 5, "defender": 9}
    assert battle["result"]["grade"].startswith("defender-")
    assert battle["result"]["winner"] == battle["defender"]["army"] == row.defender

    standings = api.read("standings")
    records = {each["army"]: (each["won"], each["lost"]) for each in standings["armies"]}
    assert records == {1: (0, 0), row.defender: (1, 0), row.attacker: (0, 1)}
    assert [each["place"] for each in standings["armies"]] == [1, 2, 3]
    assert standings["players"][0]["name"] == battle["defender"]["players"][0]["name"]


def test_entries_and_battles_come_in_pages(war, monkeypatch):
    war.play_until(lambda game: game.last_attack >= 3)
    api = Api(war.campaign, war.bob)
    for module, name, last in (
        (entries, "entries", war.campaign.last_entry),
        (battles, "battles", 3),
    ):
        monkeypatch.setattr(module, "PAGE", 2)
        numbers, page = [0], {"more": True}
        while page["more"]:
            page = api.read(f"{name}?after={numbers[-1]}")
            assert 1 <= len(page[name]) <= 2
            numbers += [each["number"] for each in page[name]]
        assert numbers == list(range(last + 1))


def test_a_rewind_marks_entries_and_takes_battles_away(war):
    api, before = Api(war.campaign, war.bob), war.campaign.last_entry
    war.play_until("report")
    journal.rewind(war.campaign, war.gm, before, "A slip")
    *undone, rewind = api.read(f"entries?after={before}")["entries"]
    assert undone and all(entry["undone"] for entry in undone)
    assert rewind["rewound_to"] == before and "A slip" in rewind["credit"]
    assert api.read("battles")["battles"] == []


def test_only_members_get_the_place_and_who_is_coming(season, stranger):
    Calendar.objects.update(place="The Black Lion")
    season.campaign.public = True
    season.campaign.save()
    come(season, "ann")
    come(season, "bob", coming=False)

    nights = Api(season.campaign, season.gm).read("nights")
    assert datetime.fromisoformat(nights["nights"][2]["starts"]) == london(4, 1, 19)
    assert nights["place"] == "The Black Lion" and nights["current"]["asks_you"]
    assert nights["current"]["attendance"]["not_coming"] == [{"number": 3, "name": "bob"}]
    for visitor in None, stranger:
        nights = Api(season.campaign, visitor).read("nights")
        assert nights["place"] is None and nights["current"]["attendance"] is None
        assert nights["current"]["coming"] == 1


def test_a_longer_history_takes_no_more_queries(war):
    api = Api(war.campaign, war.ann)

    def queries(battles):
        war.play_until(lambda game: game.last_attack >= battles)
        with CaptureQueriesContext(connection) as made:
            for path in "", "standings", "battles", "entries":
                api.read(path)
        return len(made)

    assert queries(2) == queries(5)


def test_everything_can_be_read_before_the_start_and_after_the_end(club):
    api = Api(club.campaign, club.gm)
    paths = "hexes", "standings", "battles", "nights", "entries", "decisions"
    assert all(map(api.read, paths)) and api.own("start")["commands"] == []
    club.play_until("report")
    club.do(Stop())
    assert all(map(api.read, paths)) and api.read("standings")["final"]


def test_a_battle_that_is_put_off_says_so_in_its_decisions(paired):
    api = Api(paired.campaign, paired.ann)
    assert not api.own("report")["postponed"]
    paired.do(Postpone(1))
    assert api.own("report")["postponed"]


def test_a_deployments_sheet_offers_the_free_hexes(season):
    options = Api(season.campaign, season.ann).own("sheet")["sheet"]
    assert sorted(options.pop("hexes")) == sorted(
        season.campaign.hexes.values_list("code", flat=True)
    )
    assert options == {"fortify": [], "storms": [], "origins": []}


def test_an_appraisals_sheet_offers_the_hexes_beside_the_armys_own(paired):
    while not paired.game.in_appraisal:
        paired.do(CloseTurn())
    api = Api(paired.campaign, paired.ann)
    options, hexes = api.own("sheet")["sheet"], api.read("hexes")["hexes"]
    own = {hex["id"] for hex in hexes if hex["army"] == 2}
    beside = {hex["id"] for hex in hexes if not hex["army"] and own & set(hex["neighbours"])}
    assert set() < set(options["hexes"]) <= beside and set(options["origins"]) <= own
