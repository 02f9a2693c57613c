"""Print how play goes on, each move with its player's session. It runs on either release's code.

Its arguments are the data folder, and how many turns to plan.
"""

import json
import sys
from dataclasses import astuple
from pathlib import Path

from benchmarks.sites import first_site


def main():
    first_site(Path(sys.argv[1]))
    from benchmarks import wars
    from campaign.models import Campaign

    wars.MIDDLE_TURN, wars.TURNS_AHEAD = Campaign.objects.get().turn, int(sys.argv[2])
    sessions = wars.sign_in(wars.SLUG)
    moves = [
        {
            "session": sessions[astuple(step)[0]],
            "kind": step.kind,
            "path": step.path,
            "fields": step.fields,
        }
        for step in wars.next_steps()
    ]
    print(json.dumps(moves))


if __name__ == "__main__":
    main()
