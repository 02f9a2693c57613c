from dataclasses import dataclass

from campaign.engine.commands import GmCommand
from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import GUARD, ORKS, clear_map, declare, give, text_of, tiles


@dataclass
class Storm(GmCommand):
    hex: str

    def apply(self, game, dice):
        game.hex(self.hex).storm = True


def test_each_count_names_the_hex_that_a_storm_leaves_out(war):
    clear_map(war)
    hive = next(hex for hex in tiles(war, "I", "hive") if hex != "I-E5")
    give(war, GUARD, hive, "I-E4")
    give(war, ORKS, "I-E5")
    war.do(Storm(hive))
    note = f"Not counted, under a warp storm: {hive}"
    guard, map = client_of(war.gm), war.campaign.get_absolute_url()
    assert note in text_of(guard.get(at(war, "standings")))
    assert note in text_of(guard.get(map))
    assert note in declare(war, GUARD, "I-E5").read(war.gm)

    war.play_until(lambda game: game.appraisal == 1)
    give(war, GUARD, hive, *tiles(war, "I", "city"))
    war.do(Storm(hive))
    war.play_until(lambda game: game.phase == "takeovers" and game.queue[0] == GUARD)
    assert war.waiting("takeover").army_number == GUARD
    assert f"No die, under a warp storm: {hive}" in text_of(guard.get(map))
