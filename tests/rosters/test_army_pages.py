"""Army rosters, rewards and heroes, and who may touch them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Campaign
from tests.cast import HOSTILE, client_of, make_club
from tests.desk.forms import Form, at, last_entry
from tests.export.files import exported, parts
from tests.reports.table import GUARD, ORKS, text_of
from tests.rosters.barracks import field, press, record, recruit, settle
from tests.rosters.lists import RULES_TEXT, as_rosz


def test_a_unit_from_a_builder_arrives_filled_in_and_its_name_stays_text(club):
    address = at(club, "roster-add", ORKS) + "?name=Nobs&role=elites&models=5&points=120"
    Form(club.ann, address).save(name=HOSTILE)
    unit = club.campaign.units.get()
    assert (unit.role, unit.full_strength, unit.points, unit.species) == ("elites", 5, 120, "ork")
    for url in (at(club, "my-roster"), unit.get_absolute_url(), at(club, "unit-edit", unit.number)):
        assert "<Ø>" not in (page := client_of(club.ann).get(url)).text
        assert HOSTILE in text_of(page)


@pytest.mark.parametrize(
    ("ruleset", "built", "species"),
    [
        ("chapter-approved", "raider", "soulless"),
        ("vengis-9", "avatar", "soulless"),
        ("vengis-9", "fire-dragons", "ork"),
    ],
)
def test_a_built_vehicle_or_daemon_has_no_soul(club, ruleset, built, species):
    builder = reverse("odds-builder", args=[ruleset, built])
    page = client_of(club.ann).get(builder, {"roster": f"{club.campaign.slug}/{ORKS}"})
    Form(club.ann, f"{at(club, 'roster-add', ORKS)}?{page.context['priced']}").save()
    assert club.campaign.units.get().species == species


def test_a_spreadsheet_gives_the_species_where_it_shows_them(club):
    rows = "Name,Role,Type,Points\nWagon,Support,Vehicle,1\nTrukk,Dedicated Transport,,1\n"
    rows += "Meganobz,Elites,,1\nBoyz with Nob,Troops,,1"
    client, url = client_of(club.ann), at(club, "roster-import", ORKS)
    preview = client.post(url, {"file": SimpleUploadedFile("list.csv", rows.encode())})
    roles = {row.role.name: row.role.value() for row in preview.context["form"].rows}
    client.post(url, roles | {"list": preview.context["list"]})
    species = [unit.species for unit in club.campaign.units.all()]
    assert species == ["soulless", "soulless", "nob", "ork"]


def test_an_import_asks_for_what_it_cannot_map_and_happens_once(club, mob):
    client, url = client_of(club.ann), at(club, "roster-import", ORKS)
    preview = client.post(url, {"file": SimpleUploadedFile("list.rosz", as_rosz())})
    assert "4 units, 505 points" in text_of(preview)
    assert "Choose 1 role below" in text_of(preview)
    answers = {row.role.name: row.role.value() or "" for row in preview.context["form"].rows}
    answers |= {"list": preview.context["list"], "replace": "on"}
    assert "Choose a role for Bikers" in text_of(client.post(url, answers))
    assert client.post(url, answers | {"role-2": "elites"}).status_code == 302
    assert client.post(url, answers | {"role-2": "elites"}).status_code == 422
    assert list(
        club.campaign.units.filter(removed=False).values_list("role", "points", "species")
    ) == [
        ("primary_hq", 105, "ork"),
        ("basic", 200, "ork"),
        ("elites", 75, "ork"),
        ("support", 125, "soulless"),
    ]
    assert RULES_TEXT.encode() not in parts(exported(club.campaign))["campaign.json"]
    bad = client.post(url, {"file": SimpleUploadedFile("list.rosz", as_rosz()[:99])})
    assert (bad.status_code, "cannot be unzipped" in text_of(bad)) == (422, True)


def test_a_removed_unit_leaves_the_roster_and_can_come_back(club, mob):
    press(club.ann, mob, "remove")
    assert "Mob" not in text_of(client_of(club.ann).get(at(club, "my-roster")))
    press(club.ann, mob, "return")
    assert "Mob" in text_of(client_of(club.ann).get(at(club, "my-roster")))


@pytest.mark.slow
def test_the_gm_edits_the_shipped_rewards_and_a_unit_buys_each_once_if_it_can(war, battle, mob):
    field(battle, ORKS, mob)
    settle(battle)
    assert "costs 10 XP, and Mob has 3" in press(war.ann, mob, "buy", reward=1, cost=10)
    slug = war.campaign.slug
    listing = reverse("admin:battles_reward_changelist") + f"?campaign={slug}"
    assert "Marksmen" in text_of(client_of(war.gm).get(listing))
    assert not war.campaign.rewards.exists()
    client_of(war.gm).post(listing)
    Form(war.gm, reverse("admin:battles_reward_change", args=[f"{slug}/1"])).save(cost=1)
    Form(war.gm, reverse("admin:battles_reward_add") + f"?campaign={slug}").save(
        name="Hidden", cost=1, offered=None
    )
    assert war.campaign.rewards.count() == 7
    assert "no longer offered" in press(war.ann, mob, "buy", reward=7, cost=1)
    assert "now costs 1 XP" in press(war.ann, mob, "buy", reward=1, cost=10)
    assert "bought Stubborn" in press(war.ann, mob, "buy", reward=1, cost=1)
    assert "already has" in press(war.ann, mob, "buy", reward=1, cost=1)
    assert record(mob).xp == 2
    assert "Marksmen" in text_of(client_of(war.gm).get(listing))
    assert client_of(make_club("Other", prefix="x").gm).get(listing).status_code == 404


@pytest.mark.slow
def test_a_character_aspires_then_becomes_a_hero_at_the_gms_price_with_fixed_equipment(club):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1, equipment="Claw")
    assert "No request is waiting" in press(club.gm, boss, "approve", points=1)
    press(club.ann, boss, "ask")
    assert "already been asked" in press(club.ann, boss, "ask")
    assert "Heroes waiting on you" in text_of(client_of(club.gm).get(at(club, "my-roster")))
    assert "Only a GM" in press(club.ann, boss, "approve", points=1)
    assert "Not yet" in press(club.gm, boss, "decline", points=100, answer="Not yet")
    for rank, points in (("aspiring", 120), ("hero", 150)):
        press(club.ann, boss, "ask")
        press(club.gm, boss, "approve", points=points)
        Form(club.ann, at(club, "unit-edit", boss.number)).save(
            points=1, full_strength=2, equipment="Gun"
        )
        boss.refresh_from_db()
        assert (boss.rank, boss.points, boss.full_strength, boss.equipment) == (
            rank,
            points,
            1,
            "Claw",
        )
    assert last_entry(club).note == "Boss of Orks became a hero, at 150 points."
    assert "already a hero" in press(club.ann, boss, "ask")


def test_only_the_guard_has_heroic_regiments_and_only_of_a_hundred(club):
    assert "Only a character" in press(club.ann, recruit(club, ORKS, full_strength=100), "ask")
    assert "squads have 99" in press(club.gm, recruit(club, GUARD, full_strength=99), "ask")
    regiment = recruit(club, GUARD, full_strength=100)
    assert "has been asked" in press(club.gm, regiment, "ask")
    Form(club.gm, at(club, "unit-edit", regiment.number)).save(full_strength=50)
    assert "squads have 50" in press(club.gm, regiment, "approve", points=1)


def routes(club, battle, unit):
    """Those that any reader may open, and those that change the Orks' army."""
    side = (battle.number, ORKS)
    reading = [("my-roster",), ("roster", ORKS), ("unit", unit.number), ("battle-roster", *side)]
    reading += [("battle-rosters", battle.number)]
    changing = [(route, ORKS) for route in ("roster-add", "roster-import", "roster-reinforce")]
    changing += [("unit", unit.number), ("unit-edit", unit.number), ("aftermath", *side)]
    changing += [("battle-roster-check", *side), ("battle-roster-hand-in", *side)]
    return [at(club, *route) for route in reading], [at(club, *route) for route in changing]


@pytest.mark.slow
def test_outsiders_see_nothing_and_only_its_player_changes_an_army(war, battle, mob, stranger):
    field(battle, ORKS, mob)
    settle(battle)
    reading, changing = routes(war, battle, mob)
    outsiders = [client_of(stranger), client_of(make_club("Other", prefix="x").ann)]
    for client in outsiders:
        assert {client.get(url).status_code for url in reading} == {404}
        assert {client.post(url).status_code for url in changing} == {404}
    Campaign.objects.update(public=True)
    for client in [*outsiders, client_of(war.bob)]:
        assert {client.get(url).status_code for url in reading} == {200, 204}
        assert {client.post(url).status_code for url in changing} == {403}


def test_a_campaign_without_rosters_sees_none_of_it(war, battle, mob):
    Campaign.objects.update(rosters=False)
    reading, changing = routes(war, battle, mob)
    client = client_of(war.gm)
    assert {client.get(url).status_code for url in reading} == {404}
    assert {client.post(url).status_code for url in changing} == {404}
    assert "roster" not in battle.read(war.ann).lower()
