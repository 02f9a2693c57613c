"""The campaign that a release's fixtures hold. The dice and the passwords are throwaways."""

from datetime import timedelta
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from campaign import journal
from campaign.data.presets import CLUB
from campaign.engine.battle.loans import AcceptLoan, OfferLoan
from campaign.engine.state.factions import Role
from campaign.engine.steps.turns import Pass
from tests.cast import client_of, make_club
from tests.notices.moves import DAY, set_deadlines, url
from tests.reports.table import GUARD, ORKS, TAU, declare, give, tiles
from tests.rosters.barracks import after, field, press, recruit


def play():
    club = make_club("The Long War", CLUB, rosters=True)
    type(club.gm.user).objects.filter(username="gm").update(is_superuser=True, is_staff=True)
    club.play_until("attack")
    first_battle(club)
    club.play_until(lambda game: game.turn == 4 and club.waiting("attack"))
    post(club, club.gm, "news", title="Winter comes", text="Bring **dice**.")
    set_deadlines(club, map=2 * DAY, confirm=3 * DAY, battle=14 * DAY)
    give(club, GUARD, tiles(club, "II", "bastion")[0])
    club.do(OfferLoan(GUARD, ORKS, "II", Role.ELITES, "For a pint"))
    club.do(AcceptLoan(ORKS, 1))
    give(club, ORKS, "I-A3")
    before = club.campaign.last_entry
    give(club, TAU, "I-A3")
    journal.rewind(club.campaign, club.gm, before, "The wrong hex")
    open_battles(club)


def first_battle(club):
    """The Orks hold I-E5 against the Tau, and spend what they learned."""
    give(club, TAU, "I-E4")
    give(club, ORKS, "I-E5")
    battle = declare(club, TAU, "I-E5")
    boss = recruit(club, ORKS, "Boss Gruk", "primary_hq", 1, 80, equipment="Claw")
    mob = recruit(club, ORKS, "Da Ladz", points=90)
    warriors = recruit(club, TAU, "Fire Warriors", full_strength=12, points=120)
    field(battle, ORKS, boss, mob)
    field(battle, TAU, warriors)
    battle.report(6, 9, comment="Close until the end")
    battle.confirm()
    after(battle, ORKS, {boss: 1, mob: 6}, ["no-quarter", "secured"])
    after(battle, TAU, {warriors: 3})
    press(club.ann, mob, "buy", reward=1, cost=10)
    press(club.ann, mob, "reinforce", models=2)
    for points in (100, 130):
        press(club.ann, boss, "ask", deeds="Held the gate")
        press(club.gm, boss, "approve", points=points)
    photos = [photo(320, 240), photo(200, 300)]
    post(club, club.ann, "battle-story", 1, text="A *grim* day at Ø.", photos=photos)


def open_battles(club):
    """The Tau's report of I-E5 is disputed, and the Orks have a date to fight for II-C3."""
    for army, hex in ((TAU, "I-E4"), (ORKS, "I-E5"), (ORKS, "II-C2"), (GUARD, "II-C3")):
        if club.game.hex(hex).owner != army:
            give(club, army, hex)
    targets, battles = {TAU: "I-E5", ORKS: "II-C3"}, {}
    while len(battles) < len(targets):
        if (army := club.waiting("attack").army_number) in targets:
            battles[army] = declare(club, army, targets[army])
        else:
            club.do(Pass(army))
    battles[TAU].report(12, 2)
    battles[TAU].press(club.ann, f"dispute {ORKS}", **{"dispute-comment": "It was 12 to 8"})
    when = f"{timezone.now() + timedelta(days=7):%Y-%m-%d}T19:30"
    post(club, club.ann, "appointment", battles[ORKS].number, at=when, place="The hall")


def post(club, who, route, *args, **fields):
    assert client_of(who).post(url(club, route, *args), fields).status_code == 302, route


def photo(width, height):
    Image.effect_mandelbrot((width, height), (-2, -1.2, 1, 1.2), 40).save(out := BytesIO(), "JPEG")
    return SimpleUploadedFile("table.jpg", out.getvalue())
