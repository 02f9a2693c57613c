"""The story and the hexes' histories of release 1's campaigns, which have every kind of event."""

from pathlib import Path

import pytest

from magranax.export import import_campaign
from tests.cast import client_of, make_user

EXPORTS = sorted((Path(__file__).parent.parent / "releases" / "1").glob("export*.zip"))


@pytest.mark.slow
@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: path.stem)
def test_every_decided_battle_is_told_once_in_a_turn_and_once_at_its_hex(db, export):
    gm = make_user("gm")
    with export.open("rb") as file:
        campaign = import_campaign(file, gm)
    client, address = client_of(gm), f"/c/{campaign.slug}/chronicle"
    decided = campaign.attacks.filter(undone=False, decided_turn__gt=0)
    expected = [battle.number for battle in decided]

    in_turns = [
        battle
        for turn in range(campaign.turn, -1, -3)
        for battle in client.get(f"{address}/turns/{turn}/").context["battles"]
    ]
    at_hexes = [
        battle
        for hex in {battle.hex for battle in decided} | {"I-E5"}
        for battle in client.get(f"{address}/hexes/{hex}/").context["battles"]
    ]

    for told in in_turns, at_hexes:
        assert sorted(b.number for b in told if b.number in expected) == expected != []
