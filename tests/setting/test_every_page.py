"""No page of another setting has a Magranax word, or speaks of what is switched off."""

import html
import re

import pytest
from django.urls import resolve

from campaign.engine import Phase
from campaign.forecast.positions import position
from campaign.forecast.runs import play_many
from campaign.forecast.summary import summarise
from tests.cast import client_of
from tests.rosters.barracks import recruit
from tests.setting.marches import ALL_OFF, make_marches, next_command
from tests.test_every_route import routes

pytestmark = pytest.mark.slow

MAGRANAX = (
    r"hives?|space ?ports?|warp|HQs?|elites|planets?|hulks?|manufactorums?|bastions?"
    r"|sensors?|eldar|chaos|souls?|orks?|tau|marines?|imperial|daemons?|waaagh|webway|barge"
    r"|greater good|annaria|barrages?|jetbikes?|terminators?|master hex|dawn assault"
    r"|species"
)
SWITCHED_OFF = (
    r"choices?|force lists?|seiz\w+|objective play|artifacts?|loans?|lend\w*|borrow\w*|allies"
    r"|confirmed|defences|attacks held|takeovers?|fortify|fortified|fortifications|storms?"
    r"|failstates?|voyages?|by sea|secret path|reserve force|new turn order"
)
SWITCHBOARD = "admin:campaign_campaign_change"  # where the GM switches things on again
_UNSEEN = re.compile(r"<(script|style)\b.*?</\1>", re.S)
_SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|data-confirm)="([^"]*)"')


def text_of(page):
    page = _UNSEEN.sub(" ", page)
    shown = re.sub("<[^>]+>", " ", page)
    return " ".join(html.unescape(" ".join([shown, *_SPOKEN.findall(page)])).split())


class Reader:
    """Opens pages, and keeps each sentence that has a word which should not be there."""

    def __init__(self, club, off):
        self.club, self.off, self.client = club, off, client_of(club.gm)
        self.home = club.campaign.get_absolute_url()
        self.found, self.read = {}, ""

    def open(self, path):
        response = self.client.get(path, follow=True)
        assert response.status_code < 500, path
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            return []
        text, view = text_of(response.text), response.resolver_match.view_name
        if view.startswith("odds"):
            return []  # the site's own pages about every rule set
        self.read += text
        words = f"{MAGRANAX}|{SWITCHED_OFF}" if self.off and view != SWITCHBOARD else MAGRANAX
        for match in re.finditer(rf"\b({words})\b", text, re.I):
            self.found.setdefault(text[max(match.start() - 30, 0) : match.end() + 30], path)
        return [html.unescape(link) for link in re.findall(r'href="(/[^"#]*)', response.text)]

    def open_all(self):
        """Every route of the campaign, then every other kind of page that those link to."""
        words = {"slug": self.club.campaign.slug, "faction": "wardens", "what": "hex"}
        paths = ["/", "/notices/", f"/join/{self.club.campaign.invite}/"] + [
            "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda match: words.get(match[1], "1"), route)
            for route in routes()
        ]
        kinds = set()
        for path in paths:
            if (kind := self._kind(path)) not in kinds:
                kinds.add(kind)
                paths += [link for link in self.open(path) if words["slug"] in link]

    @staticmethod
    def _kind(path):
        match = resolve(path.partition("?")[0])
        return match.view_name, match.kwargs.get("what"), match.kwargs.get("faction")

    def open_decision(self, row):
        """The map with the autopilot's picks made, and the battle or sheet that is waited for."""
        self.open(f"{self.home}?waiting={row.number}&suggest=1&hex=M-C3")
        self.open(f"{self.home}desk/")
        if row.attack:
            self.open(f"{self.home}battles/{row.attack}/")
        if row.kind == "sheet":
            self.open(f"{self.home}sheet/")


def forecast(club):
    """A finished one, so that its page has figures."""
    game = position(club.campaign, from_start=True)
    summary = summarise(game, list(play_many(game, 2, 1, cores=1)), 1)
    club.campaign.forecasts.create(runs=2, from_start=True, turn=0, running=False, summary=summary)


@pytest.mark.parametrize(
    ("switches", "off"),
    [({}, False), ({"by_nights": True}, False), (ALL_OFF | {"by_nights": True}, True)],
    ids=["on, by turns", "on, by nights", "off"],
)
def test_a_played_campaign_of_another_setting_shows_only_its_own_words(db, switches, off):
    club = make_marches(**switches)
    recruit(club, club.gm)
    forecast(club)
    reader, met = Reader(club, off), set()
    if not switches:
        reader.open_all()
    while (game := club.game).phase != Phase.ENDED:
        for row in club.campaign.waiting.all():
            if (row.kind, game.in_appraisal) not in met:
                met.add((row.kind, game.in_appraisal))
                reader.open_decision(row)
                if switches and row.kind == "report" and not game.in_appraisal:
                    reader.open_all()
        club.do(next_command(game, club.rng))
    reader.open_all()

    if reader.found:
        pytest.fail("\n".join(f"{path}: {text}" for text, path in reader.found.items()))
    assert "Hold 4 towns on each land" in reader.read
    if not off:
        assert "One sea voyage in each appraisal" in reader.read
        assert "one Commander choice for each town" in reader.read


@pytest.mark.parametrize("switches", [{}, ALL_OFF], ids=["on", "off"])
def test_the_rulebook_links_to_no_rule_that_it_leaves_out(db, switches):
    club = make_marches(**switches)
    book = client_of(club.gm).get(f"{club.campaign.get_absolute_url()}rules/").text
    assert set(re.findall(r'href="#(rule-[\d.]+)"', book)) <= set(re.findall(r'id="(.*?)"', book))
