import csv
import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.engine.steps.start import Start
from campaign.journal import history
from tests.cast import HOSTILE, client_of, make_club

POSITION = (Path(__file__).parents[1] / "examples/position.csv").read_text()
HEADER = "world,kind,code,hex,tile,points,name,owner,held\n"
MOON = HEADER + "Ka,moon,K,A1,hive,900,=Spire,{},\nKa,moon,K,A2,plain,500,,,\n"


def url(name, club):
    return reverse(name, args=[club.campaign.slug])


def upload(club, text, **fields):
    file = SimpleUploadedFile("map.csv", text.encode())
    return client_of(club.gm).post(url("map-import", club), {"file": file, **fields})


def confirm(club, preview, **fields):
    return client_of(club.gm).post(
        url("map-import", club), preview.context["form"].initial | fields
    )


def download(club):
    return client_of(club.gm).get(url("map-csv", club)).content.decode("utf-8-sig")


def opened(club):
    context = client_of(club.gm).get(url("map-editor", club)).context
    return context["worlds"], context["seen"]


def save(club, worlds, seen):
    data = {"worlds": json.dumps(worlds), "seen": seen}
    return client_of(club.gm).post(url("map-editor", club), data).json()


def test_only_a_gm_of_the_campaign_reaches_its_map_and_export_pages(club, stranger):
    refusals = [(None, 302), (stranger, 404), (make_club(prefix="x").gm, 404), (club.ann, 403)]
    routes = ("map-editor", "map-import", "map-generator", "map-csv", "tiles", "tile-add")
    for who, status in refusals:
        client = client_of(who)
        for name in (*routes, "campaign-export", "campaign-reuse"):
            assert client.get(url(name, club)).status_code == status
            assert client.post(url(name, club)).status_code == status


def test_a_preview_changes_nothing(club):
    assert b'data-hex="K-A1"' in upload(club, MOON.format("eldar")).content
    assert (club.campaign.hexes.count(), club.campaign.armies.count()) == (173, 3)


def test_a_campaign_begun_on_paper_carries_on_at_its_turn_without_deployment(club):
    assert confirm(club, upload(club, POSITION), first_turn=8).status_code == 302
    assert download(club) == POSITION
    assert club.campaign.armies.count() == 7
    assert club.game.board.hexes["I-A5"].owner == club.bob.army.number
    game = club.play_until("attack")
    assert (game.turn, game.board.hexes["I-A5"].held) == (8, 2)
    assert download(club) == POSITION
    assert history.mismatches(club.campaign) == []


def test_a_first_turn_after_the_last_is_refused_with_the_preview_kept(club):
    response = confirm(club, upload(club, POSITION), first_turn=19)
    assert response.context["form"].errors == {"first_turn": ["This campaign's last turn is 18."]}
    assert club.campaign.armies.count() == 3


def test_an_owner_may_be_an_armys_name_and_must_be_when_two_play_one_faction(club):
    club.add_army("tau", "red", name="Farsight")
    assert "Several armies play Tau" in upload(club, MOON.format("tau")).context["problems"][0]
    confirm(club, upload(club, MOON.format(HOSTILE)))
    assert club.campaign.hexes.get(code="K-A1").owner == 3
    exported = download(club)
    assert list(csv.reader(io.StringIO(exported)))[1][6:8] == ["'=Spire", f"{HOSTILE} (tau)"]
    confirm(club, upload(club, exported))
    assert (download(club), club.campaign.armies.count()) == (exported, 4)


@pytest.mark.parametrize("name", ["💀", "T-a-u"])
def test_an_odd_army_name_takes_nobody_elses_hexes(club, name):
    club.add_army("eldar", "white", name=name)
    confirm(club, upload(club, MOON.format("TAU")))
    assert [hex.owner for hex in club.game.board.hexes.values()] == [3, None]


def test_a_files_worlds_can_be_added_to_the_map(club):
    club.campaign.hexes.filter(code="I-E5").update(description="Holy", percent=5)
    confirm(club, upload(club, MOON.format(""), keep="on"))
    assert club.campaign.hexes.count() == 175
    assert club.campaign.hexes.get(code="I-E5").percent == 5


def test_an_added_world_cannot_have_the_name_of_one_that_is_kept(club):
    response = upload(club, MOON.format("").replace("Ka,", "tathrun,"), keep="on")
    assert response.status_code == 422
    assert "“Tathrun” already has the code T, not K." in response.context["problems"][0]


def test_a_bad_file_lists_its_problems_and_imports_nothing(club):
    response = upload(club, MOON.format("squats").replace("500", "lots"))
    assert [problem[:5] for problem in response.context["problems"]] == ["Row 2", "Row 3"]
    assert club.campaign.hexes.count() == 173


def test_a_preview_confirmed_after_the_start_is_refused(club):
    preview = upload(club, MOON.format("eldar"))
    club.do(Start())
    assert "has started" in confirm(club, preview).context["problems"][0]
    assert club.campaign.hexes.count() == 173


def test_a_moved_hex_keeps_its_owner_and_its_unique_bonus(club):
    club.campaign.hexes.filter(code="I-A3").update(owner=2, held=3, seize=1)
    worlds, seen = opened(club)
    worlds[0]["code"], worlds[0]["hexes"][0]["column"] = "Z", 1
    assert save(club, worlds, seen) == {}
    hex = club.campaign.hexes.get(code="Z-A1")
    assert (hex.owner, hex.held, hex.seize) == (2, 3, 1)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda worlds: worlds[0]["hexes"][0].update(points="x"), "I-A3: under points"),
        (lambda worlds: worlds[0]["hexes"][0].update(row=None), "did not arrive whole"),
        (lambda worlds: worlds[0].update(code="II"), "2 worlds have the code “II”"),
        (lambda worlds: worlds[0].update(code=""), "needs a code"),
        (lambda worlds: worlds[0].update(hexes=[]), "“Magranax I” has no hexes"),
        (lambda worlds: worlds.clear(), "The map has no hexes"),
    ],
)
def test_the_editor_refuses_a_bad_map_whole(club, spoil, problem):
    worlds, seen = opened(club)
    spoil(worlds)
    assert problem in save(club, worlds, seen)["problems"][0]
    assert opened(club)[1] == seen


def test_a_save_does_not_overwrite_another_gms_unasked(club):
    worlds, seen = opened(club)
    assert save(club, worlds[:2], save(club, worlds[:2], seen)["seen"]) == {}
    refusal = save(club, worlds[:3], seen)
    assert "Someone has changed" in refusal["problems"][0]
    assert save(club, worlds[:3], refusal["seen"]) == {}
    assert club.campaign.worlds.count() == 3


def test_in_play_a_hex_can_be_repainted_and_that_is_logged(war):
    worlds, seen = opened(war)
    worlds[0]["hexes"][0].update(tile="city", points="1,250")
    assert save(war, worlds, seen) == {}
    note = war.campaign.entries.last().note
    assert "I-A3 was a plain hex of 500 points and is now a city of 1250 points" in note
    assert war.game.board.hexes["I-A3"].points == 1250
    assert history.mismatches(war.campaign) == []


def test_a_long_repainting_is_all_saved_and_told_in_brief(war):
    worlds, seen = opened(war)
    for world in worlds:
        for hex in world["hexes"]:
            hex["points"] = 123
    assert save(war, worlds, seen) == {}
    assert war.campaign.hexes.filter(points=123).count() == 173
    note = war.campaign.entries.last().note
    assert note.count("is now") == 20 and note.endswith("; and 153 more changes.")


def test_in_play_no_hex_can_go_nor_one_that_an_objective_needs_be_repainted(war):
    worlds, seen = opened(war)
    assert "Play has begun" in save(war, worlds[1:], seen)["problems"][0]
    next(hex for hex in worlds[-1]["hexes"] if hex["tile"] == "master")["tile"] = "plain"
    assert "Orks: the secondary objective" in save(war, worlds, seen)["problems"][0]
    assert opened(war)[1] == seen
