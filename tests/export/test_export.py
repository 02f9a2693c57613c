import io
import tomllib
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse

from campaign import engine, journal
from campaign.engine import Phase
from campaign.engine.autopilot.selfplay import self_play
from campaign.journal import history, snapshots, store
from campaign.models import Campaign
from campaign.web.files.raw import BadFile
from magranax.export import copy_campaign, import_campaign, reuse_setup, upgrades
from magranax.export.tables import LEFT_OUT, TABLES
from tests.cast import client_of, make_club, make_user
from tests.export.files import edited, exported, parts, round_trip, zipped


def test_every_model_is_either_exported_or_left_out_on_purpose():
    ours = [apps.get_app_config(app) for app in ("magranax", "campaign", "battles")]
    labels = {model._meta.label for app in ours for model in app.get_models()}
    assert labels == {table.label for table in TABLES.values()} | LEFT_OUT.keys()
    assert not any(table.model._meta.many_to_many for table in TABLES.values())


def test_the_format_changes_only_on_purpose():
    frozen = tomllib.loads(Path(__file__).with_name("columns.toml").read_text(encoding="utf-8"))
    found = {name: {field.name for field in table.fields} for name, table in TABLES.items()}
    assert found == {name: set(columns.split()) for name, columns in frozen.items()}


@pytest.mark.slow
@pytest.mark.parametrize("sheets", [False, True])
def test_export_import_export_gives_the_same_campaign_at_every_phase(stranger, sheets):
    settings = {"appraisals_count": True, "confirmed_at": 1, "starting_hexes": 3}
    club = make_club(last_turn=2, order_sheets=sheets, **settings)
    club.add_army("chaos", "red")
    seen = set()
    while True:
        game = club.game
        if game.turn == 1 and len(game.armies) == 4:
            club.add_army("eldar", "white")
            continue
        if game.phase not in seen:
            seen.add(game.phase)
            arrived = round_trip(club.campaign, stranger)
            assert snapshots.of_rows(arrived) == snapshots.of_rows(club.campaign)
            assert {row.decision for row in arrived.waiting.all()} == set(engine.pending(game))
        if game.phase == Phase.ENDED:
            break
        club.do(self_play(game, engine.pending(game)[0], club.rng))
    if sheets:
        assert {Phase.SHEETS, Phase.TURN, Phase.ENDED} <= seen
    else:
        assert seen == {*Phase, "counters", "takeovers", "moves", "failstates"} - {Phase.SHEETS}


def test_an_import_after_a_rewind_plays_on_and_can_be_rewound(war, stranger):
    before = war.campaign.last_entry
    war.play_until("confirm")
    journal.rewind(war.campaign, war.gm, before, "A mistake")
    arrived = round_trip(war.campaign, stranger)
    gm, game = arrived.members.get(user=stranger), store.load(arrived)
    journal.perform(arrived, gm, self_play(game, engine.pending(game)[0], war.rng))
    journal.rewind(arrived, gm, before + 1, "Not a mistake")
    assert history.mismatches(arrived) == []


def test_an_export_holds_no_secret_and_an_import_makes_its_own(club, stranger):
    Campaign.objects.update(secret="dice-secret")
    club.campaign.armies.update(invite="seat-token")
    everything = b"".join(parts(exported(club.campaign)).values()).decode()
    for secret in ("dice-secret", "seat-token", club.campaign.invite, club.gm.user.password):
        assert secret not in everything
    arrived = round_trip(club.campaign, stranger)
    assert len(arrived.secret) == 64
    assert len({army.invite for army in arrived.armies.all()} - {"", "seat-token"}) == 3
    assert [member.user for member in arrived.members.exclude(user=None)] == [stranger]


def test_a_gm_who_imports_their_own_campaign_keeps_their_seat_and_no_other(club):
    club.gm.user.username = "GM"
    arrived = round_trip(club.campaign, club.gm.user)
    assert [army.captain.user for army in arrived.armies.all()] == [club.gm.user, None, None]


def test_the_chronicle_of_an_import_is_searched_as_before(war, stranger):
    before = list(war.campaign.entries.values_list("hexes", "armies"))
    arrived = round_trip(war.campaign, stranger)
    assert list(arrived.entries.values_list("hexes", "armies")) == before


def first_row(table, **values):
    return lambda data: edited(data, lambda tables: tables[table][0].update(values))


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def name_a_player_in_words(tables):
    events = [event for entry in tables["entries"] for event in entry["events"]]
    next(event for event in events if "player" in event)["player"] = "Orks"


DAMAGE = [
    (lambda data: b"", "not a campaign's export"),
    (lambda data: data[:-40], "cut short"),
    (flipped, "damaged"),
    (lambda data: zipped({"manifest.json": "[]"}), "do not make a campaign"),
    (lambda data: zipped({"db.sqlite3": ""}), "not a campaign's export"),
    (lambda data: edited(data, version=999), "version 999"),
    (lambda data: edited(data, version=True), "version True"),
    (lambda data: edited(data, sha256="0"), "not as it was exported"),
    (lambda data: edited(data, lambda tables: tables.pop("loans")), "“loans” is missing"),
    (lambda data: edited(data, lambda tables: tables["entries"].pop()), "does not add up"),
    (first_row("campaign", secret="mine"), "knows no column “secret” in campaign"),
    (lambda data: edited(data, lambda tables: tables["hexes"][0].pop("tile")), "“tile” is missing"),
    (first_row("campaign", appraisal_every=0), "bad appraisal_every"),
    (first_row("hexes", tile="swamp"), "I-A3 has the unknown tile “swamp”"),
    (first_row("hexes", held=3), "does not add up"),
    (first_row("campaign", phase="siege"), "step that does not exist"),
    (first_row("hexes", owner=9), "army that is not in the campaign"),
    (first_row("hexes", column=77), "not that of its place"),
    (first_row("armies", faction=99), "it names row 99 of factions, but that table has 7 rows"),
    (first_row("armies", colour=""), "bad colour"),
    (first_row("armies", bans=7), "do not make a campaign"),
    (first_row("armies", number=2), "do not make a campaign"),
    (first_row("armies", name="Ta\0u"), "a NUL character"),
    (first_row("armies", hqs_slain={"Lo\0rd": 1}), "a NUL character"),
    (first_row("armies", hqs_slain={"\ud800": 1}), "do not make a campaign"),
    (first_row("armies", order_dice=[float("nan")]), "do not make a campaign"),
    (first_row("entries", events=[{"kind": "picnic"}]), "event that cannot be read"),
    (lambda data: edited(data, name_a_player_in_words), "event that cannot be read"),
    (first_row("entries", events=7), "event that cannot be read"),
]


@pytest.mark.slow
def test_a_damaged_file_or_an_unknown_version_is_refused_whole(war):
    data = exported(war.campaign)
    counts = [model.objects.count() for model in apps.get_models()]
    for damage, cause in DAMAGE:
        with pytest.raises(BadFile, match=cause):
            import_campaign(io.BytesIO(damage(data)), war.gm.user)
        assert [model.objects.count() for model in apps.get_models()] == counts


def test_an_export_that_a_mac_unzipped_and_zipped_again_is_imported(club):
    contents = parts(exported(club.campaign))
    again = {f"__MACOSX/war/._{name}": b"" for name in contents}
    again |= {f"war/{name}": content for name, content in contents.items()}
    assert import_campaign(io.BytesIO(zipped(again)), None).name == "The Test War"


def test_text_that_only_looks_like_a_nul_is_imported(club):
    club.campaign.hexes.filter(code="I-E5").update(name=r"\u0000")
    assert round_trip(club.campaign, None).hexes.get(code="I-E5").name == r"\u0000"


def test_an_old_export_is_upgraded_before_it_is_checked(club, monkeypatch):
    def rename(old, new):
        return lambda tables: tables["campaign"][0].update({new: tables["campaign"][0].pop(old)})

    old = edited(exported(club.campaign), rename("name", "title"))
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, rename("title", "name")])
    assert import_campaign(io.BytesIO(old), None).name == "The Test War"


def test_a_copy_is_private_has_its_own_dice_and_belongs_to_its_taker(war, stranger):
    Campaign.objects.update(public=True)
    copy = copy_campaign(war.campaign, stranger, "Mine")
    assert (copy.slug, copy.public, copy.secret == "test") == ("mine", False, False)
    assert [(m.user, m.is_gm) for m in copy.members.exclude(user=None)] == [(stranger, True)]
    assert snapshots.of_rows(copy) == snapshots.of_rows(war.campaign)
    assert history.mismatches(copy) == []


def test_a_reused_setup_has_the_map_factions_and_settings_but_no_play(war):
    Campaign.objects.update(confirmed_at=2)
    with journal.editing(war.campaign, war.gm, "House rules"):
        war.campaign.hexes.filter(code="I-E5").update(description="Holy")
        war.campaign.factions.filter(slug="orks").update(rating=9)
    fresh = reuse_setup(war.campaign, war.gm.user, "Season two")
    assert (fresh.started, fresh.confirmed_at, fresh.last_entry) == (False, 2, 0)
    assert store.load_factions(fresh) == store.load_factions(war.campaign)
    assert fresh.hexes.get(code="I-E5").description == "Holy"
    assert fresh.hexes.filter(owner=None, artifact=False).count() == 173
    assert (fresh.armies.count(), fresh.artifacts.count()) == (0, 6)
    assert fresh.waiting.get().kind == "start"


def test_the_commands_carry_a_campaign_to_its_old_address(club, tmp_path, capsysbinary):
    call_command("export_campaign", "the-test-war")
    (file := tmp_path / "war.zip").write_bytes(capsysbinary.readouterr().out)
    Campaign.objects.update(slug="elsewhere")
    call_command("import_campaign", file, gm="Ann")
    assert exported(Campaign.objects.get(slug="the-test-war")) == file.read_bytes()
    for args in (("export_campaign", "nothing"), ("import_campaign", file, "--gm", "nobody")):
        with pytest.raises(CommandError, match=r"no campaign|no account"):
            call_command(*args)


@pytest.mark.slow  # it needs the table of migrations
def test_the_commands_leave_a_newer_versions_database_alone(club):
    MigrationRecorder(connection).record_applied("campaign", "9999_later")
    for args in (
        ("export_campaign", "the-test-war"),
        ("import_campaign", "war.zip"),
        ("forecast", "--campaign", "the-test-war"),
    ):
        with pytest.raises(CommandError, match="A newer Magranax"):
            call_command(*args)


def test_the_pages_carry_a_campaign_for_those_who_may_start_one(club, stranger):
    response = client_of(club.gm).get(reverse("campaign-export", args=[club.campaign.slug]))
    data = response.getvalue()

    def post(who, data):
        file = SimpleUploadedFile("war.zip", data)
        return client_of(who).post(reverse("campaign-import"), {"file": file})

    organiser = make_user("organiser", can_start_campaigns=True)
    refused = [post(None, data), post(stranger, data), post(organiser, data[:-9])]
    assert [each.status_code for each in refused] == [302, 403, 422]
    assert Campaign.objects.count() == 1
    assert "/the-test-war-2/" in post(organiser, data).url
    reuse = reverse("campaign-reuse", args=["the-test-war-2"])
    assert client_of(organiser).post(reuse, {"name": "Next"}).url == reverse("setup", args=["next"])
    assert organiser.memberships.get(campaign__slug="next").is_gm
