"""Read each page of both campaigns, and print what it cost. It runs on either release's code."""

import json
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median

from benchmarks.sites import first_site

LOOKS = 5
SLUGS = "usual", "long"


class Reader:
    """The GM of a campaign that has ended."""

    def __init__(self, slug):
        from campaign.models import Campaign
        from tests.cast import client_of

        self.campaign = Campaign.objects.get(slug=slug)
        self.client = client_of(self.campaign.members.get(is_gm=True))
        self.client.defaults["HTTP_HOST"] = "localhost"

    def seconds(self, path):
        began = time.process_time()
        status = self.client.get(f"/c/{self.campaign.slug}/{path}").status_code
        assert status == 200, f"{path} answered {status}"
        return time.process_time() - began

    def megabytes(self, path):
        tracemalloc.start()
        self.seconds(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6

    def reopen_the_last_battle(self):
        """By a rewind, so that its page offers every unit for a roster."""
        battle = self.campaign.attacks.last().number
        declared = self.campaign.entries.filter(attack=battle).first().number
        path = f"/c/{self.campaign.slug}/desk/rewind/{declared}/"
        fields = {"reason": "To read on.", "seen": self.campaign.last_entry}
        assert self.client.post(path, fields).status_code == 302
        self.campaign.refresh_from_db()

    def pages(self):
        last, battle = self.campaign.last_entry, self.campaign.last_attack
        return {
            "map": "",
            "roster": "army/1/",
            "unit": f"army/units/{self.campaign.units.first().number}/",
            "battle, with a roster to pick": f"battles/{battle}/",
            "battle, over": f"battles/{battle // 2}/",
            "list of battles": "battles/",
            "standings": "standings/",
            "chronicle": "chronicle/",
            "log": "chronicle/?page=1",
            "charts": "chronicle/charts/",
            "time-lapse": f"chronicle/timelapse/{last // 2}/",
            "list of rewinds": "desk/rewind/",
            "rewind preview, near": f"desk/rewind/{last - 60}/",
            "rewind preview, halfway": f"desk/rewind/{last // 2}/",
        }


def cost(readers, paths):
    """Memory is that of the long campaign's first look. The campaigns take turns to be timed."""
    readers[0].seconds(paths[0])
    megabytes = readers[1].megabytes(paths[1])
    looks = [list(map(Reader.seconds, readers, paths)) for _ in range(LOOKS)]
    return [*map(median, zip(*looks, strict=True)), megabytes]


def main():
    first_site(Path(sys.argv[1]))
    readers = list(map(Reader, SLUGS))
    costs = {"closing": cost(readers, ["chronicle/closing/"] * 2)}
    for reader in readers:
        reader.reopen_the_last_battle()
    first = [reader.seconds("chronicle/charts/") for reader in readers]
    pages = [reader.pages() for reader in readers]
    costs |= {name: cost(readers, [each[name] for each in pages]) for name in pages[0]}
    print(json.dumps({"pages": costs, "first": first}))


if __name__ == "__main__":
    main()
