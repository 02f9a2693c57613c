"""The map page, a move and a poll against /healthz, over HTTP: python -m benchmarks.ratios"""

import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from itertools import zip_longest
from pathlib import Path
from statistics import median

from django.db import connection
from playwright.sync_api import sync_playwright

from benchmarks.sites import Line, copy_site, first_site, judge, seen_in

ROUNDS = 3  # each plays a copy of the campaign, from the same position
OTHER_CAMPAIGNS = 1000
USUAL, HEXES, HISTORY, CROWD = "usual", "10× hexes", "10× history", "1,000 others"
HEALTHZ, POLL = "/healthz", "idle poll"
PAGE, MOVE = "map page, to attack", "declaring an attack"
OTHER_PAGE, OTHER_MOVE = "map page, other decisions", "other decisions on the map"
BATTLE = "reporting or confirming"


class Case:
    """A site with a server of its own, and the times that its requests took."""

    def __init__(self, site, others=0):
        from benchmarks import copies, wars
        from campaign.models import Campaign

        self.site, self.steps = site, wars.next_steps()
        campaign = Campaign.objects.get()
        self.about = {
            "hexes": campaign.hexes.count(),
            "hexes held": campaign.hexes.exclude(owner=None).count(),
            "entries": campaign.entries.count(),
            "campaigns": ROUNDS + others,
        }
        slugs = copies.multiply_campaign(ROUNDS + others)
        self.sessions = {slug: wars.sign_in(slug) for slug in slugs[:: len(slugs) // ROUNDS]}
        self.times = defaultdict(list)
        connection.close()

    def play(self):
        """Pauses after each step, so that the cases can take turns."""
        line = Line(self.site.port)
        for slug, sessions in list(self.sessions.items())[:ROUNDS]:
            for step in self.steps:
                self.take(line, sessions[step.army], slug, step)
                yield

    def take(self, line, session, slug, step):
        def note(name, answer):
            self.times[name].append(answer.seconds)

        if not step.kind.on_map:
            note(BATTLE, line.move(session, slug, step))
            return
        attack = step.kind == "attack" and "picked" in step.fields
        page = line.ask(session, f"/c/{slug}/")
        assert 'id="move"' in page.text, "The page is not that of the player to move."
        note(PAGE if attack else OTHER_PAGE, page)
        # Several in a row, so that /healthz is timed at its quickest, not just after a page.
        for _ in range(5):
            note(HEALTHZ, line.ask(session, "/healthz"))
        poll = line.ask(session, f"/c/{slug}/poll/?seen={seen_in(page)}", expect=204, htmx=True)
        assert "HX-Trigger" not in poll.headers, "The poll was not idle."
        note(POLL, poll)
        note(MOVE if attack else OTHER_MOVE, line.move(session, slug, step))

    def median(self, name):
        return median(self.times[name])


def make_cases(folder):
    empty = first_site(folder / "empty")
    from benchmarks import copies, wars

    played = copy_site(empty, "played")
    wars.play_to_the_middle()
    cases = {USUAL: Case(copy_site(played, "usual"))}
    site = copy_site(empty, "hexes")
    wars.play_to_the_middle(board=wars.larger_board(10), starting_hexes=100, starting_artifacts=80)
    cases[HEXES] = Case(site)
    site = copy_site(played, "history")
    copies.multiply_history(10)
    cases[HISTORY] = Case(site)
    cases[CROWD] = Case(copy_site(played, "crowd"), OTHER_CAMPAIGNS)
    return cases


def first_visit(case):
    """The bytes, headers included, that Chromium with an empty cache receives for the map."""
    slug, sessions = next(iter(case.sessions.items()))
    address = f"http://127.0.0.1:{case.site.port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page, requests = browser.new_page(), []
        cookie = {"name": "sessionid", "value": sessions[case.steps[0].army], "url": address}
        page.context.add_cookies([cookie])
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(f"{address}/c/{slug}/", wait_until="networkidle")
        page.wait_for_selector("[data-hex].lit", state="attached", timeout=5000)
        sizes = [request.sizes() for request in requests]
        browser.close()
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)


def show(cases):
    def row(name, cells):
        print(f"{name:30}", *(f"{cell:>16}" for cell in cells))

    row("", cases)
    for name in cases[USUAL].about:
        row(name, [case.about[name] for case in cases.values()])
    print("Median in ms (samples)")
    for name in (HEALTHZ, POLL, PAGE, OTHER_PAGE, MOVE, OTHER_MOVE, BATTLE):
        row(name, [f"{1000 * c.median(name):.2f} ({len(c.times[name])})" for c in cases.values()])


def main():
    with ExitStack() as stack:
        cases = make_cases(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        for case in cases.values():
            stack.enter_context(case.site)
        usual = cases[USUAL]
        received = first_visit(usual)
        for _ in zip_longest(*(case.play() for case in cases.values())):
            pass
    show(cases)
    limits = {POLL: 5, PAGE: 25, OTHER_PAGE: 25, MOVE: 25, OTHER_MOVE: 25}
    rows = [
        (f"{name} / healthz", usual.median(name) / usual.median(HEALTHZ), limit, "×")
        for name, limit in limits.items()
    ]
    rows += [
        (f"{name}: {case} / usual", cases[case].median(name) / usual.median(name), limit, "×")
        for case, limit in {HEXES: 10, HISTORY: 1.2, CROWD: 1.2}.items()
        for name in (PAGE, MOVE)
    ]
    return judge([*rows, ("first visit to the map", received / 1000, 250, " KB")])


if __name__ == "__main__":
    raise SystemExit(main())
