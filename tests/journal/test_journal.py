from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command

from campaign import engine, journal
from campaign.chronicle import sentences
from campaign.engine import Phase, Refused
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.boosts import SetCap
from campaign.engine.battle.reports import Void
from campaign.engine.dice import SecretDice
from campaign.engine.state.army import Status
from campaign.engine.steps.ending import Stop
from campaign.engine.steps.turns import Pass
from campaign.journal import history, snapshots, store, stored
from campaign.models import By
from tests.cast import make_club


def in_play(game):
    return snapshots.of_game(game) | {
        "attack": {n: stored.ATTACK.to_json(attack) for n, attack in game.attacks.items()},
        "loan": {n: stored.LOAN.to_json(loan) for n, loan in game.loans.items()},
    }


@pytest.mark.slow
def test_saving_then_loading_changes_nothing_through_a_whole_campaign(db):
    club = make_club(last_turn=4, appraisal_every=2, appraisals_count=True, confirmed_at=2)
    for faction, colour in (("chaos", "red"), ("dark-eldar", "violet"), ("eldar", "white")):
        club.add_army(faction, colour)
    never_saved, dice, rng = club.game, SecretDice("test"), Random(3)
    while decisions := engine.pending(never_saved):
        assert {row.decision for row in club.campaign.waiting.all()} == set(decisions)
        command = self_play(never_saved, decisions[0], rng)
        engine.perform(never_saved, command, dice)
        club.do(command)
        assert in_play(club.game) == in_play(never_saved)
    assert club.campaign.ended
    assert history.mismatches(club.campaign) == []


def test_a_decision_answered_twice_is_refused_the_second_time(war):
    row = war.waiting("attack")
    war.do(Pass(row.army_number), waiting=row.number)
    entries = war.campaign.entries.count()
    with pytest.raises(Refused, match="moved on"):
        war.do(Pass(row.army_number), waiting=row.number)
    assert war.campaign.entries.count() == entries


def test_another_players_move_leaves_my_waiting_row_alone(war):
    war.play_until("report")
    mine = war.waiting("report")
    war.do(SetCap(1, 1000))
    assert war.waiting("report") == mine


def test_a_player_cannot_act_for_another_seat_or_as_gm(war):
    with pytest.raises(PermissionDenied):
        journal.perform(war.campaign, war.ann, SetCap(3, 500))
    with pytest.raises(PermissionDenied):
        journal.perform(war.campaign, war.ann, Stop())


def test_the_entry_says_when_the_gm_acts_for_another_seat(war):
    assert journal.perform(war.campaign, war.gm, SetCap(1, 500)).by == By.PLAYER
    entry = journal.perform(war.campaign, war.gm, SetCap(2, 500))
    assert (entry.by, entry.army_number, entry.member) == (By.GM, 2, war.gm)


def test_a_gms_ruling_on_their_own_battle_is_marked(war):
    game = war.play_until(lambda game: any(1 in a.sides for a in game.attacks.values()))
    own = next(attack for attack in game.attacks.values() if 1 in attack.sides)
    assert war.do(Void(own.number)).own_battle


def test_a_rewind_restores_the_state_and_can_itself_be_rewound(war):
    start, before = war.campaign.last_entry, in_play(war.game)
    later = in_play(war.play_until("takeover"))
    latest = war.campaign.last_entry
    journal.rewind(war.campaign, war.gm, start, "Wrong map")
    assert in_play(war.game) == before
    assert not war.campaign.attacks.filter(undone=False).exists()
    assert war.campaign.entries.filter(undone=True).count() == latest - start
    journal.rewind(war.campaign, war.gm, latest, "Right after all")
    assert in_play(war.game) == later
    assert not war.campaign.entries.filter(undone=True).exists()
    assert history.mismatches(war.campaign) == []
    assert [told.headline for told in sentences.latest(war.campaign, count=2)] == [
        f"The last rewind was undone, so play goes on from entry {latest} of the log.",
        f"The campaign was rewound to just after entry {start} of the log.",
    ]


def test_the_same_dice_come_up_after_a_rewind(war):
    start = war.campaign.last_entry

    def pass_until_the_appraisal():
        while row := war.waiting("attack"):
            war.do(Pass(row.army_number))
        return [army.order_dice for army in war.game.armies.values()]

    rolled = pass_until_the_appraisal()
    journal.rewind(war.campaign, war.gm, start, "Again")
    war.do(SetCap(1, 750))
    assert pass_until_the_appraisal() == rolled


def test_forms_from_before_a_rewind_are_refused(war):
    row, seen = war.waiting("attack"), war.campaign.last_entry
    journal.rewind(war.campaign, war.gm, seen, "Testing")
    with pytest.raises(Refused, match="moved on"):
        war.do(Pass(row.army_number), waiting=row.number)
    with pytest.raises(Refused, match="rewound"):
        war.do(SetCap(1, 500), seen=seen)


def test_a_rewind_cannot_go_before_the_start(war):
    with pytest.raises(Refused, match="since its start"):
        journal.rewind(war.campaign, war.gm, 1, "Too far")


def test_a_late_joiner_outlasts_a_rewind_and_joins_again(war):
    start = war.campaign.last_entry
    late = war.add_army("chaos", "red")
    war.play_until(lambda game: game.turn == 2)
    assert len(war.game.hexes_of(late.number)) == 5
    journal.rewind(war.campaign, war.gm, start, "Back")
    assert war.game.armies[late.number].status is Status.JOINING
    assert war.game.hexes_of(late.number) == []
    assert history.mismatches(war.campaign) == []


def test_with_everyone_on_standing_orders_an_appraisal_runs_by_itself(war):
    war.campaign.armies.update(wished_position="earliest", automatic_takeovers=True, no_moves=True)
    for _ in range(9):
        if war.campaign.turn < 4:
            war.do(Pass(war.waiting("attack").army_number))
    assert (war.campaign.phase, war.campaign.turn, war.campaign.appraisal) == (Phase.TURN, 4, 1)


def test_verify_names_a_row_changed_behind_the_journals_back(war, capsys):
    call_command("verify")
    war.campaign.hexes.filter(code="I-E5").update(held=3)
    with pytest.raises(CommandError, match="1 campaign"):
        call_command("verify")
    assert "hex I-E5 has held 3, its entries 0" in capsys.readouterr().err


def test_loading_does_not_take_more_queries_as_history_grows(war, django_assert_num_queries):
    store.load(war.campaign)  # which reads the set-up, once
    with django_assert_num_queries(4):
        store.load(war.campaign)
    war.play_until(lambda game: game.turn == 4)
    with django_assert_num_queries(5):  # one more for the armies' parts in the latest appraisal
        store.load(war.campaign)


def test_an_edit_is_seen_at_once_and_one_that_fails_is_never_seen(war):
    with journal.editing(war.campaign, war.gm, "Raised the stakes"):
        war.campaign.hexes.filter(code="I-E5").update(points=3000)
    assert war.game.hex("I-E5").points == 3000
    with pytest.raises(Refused), journal.editing(war.campaign, war.gm):
        war.campaign.hexes.filter(code="I-E5").update(points=1)
        assert store.load(war.campaign).hex("I-E5").points == 1
        raise Refused("too-few", "Too few")
    assert war.game.hex("I-E5").points == 3000


def test_an_edit_is_a_gms_unless_it_is_open_to_the_player_or_their_army(war):
    before = war.campaign.last_entry
    for open_to in (None, war.bob, war.bob.army):
        with (
            pytest.raises(PermissionDenied),
            journal.editing(war.campaign, war.ann, open_to=open_to),
        ):
            pytest.fail("The edit was begun.")
    for open_to in (war.ann, war.ann.army):
        with journal.editing(war.campaign, war.ann, "Mine", open_to=open_to):
            pass
    assert war.campaign.last_entry == before + 2
