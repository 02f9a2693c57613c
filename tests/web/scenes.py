"""Moments of a site that between them show every form, and what a user would type into each."""

import json
import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.data.presets import SEASON
from campaign.engine.nights.challenges import Challenge
from campaign.engine.nights.pairing import Pair
from campaign.engine.steps.start import Start
from campaign.journal import store
from campaign.lobby import emblems, teams
from campaign.lobby.creating import add_member
from campaign.maps.editing import drafts
from campaign.models import Army, Campaign, Device, Forecast, Member, Preferences
from campaign.models.campaign import SAMPLE_SLUG
from campaign.nights import asking, dates, running
from campaign.notices import chat_sender
from magranax.accounts import first_admin
from magranax.models import User
from tests.api.calling import token_of
from tests.cast import PASSWORD, client_of, make_club, make_teams, make_user
from tests.forecast.proposals import propose
from tests.maps.pictures import give_picture, picture_file
from tests.nights.club import SEVEN, come
from tests.notices.push_service import Browser
from tests.reports.table import ORKS, set_battle
from tests.rosters import barracks
from tests.rosters.club_nights import arrange, open_the_first_night
from tests.test_every_page_in_a_browser import EXPORT, empty, full

MAP = b"world,kind,code,hex,tile,points\nKa,moon,K,A1,plain,500\nKa,moon,K,A2,wood,900\n"
NEW_PASSWORD = "a brand new passphrase"
TYPED = {
    "name": "A new name",
    "token-name": "Chat bot",
    "title": "Dawn",
    "text": "The bridge fell.",
    "reason": "Because",
    "comment": "Not so",
    "cost": "3",
    "points": "100",
    "size-points": "1000",
    "hex": "I-E5",
    "username": "ann",
    "password": PASSWORD,
    "old_password": PASSWORD,
    "new_password1": NEW_PASSWORD,
    "new_password2": NEW_PASSWORD,
}


@dataclass
class Scene:
    user: User | None
    campaign: Campaign
    routes: str  # those worth visiting
    more_paths: list = field(default_factory=list)


def webhook():
    return f"{settings.WEBHOOK_PREFIXES[0]}1/token"


def upload(name, content):
    return lambda: SimpleUploadedFile(name, content)


def filled_in(scene, route, fields):
    """The form's empty fields get something likely. A callable gives a file."""
    typed = {
        name: TYPED.get(name, "") if values == [""] else values for name, values in fields.items()
    }
    particular = {
        "campaign-delete": {"name": scene.campaign.name},
        "campaign-import": {"file": upload("war.zip", EXPORT.read_bytes())},
        "map-picture": {"picture": upload("map.png", picture_file())},
        "emblem": {"emblem": upload("emblem.png", picture_file())},
        "map-import": {"file": upload("map.csv", MAP)},
        "roster-import": {"text": "10x Boyz (90 pts)"},
        "signup": {"username": "newcomer"},
        "webhook": {"address": webhook()},
        "device-add": Browser(f"{settings.PUSH_PREFIXES[0]}1").subscription,
        "calendar-night": {"at": "20:00"},
        "first_admin": {"username": "admin"},
        "played": {"attacker": "9", "defender": "5", "grade": ""},
        "amend": {"grade": "", "attacker": "9", "defender": "0", "map-1-owner": ""},
        "admin:campaign_army_change": {"god": ""},
    }.get(route, {})
    if route == "map-editor":
        board = store.load_board(scene.campaign)
        board.hexes["I-E4"].points += 250
        particular = {"worlds": json.dumps(drafts.of_board(board))}
    return typed | particular


def setting_up():
    club = make_club()
    add_member(club.campaign, make_user("watcher"))
    User.objects.filter(username="gm").update(is_superuser=True)
    make_user("another admin", is_superuser=True)
    User.objects.update(email="club@club.test")
    chat_sender.connect(club.campaign, webhook())
    club.campaign.tile_kinds.create(slug="fen", name="fen", plural="fens", icon="droplet")
    Forecast.objects.create(campaign=club.campaign, runs=50, from_start=True, turn=0)
    return Scene(club.gm.user, club.campaign, "/")


def with_a_picture():
    club = make_club()
    give_picture(club, "I")
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/desk/map/picture/")


def with_an_emblem():
    club = make_club()
    emblem = emblems.filed(picture_file())
    emblem.army = club.gm.army
    emblem.save()
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/seats/<[^/]*/$")


def fitting_a_season():
    club = make_club(preset=SEASON)
    propose(club.campaign)
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/(setup|desk/fit)/")


def while_a_fit_runs():
    club = make_club(preset=SEASON)
    Forecast.objects.filter(pk=propose(club.campaign).pk).update(running=True, summary=None)
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/desk/fit/")


def with_no_armies():
    gm = make_user("gm", is_superuser=True)
    return Scene(gm, empty(gm), "/(join/|c/.*/(map|seats)/)")


def in_play():
    gm = make_user("gm", is_superuser=True)
    return Scene(gm, full(gm), "/(c/|admin/(battles|campaign/army))")


def with_a_move_to_make():
    club = make_club()
    club.play_until("attack")
    row = club.waiting("attack")
    more = [f"{club.campaign.get_absolute_url()}?waiting={row.number}"]
    return Scene(club.gm.user, club.campaign, "/c/.*/(pass|seats|army)/", more)


def before_a_battle():
    club = make_club(rosters=True)
    club.play_until("attack")
    set_battle(club)
    club.campaign.armies.exclude(number=1).update(autopilot=True)
    club.campaign.members.exclude(army__number=1).update(army=None)
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/($|battles/|desk/$)")


def with_a_sheet_to_fill():
    club = make_club(order_sheets=True)
    club.play_until("sheet")
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/(sheet/|desk/sheets/|$)")


def two_a_side():
    club = make_teams(rosters=True, by_nights=True, game_size="agreed")
    open_the_first_night(club)
    battle = arrange(club, "bob ben", "ann amy")
    barracks.recruit(club, club.ann)
    return Scene(club.ann.user, club.campaign, "/c/[^/]*/battles/<[^/]*/$", [battle.url])


def in_a_week():
    """Ann has a table against Bob, and a challenge from Ben."""
    club = make_teams(by_nights=True)
    open_the_first_night(club)
    club.do(Pair([club.ann.number, club.bob.number]))
    club.do(Challenge(3, [club.person("ben").number], [club.ann.number], 2))
    more = [reverse("challenges", args=[club.campaign.slug]) + f"?opponent={club.gm.number}"]
    return Scene(club.ann.user, club.campaign, "/c/[^/]*/($|played/|challenges/)", more)


def at_a_club_night():
    club = make_teams(preset=SEASON)
    club.do(Start())
    come(club, "gm", "ann", "bob", "gus", "amy", "ben")
    running.pair_now(club.campaign, club.gm, 1)
    return Scene(club.gm.user, club.campaign, "/c/.*/club-night/")


def with_a_calendar():
    club = make_teams(preset=SEASON)
    first = date.today() + timedelta(days=7)
    dates.make(club.campaign, club.gm, dates.Plan(first, SEVEN, 4, 7, "Europe/London"))
    club.do(Start())
    more = [asking.address_for(club.gm, 1)]
    return Scene(club.gm.user, club.campaign, "/(c/[^/]*/(desk/calendar|coming)|calendar)/", more)


def after_a_battle():
    club = make_club(rosters=True)
    club.play_until("attack")
    battle = set_battle(club)
    unit = barracks.recruit(club, ORKS)
    barracks.field(battle, ORKS, unit)
    barracks.settle(battle)
    barracks.after(battle, ORKS, {unit: 5})
    more = [
        reverse("aftermath", args=[club.campaign.slug, battle.number, ORKS]),
        reverse("roster", args=[club.campaign.slug, ORKS]),
    ]
    return Scene(club.ann.user, club.campaign, "/$", more)


def with_a_result_to_accept():
    club = make_teams()
    club.play_until("attack")
    battle = set_battle(club)
    battle.report(5, 1)
    return Scene(club.ann.user, club.campaign, "/c/[^/]*/battles/<[^/]*/$", [battle.url])


def with_a_device():
    """Its push service is not allowed, so that a test is sent nowhere."""
    club = make_club()
    Device.objects.create(user=club.ann.user, **Browser("").subscription)
    return Scene(club.ann.user, club.campaign, "/notices/preferences/")


def as_a_visitor():
    make_club()
    Campaign.objects.update(slug=SAMPLE_SLUG, public=True)
    Army.objects.filter(number=2).update(invite="for-the-orks")
    Army.objects.filter(number=3).update(invite="for-the-tau")
    Member.objects.filter(army__number=3).update(army=None)
    campaign = Campaign.objects.get()
    invites = ["/join/for-the-orks/", f"/join/{campaign.invite}/"]
    return Scene(make_user("visitor"), campaign, "/c/.*/copy/", invites)


def with_no_army():
    club = make_club()
    watcher = add_member(club.campaign, make_user("watcher"))
    token_of(watcher)
    return Scene(watcher.user, club.campaign, "/($|account/|c/[^/]*/(setup/)?$)")


def running_teams():
    club = make_teams(team_size=5)
    club.add_player("Joe", 1, account=False)
    teams.add_player(club.campaign, club.gm, "Jim", club.gm.army)
    add_member(club.campaign, make_user("watcher"))
    return Scene(club.gm.user, club.campaign, "/c/[^/]*/teams/")


def as_a_captain():
    club = make_teams(team_size=3)
    teams.move(club.campaign, club.gm, club.ann, club.campaign.armies.get(number=1))
    teams.name_captain(club.campaign, club.gm, club.ann, club.ann.army)
    more = [reverse("team", args=[club.campaign.slug, 2])]
    return Scene(club.ann.user, club.campaign, "/c/[^/]*/teams/", more)


def invited_to_teams():
    club = make_teams(team_size=3)
    joe = teams.add_player(club.campaign, club.gm, "Joe", club.ann.army)
    invites = [f"/join/{joe.invite}/", f"/join/{club.campaign.invite}/"]
    return Scene(make_user("visitor"), club.campaign, "/$", invites)


def signed_out():
    club, admin = make_club(), make_user("admin", is_superuser=True)
    page = client_of(admin).post(reverse("give_reset_link"), {"name": "ann"})
    admin.delete()
    links = [
        re.search(r"/reset/[\w/-]+", page.text)[0],
        reverse("first_admin", args=[first_admin.token()]),
        reverse("unsubscribe", args=[Preferences.objects.create(user=club.ann.user).token]),
        f"/signup/?next=/join/{club.campaign.invite}/",
    ]
    return Scene(None, club.campaign, "/login/", links)


SCENES = [
    setting_up,
    with_a_picture,
    with_an_emblem,
    fitting_a_season,
    while_a_fit_runs,
    with_no_armies,
    in_play,
    with_a_move_to_make,
    before_a_battle,
    with_a_sheet_to_fill,
    two_a_side,
    with_a_result_to_accept,
    in_a_week,
    at_a_club_night,
    with_a_calendar,
    after_a_battle,
    with_a_device,
    as_a_visitor,
    with_no_army,
    running_teams,
    as_a_captain,
    invited_to_teams,
    signed_out,
]
