"""A set-up goes out as a pack, and another club starts from it."""

import io
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.urls import reverse

from campaign.data.presets import AS_WRITTEN, PRESETS
from campaign.journal import store
from campaign.maps.files import default_board, write_map
from campaign.models import Calendar, Campaign, Night, Webhook, WorldPicture
from campaign.web.files.raw import BadFile
from magranax.export import import_campaign
from tests.cast import HOSTILE, client_of, sent_twice
from tests.export.files import parts, zipped
from tests.maps.pictures import give_picture, save_grid
from tests.packs.starting import ANSWERS, edited, packed, send, start, tables_in

SOON = date.today() + timedelta(days=9)


def test_magranax_goes_through_a_pack_unchanged(war, organiser):
    arrived = start(organiser, packed(war.campaign), pace="turns")
    assert arrived.settings == AS_WRITTEN.settings
    assert list(store.load_factions(arrived).values()) == list(
        store.load_factions(war.campaign).values()
    )
    assert write_map(store.load_board(arrived), {}) == write_map(default_board(), {})
    assert (arrived.started, arrived.entries.count(), arrived.armies.count()) == (False, 0, 0)
    assert [(member.name, member.is_gm) for member in arrived.members.all()] == [
        ("organiser", True)
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_pack_of_every_preset_is_accepted(organiser, preset):
    data = packed(start(organiser, "magranax", preset=preset))
    again = tables_in(packed(start(organiser, data)))
    assert again["conditions"] == tables_in(data)["conditions"]


def test_a_picture_words_text_and_missions_travel(club, organiser):
    give_picture(club, "I")
    save_grid(club, "I", shape="flat", across=12)
    Campaign.objects.update(welcome=HOSTILE, house_rules="No *cannon*.", term_move="voyage")
    club.campaign.missions.create(number=1, name="Ambush", text="From both sides.")
    data = packed(Campaign.objects.get())

    arrived = start(organiser, data, pace="turns")
    assert (arrived.welcome, arrived.house_rules) == (HOSTILE, "No *cannon*.")
    assert (arrived.terms.move, arrived.missions.get().name) == ("voyage", "Ambush")
    original, picture = WorldPicture.objects.order_by("pk")
    assert (picture.world.campaign, picture.world.flat_topped, picture.across) == (
        arrived,
        True,
        12,
    )
    assert picture.image.name != original.image.name
    assert packed(arrived) == data


def test_a_pack_holds_nothing_of_the_club(club):
    before, campaign = packed(club.campaign), club.campaign
    club.play_until(lambda game: game.last_attack > 2)
    Webhook.objects.create(campaign=campaign, address="hush", last_entry=0, last_waiting=0)
    calendar = Calendar.objects.create(campaign=campaign, place="Hall", time_zone="Europe/Oslo")
    calendar.nights.create(turn=1, day=SOON)
    Campaign.objects.update(
        name="Other", public=True, planned_people=9, team_size=3, secret="hush", invite="hush"
    )
    assert packed(Campaign.objects.get()) == before

    written = b"".join(parts(before).values()).decode()
    for private in ('"ann"', "@everyone", "Test War", "test-war", str(date.today())):
        assert private not in written
    assert not {"members", "armies", "entries", "calendars"} & tables_in(before).keys()


def test_the_gm_downloads_it_from_a_page_that_says_what_it_holds(club):
    gm, slug = client_of(club.gm), club.campaign.slug
    assert reverse("pack", args=[slug]) in gm.get(reverse("desk", args=[slug])).text
    assert "173 hexes" in gm.get(reverse("pack", args=[slug])).text
    file = gm.get(reverse("pack-file", args=[slug]))
    assert file.filename == "the-test-war-pack.zip"
    assert b"".join(file.streaming_content) == packed(club.campaign)
    assert client_of(club.ann).get(reverse("pack-file", args=[slug])).status_code == 403


@pytest.mark.parametrize("source", ["blank", "tarrowmark", "a file"])
def test_the_clubs_answers_apply_on_top_of_any_pack(club, organiser, source):
    answers = {"people": 8, "playing": "teams", "nights": 6, "scoring": "hundred", "rosters": "on"}
    source = packed(club.campaign) if source == "a file" else source
    campaign = start(organiser, source, first=SOON, at="18:30", **answers)
    assert (campaign.name, campaign.rosters, campaign.public) == ("Winter", True, False)
    assert (campaign.planned_people, campaign.planned_armies, campaign.team_size) == (8, 4, 2)
    assert (campaign.by_nights, campaign.last_turn, campaign.major_margin) == (True, 6, 16)
    assert [night.day for night in Night.objects.all()] == [
        SOON + timedelta(7 * n) for n in range(6)
    ]


def test_by_turns_a_pack_keeps_its_own_length_and_gets_no_calendar(organiser):
    campaign = start(organiser, "tarrowmark", pace="turns", nights=4, first=SOON, at="19:00")
    assert (campaign.by_nights, campaign.last_turn, Calendar.objects.count()) == (False, 10, 0)


@pytest.mark.parametrize(("scoring", "margins"), [("pack", (5, 9)), ("few", (4, 6))])
def test_the_packs_own_margins_stay_only_if_asked_for(club, organiser, scoring, margins):
    club.campaign.change_settings(major_margin=5, slaughter_margin=9)
    campaign = start(organiser, packed(club.campaign), scoring=scoring)
    assert (campaign.major_margin, campaign.slaughter_margin) == margins


def test_only_the_blank_pack_asks_for_a_rule_set(organiser):
    assert start(organiser, "blank").ruleset == ""
    assert start(organiser, "blank", own_ruleset="eragorn").ruleset == "eragorn"
    assert start(organiser, "tarrowmark", own_ruleset="eragorn").ruleset == "total-realism"


def test_a_pack_may_be_unzipped_edited_and_zipped_again(club, organiser):
    data = edited(packed(club.campaign), lambda tables: tables["factions"][0].update(name="Élan"))
    in_a_folder = {f"pack/{name}": content for name, content in parts(data).items()}
    campaign = start(organiser, zipped(in_a_folder | {"__MACOSX/pack/._campaign.json": "x"}))
    assert campaign.factions.first().name == "Élan"


def test_a_column_that_an_older_pack_lacks_gets_its_default(club, organiser):
    data = edited(packed(club.campaign), lambda tables: tables.update(campaign=[{"away_limit": 5}]))
    assert start(organiser, data, pace="turns").settings == replace(
        AS_WRITTEN.settings, away_limit=5
    )


def test_a_double_click_makes_one_campaign(organiser):
    answers = sent_twice(organiser, "/new/", ANSWERS | {"start": "tarrowmark"})
    assert {answer.url for answer in answers} == {"/c/winter/setup/"}
    assert Campaign.objects.count() == 1


def test_another_mistake_in_the_form_asks_for_the_file_again(club, organiser):
    assert "choose the file again" in send(organiser, packed(club.campaign), nights=0).text


def test_a_pack_given_as_an_export_is_sent_to_the_right_page(club):
    with pytest.raises(BadFile, match="This is a pack"):
        import_campaign(io.BytesIO(packed(club.campaign)), None)
