"""Filling in order sheets in tests, through the journal or on the page."""

import html
import re

from django.urls import reverse

from campaign.engine.sheets.step import CloseSheets
from campaign.engine.sheets.wishes import Sheet
from campaign.engine.steps.turns import Pass
from campaign.journal import handing_in
from tests.cast import client_of
from tests.play.pages import set_position


def hand_in(club, number, hexes="", **wishes):
    campaign, army = club.campaign, club.campaign.armies.get(number=number)
    campaign.refresh_from_db()
    row = army.sheets.filter(appraisal=campaign.appraisal).first()
    sheet, revision = Sheet(hexes=tuple(hexes.split()), **wishes), row.revision if row else 0
    handing_in.hand_in(
        campaign, club.holder(number), army, sheet, appraisal=campaign.appraisal, revision=revision
    )


def to_the_appraisal(club):
    """The Orks hold a spaceport, and nobody has fought."""
    club.do(CloseSheets())
    club.campaign.hexes.filter(code="I-E1").update(tile="spaceport")
    set_position(club, {1: "I-E5 I-E6 I-D5", 2: "I-E1 I-E2 I-E3", 3: "T-A2 T-A3"})
    while row := club.waiting("attack"):
        club.do(Pass(row.army_number))


def owing(club):
    rows = club.campaign.waiting.filter(kind="sheet")
    return sorted(rows.values_list("army_number", flat=True))


def holder(club, code):
    return club.campaign.hexes.get(code=code).owner


def words(response):
    text = response.text.replace("</span>.", ".")
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", text)).split())


class SheetPage:
    """The page without a browser: each request carries the form that the last one drew."""

    def __init__(self, club, who, **query):
        self.client, self.url = client_of(who), reverse("order-sheet", args=[club.campaign.slug])
        self.response = self.client.get(self.url, query)

    def form(self, id="panel"):
        source = re.search(f'<form id="{id}".*?</form>', self.response.text, re.S)[0]
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', source))

    def press(self, **button):
        self.response = self.client.post(self.url, self.form() | button)
        return self

    def tap(self, *hexes):
        for hex in hexes:
            self.press(tap=hex)
        return self

    def hand_in(self, **fields):
        form = self.form("hand-in") | fields
        self.response = self.client.post(f"{self.url}hand-in/", form, follow=True)
        return self

    @property
    def words(self):
        return words(self.response)
