"""Plays a campaign through the API for some players, and prints the chronicle as it goes.

    MAGRANAX_TOKENS="mgx_… mgx_…" python bot.py https://club.example/api/v1/campaigns/SLUG/

It invents results and accepts any, so run it only on a campaign that is for trying things out.
"""

import json
import os
import random
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

CAMPAIGN, TOKENS = sys.argv[1].rstrip("/") + "/", os.environ["MAGRANAX_TOKENS"].split()


def call(token, path, command=None):
    """Every try of a command has the same key, so it is carried out only once."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    body = json.dumps(command).encode() if command else None
    request = Request(CAMPAIGN + path, body, headers | {"Content-Type": "application/json"})
    for _ in range(10):
        try:
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code == 409:  # The rules refused it, perhaps as someone else was quicker.
                return print("Refused:", json.load(error)["message"], file=sys.stderr)
            if error.code < 429:
                sys.exit(json.load(error)["message"])
            time.sleep(int(error.headers.get("Retry-After", 5)))
        except (OSError, HTTPException):
            time.sleep(5)
    sys.exit("The site does not answer.")


def answer(decision):
    """The command that answers a decision, or None if it is left to a person."""
    command = {"decision": decision["number"]}
    if "report-result" in decision["commands"]:
        unit = decision["battle"]["scored_in"]
        most = 2 if unit == "quarters" else 12
        score = {side: random.randint(0, most) for side in ("attacker", "defender")}
        return command | {"command": "report-result", "score": score | {"scored_in": unit}}
    if "accept-result" in decision["commands"]:
        return command | {"command": "accept-result"}
    if "answer-challenge" in decision["commands"]:
        return command | {"command": "answer-challenge", "accept": True}
    return decision["suggestion"]


def play(token):
    """Say that the player is coming, and answer the first decision that waits for them."""
    night = call(token, "nights")["current"]
    if night and night["asks_you"]:
        call(token, "commands", {"command": "say-coming", "turn": night["turn"], "coming": True})
    for decision in call(token, "decisions")["decisions"]:
        if decision["yours"] and (command := answer(decision)):
            call(token, "commands", command)
            break


def news(token):
    """Yields at once, and then after every change. The server ends a stream after five minutes."""
    request = Request(CAMPAIGN + "stream", headers={"Authorization": f"Bearer {token}"})
    while True:
        try:
            with urlopen(request, timeout=60) as stream:
                yield from (line for line in stream if line.startswith(b"data:"))
        except (OSError, HTTPException):
            time.sleep(5)


def main():
    told = call(TOKENS[0], "")["last_entry"]
    for _ in news(TOKENS[0]):
        for token in TOKENS:
            play(token)
        standings, page = call(TOKENS[0], "standings"), {"more": True}
        while page["more"]:
            page = call(TOKENS[0], f"entries?after={told}")
            for entry in page["entries"]:
                print(*entry["sentences"], flush=True)
                told = entry["number"]
        if standings["final"]:
            return print("The winner is", standings["armies"][0]["name"])


main()
