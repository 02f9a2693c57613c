"""Reads the seasons of a site that has opened a fixture. This file follows the code.

seasons.json does not. It was worked out from `season_story` and the rules. After the night, a hex
is worth 1 point and the watchtower 2 more, a game 1 and a win 2 more.
"""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from PIL import Image

from battles.models import RunningScore
from campaign.engine import Phase, campaign_points
from campaign.journal import history, sheets, store
from campaign.models import ArmyEmblem, Attendance, Calendar, Campaign, Device, WorldPicture
from campaign.nights.schedule import Schedule
from tests.moved_time import moved
from tests.releases.fens import november

FOLDER = Path(__file__).parent / "2"
FACTS = json.loads((FOLDER / "seasons.json").read_text(encoding="utf-8"))
# The evening itself, and long after the season should have ended.
TODAYS = november(3, 22), november(3, 22, year=2045)


def assert_facts(name, **found):
    found = {key.replace("_", " "): value for key, value in json.loads(json.dumps(found)).items()}
    assert found == FACTS[name], found


def check_setting(campaign):
    board, terms = store.load_board(campaign), campaign.terms
    pictures = WorldPicture.objects.filter(world__campaign=campaign)
    assert_facts(
        "setting",
        worlds=[[w.code, w.name, w.kind, len(w.hexes)] for w in board.worlds.values()],
        pictures=[[each.world.code, *Image.open(each.image).size] for each in pictures],
        tiles={id: hex.tile.name for id, hex in board.hexes.items() if not hex.tile.is_plain},
        impassable=[kind.name for kind in board.tiles.values() if kind.impassable],
        factions=list(campaign.factions.order_by("pk").values_list("name", "emblem")),
        words=[terms.move, terms.move_attack.plural],
        victory=campaign.victory,
        missions=[mission.name for mission in campaign.missions.all()],
        texts=[campaign.welcome, campaign.house_rules],
    )


def hexes_by_army(game):
    return [sorted(hex.id for hex in game.hexes_of(army)) for army in sorted(game.armies)]


def check_club(campaign):
    check_setting(campaign)
    schedule = Schedule(campaign)
    zone = schedule.calendar.zone
    assert_facts(
        "club",
        teams=[[member.name for member in campaign.people.team(army)] for army in (1, 2, 3)],
        hexes=hexes_by_army(store.load(campaign)),
        nights=[f"{night.starts.astimezone(zone):%Y-%m-%d %H:%M %Z}" for night in schedule.nights],
    )


def check_mid_night(campaign):
    check_club(campaign)
    names, answers = campaign.people.names, Attendance.objects.filter(member__campaign=campaign)
    assert_facts(
        "mid-night",
        tables=[
            [row.table, row.hex, names(row.attackers), names(row.defenders), row.stage]
            for row in campaign.attacks.all()
        ],
        coming=dict(answers.values_list("member__name", "coming")),
        units=[
            [u.member.name, u.name, u.full_strength, u.recipe, [*sizes(u)]]
            for u in campaign.units.all()
        ],
        emblems=[each.army.name for each in ArmyEmblem.objects.filter(army__campaign=campaign)],
    )


def sizes(unit):
    return unit.resizings.values_list("before", "after")


def run_the_clock(campaign, time, until):
    """From alarm to alarm, with nobody doing anything."""
    time.passes()
    for _ in range(40):
        campaign.refresh_from_db()
        if until(campaign):
            assert history.mismatches(campaign) == []
            return store.load(campaign)
        time.off_until(max(Calendar.of(campaign).alarm, time.now + timedelta(minutes=1)))
    raise AssertionError(f"{campaign} is stuck in turn {campaign.turn}, {campaign.phase}.")


def check_the_night_closes(campaign, time):
    game = run_the_clock(campaign, time, until=lambda campaign: campaign.turn == 2)
    assert_facts(
        "after the night",
        stages=[row.stage for row in campaign.attacks.all()],
        hexes=hexes_by_army(game),
        points=[points.total for _, points in sorted(campaign_points.of_armies(game).items())],
    )


def owing(campaign):
    return sorted(campaign.waiting.filter(kind="sheet").values_list("army_number", flat=True))


def carry_out_the_sheets(campaign, time):
    """Gives the game in turn 2, and the sheets that were opened."""
    game = run_the_clock(campaign, time, until=lambda campaign: campaign.phase == Phase.TURN)
    assert game.turn == 2
    return game, sheets.opening(campaign, 1)[1]["sheets"]


def check_sealed_sheets(campaign, time):
    assert owing(campaign) == [3]
    game, opened = carry_out_the_sheets(campaign, time)
    assert opened == FACTS["sheets"]
    assert_facts(
        "after the sheets",
        owners={id: game.hex(id).owner for id in FACTS["after the sheets"]["owners"]},
        fortified=[id for id, hex in game.board.hexes.items() if hex.fortified],
    )


def check_what_only_a_backup_holds():
    given = FACTS["only in the backup"]
    bot = Client(headers={"Authorization": f"Bearer {given['token']}"})
    assert bot.get("/api/v1/campaigns/the-fen-war/standings").status_code == 200
    assert "table 1 against gwen" in Client().get(given["feed"]).text
    scores = RunningScore.objects.values_list("attack__table", "attacker", "defender")
    devices = Device.objects.values_list("user__username", "name")
    assert [list(row) for row in scores] == given["running score"]
    assert [list(row) for row in devices] == given["devices"]


def check_a_restored_site():
    def campaign(slug):
        return Campaign.objects.get(slug=slug)

    check_mid_night(campaign("the-fen-war"))
    check_club(campaign("the-sealed-war"))
    check_what_only_a_backup_holds()
    call_command("verify")
    # The others' deadlines would only make this slow.
    Campaign.objects.filter(slug="the-long-war").get().waiting.update(alarm=None)
    for today in TODAYS:
        with pytest.MonkeyPatch.context() as patch, transaction.atomic():
            time = moved(patch)
            time.now = today
            check_the_night_closes(campaign("the-fen-war"), time)
            check_sealed_sheets(campaign("the-sealed-war"), time)
            transaction.set_rollback(True)
