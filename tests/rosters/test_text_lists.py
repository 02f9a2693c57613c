"""Army lists as text, from the apps and typed by hand."""

import re
from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError

from battles.rosters.files import BadFile, read_army_list
from tests.rosters.lists import column, sample

SAMPLES = {
    "text-sections.txt": ([1, 20, 1, 1], 1035),
    "text-tournament.txt": ([1, 20, 1], 330),
    "text-brackets.txt": ([1, 10, 1], 1260),
    "text-old-battlescribe.txt": ([1, 10], 265),
}
HABITS = {
    "as exported": lambda text: text,
    "with stars": lambda text: text.replace("•", "*"),
    "with only stars": lambda text: re.sub("[•◦]", "*", text),
    "with only dashes": lambda text: re.sub("[•◦]", "-", text),
    "indentation lost": lambda text: re.sub("(?m)^ +", "", text),
    "dashes and indentation lost": lambda text: re.sub("(?m)^ *[•◦]", "-", text),
    "bullets and indentation lost": lambda text: re.sub("(?m)^ *[•◦] ", "", text),
    "blank lines lost": lambda text: text.replace("\n\n", "\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "from Windows": lambda text: text.replace("\n", "\r\n"),
    "with hard spaces": lambda text: text.replace(" ", "\xa0"),
    "quoted in a reply": lambda text: re.sub("(?m)^", "> ", text),
    "in a code block": lambda text: f"Here is mine:\n```\n{text}```\nSee you on Tuesday",
    "in German": lambda text: re.sub(r"(\d),(\d{3})", r"\1.\2", text).replace("Points", "Punkte"),
    "in Russian": lambda text: re.sub(r"(Points|pts)(?=[)\]])", "очков", text),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_list_is_read_by_its_shape(check_roster, name, habit):
    found = check_roster(HABITS[habit](sample(name).decode()))
    assert (column(found, "models"), found["points"]) == SAMPLES[name]
    assert found["notes"] == []


def test_roles_come_from_the_headings(check_roster):
    found = check_roster(sample("text-sections.txt"))
    assert column(found, "name") == ["Colonel Varn", "Line Infantry", "Troop Carrier", "Siege Tank"]
    assert column(found, "role") == ["primary_hq", "basic", "support", None]
    assert not any(column(found, "models_guessed"))


def test_a_tournament_list_needs_no_header_and_an_enhancement_is_in_its_units_cost(check_roster):
    found = check_roster(sample("text-tournament.txt").rpartition(b"+++")[2])
    assert column(found, "name") == ["Big Boss", "Mob", "Wagon"]
    assert (column(found, "models"), column(found, "points")) == ([1, 20, 1], [90, 170, 70])
    assert found["notes"] == ["The list gives no total, so check that no unit is missing."]


def test_a_lore_is_paid_for_but_is_no_unit_and_regiments_give_no_sure_count(check_roster):
    found = check_roster(sample("text-regiments.txt"))
    assert column(found, "name") == ["Reed King", "Spear Wardens", "Heron Riders"]
    assert (column(found, "points"), found["points"]) == ([180, 260, 70], 530)
    assert column(found, "models_guessed") == [False, True, False]
    (note,) = found["notes"]
    assert "is not a unit. Its 20 points are in the total" in note


@pytest.mark.parametrize("name", [*SAMPLES, "text-regiments.txt"])
def test_a_stated_total_that_differs_from_the_sum_is_pointed_out(check_roster, name):
    total = check_roster(sample(name))["points"]
    text = sample(name).decode().replace(f"{total:,}", f"{total + 5:,}")
    said = f"total as {total + 5:,} points, but what was read adds up to {total:,}"
    assert said in check_roster(text)["notes"][-1]


def test_a_count_that_the_layout_no_longer_shows_is_marked_as_a_guess(check_roster):
    flat = HABITS["dashes and indentation lost"](sample("text-sections.txt").decode())
    assert column(check_roster(flat), "models_guessed") == [False, True, False, True]


BOSS_AND_MOB = {
    "dashes": "Boss - 90pts\n20 Mob - 170pts",
    "no word for points": "Boss - 90\nMob x20 - 170\nTotal: 260",
    "bare brackets": "Boss (90)\nMob (20) (170)",
    "points first": "90 pts Boss\n170 pts - 20x Mob",
    "points first, with no word": "90 - Boss, Axe\n170 - 20 Mob, Banner",
    "a banner's options": "Boss [90pts]\n. Relic: Axe\nMob [170pts]: 20x Mob\n. Banner: Red",
    "wargear of the whole unit": "Boss (90 pts)\n• 1x Hache\n2x Pistolet\n\n"
    "Mob (170 pts)\n• 1x Totem\n• 1x Chef\n• 1x Pince\n• 19x Gars\n• 17x Hache\n2x Canon",
    "the word left off once": "HQ\nBoss - 90 pts\nMob x20 - 170\nTotal - 260 pts",
    "numbered": "1. Boss (90 pts)\n2. Mob (20 models) (170 pts)",
    "bulleted units": "Raid (260 pts)\n- Boss (90 pts)\n- 20x Mob (170 pts)",
    "bulleted under headings": "HQ:\n* Boss (90 pts)\n  * Axe (5 pts)\nTroops:\n* 20 Mob (170 pts)",
    "bold": "**HQ**\n**Boss** (90 pts)\n\n**Troops**\n**20x Mob (170 pts)**",
    "slots": "HQ: Boss, 90 pts\nLigne 1 : 20 Mob [170pts] 20 Haches (0)\n--- Chef, Pince (5)",
    "priced headings": "HQ (90 pts)\nBoss (90 pts)\nTroops (170 pts)\n20 Mob (170 pts)",
    "a joined pair": "Boss + Mob (260 pts)\nBoss (90 pts)\n• Axe\n20x Mob (170 pts)",
    "a limit": "Points limit: 500 pts\nBoss 90 pts\nMob x20 170 pts\nRemaining: 240 pts",
    "a game's size": "Raid\nFrappe (1 000 Points)\n\nQG\nBoss (90 Points)\n20 Mob (170 Points)",
    "profiles": "++ Lords [90 pts] ++\nBoss [90 pts]\n[Boss] M(4) T(5)\n20 Mob [170pts]\n- Fly (9)",
    "a regiment in bullets": "Boss (90)\n- 20 x Mob (170)\n\n260/500pts",
    "models on the unit's line": "Boss [90pts]: 2x Axe\nMob [170pts]: 19x Mob, 1x Mob",
    "one bullet for all weapons": "Boss (90 pts)\n• 1x Hache\n2x Pistolet\n\n"
    "Mob (170 pts)\n• 1x Chef\n• 1x Pince\n1x Pistolet\n• 19x Gars\n• 17x Hache\n2x Canon",
    "the same, indented": "Boss (90 pts)\n  • 1x Hache\n    2x Pistolet\n\n"
    "Mob (170 pts)\n  • 1x Chef\n    • 1x Pince\n  • 19x Gars\n    • 17x Hache\n      2x Canon",
}


@pytest.mark.parametrize("way", BOSS_AND_MOB)
def test_other_ways_to_write_a_list(check_roster, way):
    units = check_roster(BOSS_AND_MOB[way])["units"]
    assert [(u["name"], u["models"], u["points"]) for u in units] == [
        ("Boss", 1, 90),
        ("Mob", 20, 170),
    ]


def test_a_dear_first_unit_is_not_taken_for_the_title(check_roster):
    found = check_roster("Giant (200 pts)\nMob (100 pts)\nMob (100 pts)")
    assert column(found, "points") == [200, 100, 100]


def test_a_unit_with_equipment_is_not_taken_for_the_title(check_roster):
    assert column(check_roster("Swarm\n685 - Giant, Club\n575 - 50 Rats"), "points") == [685, 575]


def test_a_price_at_the_end_of_a_line_is_the_units_and_one_before_it_is_a_weapons(check_roster):
    assert check_roster("20 Boyz, claw (10 pts) - 180 pts")["points"] == 180


def test_a_title_that_only_its_points_give_away_is_named(check_roster):
    found = check_roster("Raid (600 pts)\nMob (300 pts)\nMob (300 pts)")
    assert found["points"] == 600
    assert "Line 1, “Raid”, was read as the list's title" in found["notes"][0]


def test_an_attached_unit_has_the_role_that_its_own_line_gives(check_roster):
    text = "Attached unit 1\nBoss (90 Points)\n• Attached as: Leader (Character)\n• 1x Axe"
    assert column(check_roster(text), "role") == ["primary_hq"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_in_the_encodings_that_notepad_saves(check_roster, encoding):
    found = check_roster("Général Müller (90 Points)\n• 1x Épée".encode(encoding))
    assert column(found, "name") == ["Général Müller"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("See you on Tuesday", "No unit was found"),
        ("Boss (90 pts)\n2000x Mob (170 pts)", "Line 2: a unit has 1 to 1,000 models"),
        ("Boss (90 pts)\nMob (7.5 pts)", "Line 2: “7.5” is not a whole number"),
        ("Mob (10 pts)\n" * 201, "more than 200 units"),
        ("Mob (10 pts)\n" + "• Axe\n" * 5000, "more than 5,000 lines"),
    ],
    ids=range(5),
)
def test_bad_text_is_refused_with_its_cause(check_roster, text, cause):
    with pytest.raises(CommandError, match=cause):
        check_roster(text)


def test_shuffled_and_damaged_lines_are_read_within_the_limits_or_refused():
    rng = Random(1)
    texts = [*(sample(name).decode() for name in SAMPLES), *BOSS_AND_MOB.values()]
    lines = "\n".join(texts).splitlines()
    for _ in range(500):
        text = list("\n".join(rng.choices(lines, k=rng.randint(1, 8))) + " ")
        text[rng.randrange(len(text))] = rng.choice("()[]0+:x \n")
        with suppress(BadFile):
            found = read_army_list("".join(text).encode())
            assert found.units
            assert not any(unit.problems() for unit in found.units)
