"""Rule 10.2."""

import pytest

from battles.rosters.experience import EVENTS, earned

TICKED = {
    1: "camping target-down repel cqc",
    2: "secured get-close get-dirty hold-1 fly-swatter head-taker",
    3: "cleared hold-2 castle-crasher name-breaker",
    4: "target-retreating push-back hold-3",
    5: "target-eliminated no-quarter hold-4 lord-slayer",
}
# For a unit of ten: the models fielded and left, and all that it earns.
WORKED_OUT = [
    (10, None, {"ready": 1}),
    (9, None, {"under-strength": 2}),
    (5, None, {"under-strength": 2}),
    (4, None, {"critical": 3}),
    (1, None, {"desperate-times": 4}),
    (10, 10, {"ready": 1, "resplendent": 3}),
    (10, 9, {"ready": 1, "noble": 2}),
    (10, 5, {"ready": 1, "noble": 2}),
    (10, 4, {"ready": 1, "pyrrhic": 1}),
    (10, 1, {"ready": 1, "desperate-measures": 4}),
    (10, 0, {"ready": 1}),
    (4, 4, {"critical": 3, "resplendent": 3}),
    (4, 2, {"critical": 3, "noble": 2}),
    (1, 1, {"desperate-times": 4, "desperate-measures": 4}),
]


def xp(full_strength=10, fielded=10, left=None, fled=False, won=False, ticked=""):
    events = earned(full_strength, fielded, left, fled=fled, won=won, ticked=ticked.split())
    assert len(events) == len(set(events))
    return {event.slug: event.xp for event in events}


def test_there_are_thirty_events_and_each_has_a_case_here():
    cases = {*" ".join(TICKED.values()).split(), "victory"}.union(*(c[2] for c in WORKED_OUT))
    assert len(cases) == 30
    assert cases == EVENTS.keys()


@pytest.mark.parametrize(
    ("slug", "value"), [(slug, value) for value, slugs in TICKED.items() for slug in slugs.split()]
)
def test_a_ticked_event_pays_its_value_once(slug, value):
    assert xp(ticked=f"{slug} {slug}") == {"ready": 1, slug: value}


@pytest.mark.parametrize(("fielded", "left", "expected"), WORKED_OUT)
def test_one_strength_event_and_one_survival_event_follow_from_the_numbers(fielded, left, expected):
    assert xp(fielded=fielded, left=left) == expected


def test_victory_is_earned_even_by_a_unit_that_was_wiped_out():
    assert xp(left=0, won=True) == {"ready": 1, "victory": 2}


def test_only_the_best_hold_counts():
    assert xp(ticked="hold-3 hold-1 hold-2") == {"ready": 1, "hold-3": 4}


def test_a_single_model_earns_nothing_for_being_the_last():
    assert xp(1, 1, 1, ticked="hold-4 hold-1") == {"ready": 1, "resplendent": 3, "hold-1": 2}


def test_a_unit_that_fled_earns_no_survival_event():
    assert xp(left=10, fled=True, ticked="cqc") == {"ready": 1, "cqc": 1}


def test_an_event_that_is_worked_out_cannot_be_ticked():
    assert xp(ticked="victory desperate-times resplendent") == {"ready": 1}
