"""The map page in Chromium, for `benchmarks.map`. It suits either release's page."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.map_sites import PAGE

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}
PATIENCE_MS = 300_000

# `shown` gives the time at which the page, with a match for the selector, has been painted and is
# ready to paint again.
CLOCK = """
const frame = () => new Promise(requestAnimationFrame);
window.shown = async (selector) => {
  while (!document.querySelector(selector)) await frame();
  await frame();
  await frame();
  return Date.now();
};
window.opened = shown("[data-hex].lit").then((time) => time - performance.timeOrigin);
addEventListener("pointerup", () => (window.tappedAt = Date.now()), true);
"""
WAIT_FOR = "(selectors) => void (window.waited = Promise.all(selectors.map(shown)))"
FREE_HEX = """() => {
  for (const hex of document.querySelectorAll("[data-hex].lit:not(.picked)")) {
    const { x, y, width, height } = hex.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (hex.contains(document.elementFromPoint(...middle))) return [hex.dataset.hex, middle];
  }
}"""


@dataclass
class Cost:
    ms: float  # by the clock
    cpu_ms: float  # of the page's own thread


class Screen:
    """One player's browser, which starts with an empty cache."""

    def __init__(self, browser, site, session, kind):
        self.address = f"http://127.0.0.1:{site.port}"
        self.context = browser.new_context(service_workers="block", **SCREENS[kind])
        self.context.add_cookies([{"name": "sessionid", "value": session, "url": self.address}])
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.add_init_script(CLOCK)
        self.tools = self.context.new_cdp_session(self.page)
        self.tools.send("Performance.enable")

    def cpu_ms(self):
        metrics = self.tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    @contextmanager
    def slowed(self, times):
        """Only while it is timed, because a slowed page keeps a core busy."""
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
        yield
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def settle(self):
        self.page.wait_for_timeout(250)
        self.page.evaluate("shown('body')")

    def open(self, slowdown):
        """From another of the site's addresses until the hexes to pick from are lit."""
        self.page.goto(f"{self.address}/healthz")
        self.page.evaluate("sessionStorage.clear()")  # or the last pick would come back
        before = self.cpu_ms()
        with self.slowed(slowdown):
            self.page.goto(self.address + PAGE, wait_until="commit")
            ms = self.page.evaluate("opened")
        cost = Cost(ms, self.cpu_ms() - before)
        self.settle()
        return cost

    def pick(self, slowdown):
        """From a tap on a lit hex until that hex is ringed, and until the panel has answered."""
        hex, middle = self.page.evaluate(FREE_HEX)
        picked = f'.picked[data-hex="{hex}"]'
        touch = self.page.viewport_size == SCREENS["phone"]["viewport"]
        before = self.cpu_ms()
        with self.slowed(slowdown):
            self.page.evaluate(WAIT_FOR, [f".tapped-ring, {picked}", picked])
            (self.page.touchscreen.tap if touch else self.page.mouse.click)(*middle)
            ringed, answered = (at - self.page.evaluate("tappedAt") for at in self.waited())
        cost = Cost(answered, self.cpu_ms() - before)
        self.settle()
        return ringed, cost

    def waited(self):
        return self.page.evaluate("waited")

    def see(self, make_move):
        """From sending another player's move until this page shows it."""
        seen = self.page.get_attribute("[data-seen]", "data-seen")
        newer = f'[data-seen]:not([data-seen="{seen}"])'
        self.page.evaluate(WAIT_FOR, [newer])
        before, sent = self.cpu_ms(), time.time()
        make_move()
        return Cost(self.waited()[0] - 1000 * sent, self.cpu_ms() - before)
