import json
from random import Random

import pytest

from campaign import engine, journal
from campaign.chronicle import sentences
from campaign.chronicle.sentences.names import Names, ordinal
from campaign.data.tiles import TILES
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.reports import Settle
from campaign.engine.dice import SecretDice
from campaign.engine.events import KINDS
from campaign.engine.state.result import Result
from campaign.engine.steps.turns import Pass
from campaign.models import By, Entry
from campaign.templatetags.look import unbroken
from tests.cast import make_club

NAMES = Names(
    {1: "Guard", 2: "Orks"},
    {"I": "Magranax I"},
    {1: "the Black Key"},
    {"I-B3": (TILES["hive"], ""), "I-A1": (TILES["plain"], "Dust Bowl")},
)
BATTLE = {"attack": 1, "attacker": 1, "defender": 2, "hex": "I-B3"}


def test_every_kind_of_event_has_a_sentence():
    with pytest.raises(ValueError, match="no sentence"):
        sentences.sentence({"kind": "unheard-of"}, NAMES)
    assert len(KINDS) >= 64
    for kind in KINDS:
        with pytest.raises(KeyError):  # its sentence is found, and asks for the event's facts
            sentences.sentence({"kind": kind}, NAMES)


@pytest.mark.parametrize(
    ("kind", "facts", "expected"),
    [
        (
            "decided",
            {"grade": "major-defeat", "score": [4, 9], "forfeit": False},
            "Orks won a major victory over Guard, 9\N{EN DASH}4.",
        ),
        (
            "decided",
            {"grade": "minor", "score": None, "forfeit": True},
            "Orks forfeited the battle for I-B3 to Guard.",
        ),
        (
            "held",
            {"held": 3, "needed": 4},
            "Orks kept the hive at I-B3. One more defence gives them confirmed control.",
        ),
        (
            "initiative-rolled",
            {"player": 2, "dice": [4, 3, 1, 5], "ratings": [2, 3]},
            "Orks won the roll for first turn at I-B3: "
            "Guard and Orks rolled 4 + 2 against 3 + 3, then 1 + 2 against 5 + 3.",
        ),
        (
            "takeovers-rolled",
            {"player": 1, "world": "I", "dice": [6, 2, 5], "bonus": 1, "claims": 2},
            "Guard rolled 6, 2, 5, adding 1 to each, for takeovers on Magranax I, "
            "and may take over 2 hexes.",
        ),
        ("reconsolidated", {"player": 2, "hex": "I-A1"}, "Orks regrouped on Dust Bowl (I-A1)."),
        ("joined", {"player": 9, "late": False}, "Army 9 joined the campaign."),
    ],
)
def test_an_event_is_told_with_its_dice_and_names(kind, facts, expected):
    assert sentences.sentence(BATTLE | facts | {"kind": kind}, NAMES) == expected


def test_every_event_of_a_whole_campaign_is_told(db):
    club = make_club()
    for faction, colour in ("chaos", "red"), ("eldar", "white"), ("dark-eldar", "violet"):
        club.add_army(faction, colour)
    game, dice, rng = club.game, SecretDice("told"), Random(2)
    events = []
    while decisions := engine.pending(game):
        events += engine.perform(game, self_play(game, decisions[0], rng), dice)
    (item,) = sentences.tell(club.campaign, [Entry(events=json.loads(json.dumps(events)))])
    assert len(item.sentences) == len(events) > 500
    assert all(line[-1] in ".!" and "None" not in line for line in item.sentences)


def test_ordinals_go_on_past_twelve():
    assert [ordinal(n) for n in (2, 13, 21, 112)] == ["second", "13th", "21st", "112th"]


def told(club, entry):
    return sentences.tell(club.campaign, [entry])[0]


@pytest.mark.parametrize(
    ("actor", "expected"),
    [
        ("ann", "Orks passed."),
        ("gm", "Orks passed. The GM, gm, acted for Orks."),
        (By.AUTOPILOT, "Orks passed. The autopilot did this."),
        (By.STANDING_ORDER, "Orks passed. This followed a standing order of Orks."),
        (By.DEADLINE, "Orks passed. Orks missed the deadline."),
    ],
)
def test_it_says_who_acted_for_a_seat(war, actor, expected):
    war.play_until(lambda game: game.queue[:1] == [2])
    actor = actor if isinstance(actor, By) else getattr(war, actor)
    item = told(war, journal.perform(war.campaign, actor, Pass(2)))
    assert f"{item.headline} {item.credit}".strip() == expected


def test_the_autopilot_goes_without_saying_where_nobody_holds_a_seat(war):
    war.play_until(lambda game: game.queue[:1] == [2])
    entry = journal.perform(war.campaign, By.AUTOPILOT, Pass(2))
    war.campaign.members.update(army=None)
    assert told(war, entry).credit == ""


def test_a_ruling_on_the_gms_own_battle_says_so_with_the_reason(war):
    game = war.play_until(lambda game: any(1 in a.sides for a in game.attacks.values()))
    attack = next(a for a in game.attacks.values() if 1 in a.sides)
    entry = war.do(Settle(attack.number, Result(score=(3, 3))), reason="Time ran out")
    assert told(war, entry).credit == (
        "Ruled by the GM, gm. The GM's own army was in this battle. The GM's note: Time ran out."
    )


def test_an_edit_is_told_by_its_note(club):
    with journal.editing(club.campaign, club.ann, "Orks changed colour", open_to=club.ann):
        pass
    assert sentences.latest(club.campaign)[0].text == "Orks changed colour. Done by ann."


def test_telling_takes_no_more_queries_for_more_entries(war, django_assert_num_queries):
    entries = list(war.campaign.entries.all())
    with django_assert_num_queries(6):
        assert len(sentences.tell(war.campaign, entries)) == len(entries) > 5
    game, armies = war.game, list(war.campaign.armies.all())
    with django_assert_num_queries(2):
        assert len(sentences.latest(war.campaign, game, armies)) == 3


def test_hex_names_and_scores_are_kept_whole_and_the_rest_stays_text():
    assert unbroken("<b>T'au</b> took (II-C3), 9–6.") == (
        '&lt;b&gt;T&#x27;au&lt;/b&gt; took (<span class="nowrap">II-C3</span>), '
        '<span class="nowrap">9–6</span>.'
    )
