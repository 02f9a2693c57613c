"""A second campaign for the fixtures: all seven factions, every kind of event, played to its end.

Events and the JSON columns have shapes that no migration notices, so each needs a stored example.
"""

from contextlib import suppress

from battles.rosters.rewards import stock
from campaign import engine, journal
from campaign.data.colours import COLOURS
from campaign.data.presets import SHORT
from campaign.engine import Refused, corrections
from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.away import SetAway
from campaign.engine.battle import boosts, loans, missions, pregame, reports
from campaign.engine.battle.amendments import AmendResult, Past
from campaign.engine.conditions.sacrifices import SacrificeArtifact
from campaign.engine.events import KINDS
from campaign.engine.state.attack import Stage
from campaign.engine.state.factions import Aim, Role, Species
from campaign.engine.state.result import Grade, Kills, Result, Slain
from campaign.engine.steps.ending import CallLastTurn, standings
from campaign.engine.steps.moves import DeclineMoves
from campaign.engine.steps.start import Withdraw
from campaign.forecast.positions import position
from campaign.forecast.runs import play_many
from campaign.forecast.summary import summarise
from campaign.models import Entry, Forecast, Notice, Preferences, Webhook
from tests.cast import make_club
from tests.desk.test_late_joiners import FillTheMap
from tests.reports.table import GUARD, ORKS, TAU, give, tiles

CHAOS, MARINES, ELDAR, DARK_ELDAR = range(4, 8)
SOULS = "souls"


def play():
    club = make_club("The Wide War", SHORT, "wide-", rosters=True, public=True, elimination=True)
    stock(club.campaign)
    taken = club.campaign.armies.values_list("colour", flat=True)
    colours = [colour for colour in COLOURS if colour not in taken]
    for faction in ("chaos", "space-marines", "eldar", "dark-eldar"):
        club.add_army(faction, colours.pop())
    play_with_rarities(club, last_turn=4)
    join_a_full_map_and_rewind(club, colours.pop())
    rulings(club)
    club.play_until(lambda game: not engine.pending(game))
    crown_the_runner_up(club)
    beside_the_play(club)
    told = {event["kind"] for entry in Entry.objects.all() for event in entry.events}
    assert told == KINDS, f"No example of {', '.join(KINDS - told)}."


def play_with_rarities(club, last_turn):
    """Self-play, doing each rare thing at the first moment that the rules allow it."""
    done = set()
    while (game := club.game).turn <= last_turn:
        for name, command in rarities(game):
            with suppress(Refused):
                if name not in done:
                    club.do(command)
                    done.add(name)
                    break
        else:
            club.do(self_play(game, engine.pending(game)[0], club.rng))


def rarities(game):
    if not game.turn:
        return
    yield "cap", boosts.SetCap(GUARD, 1000)
    master = next(hex for hex in game.board.hexes.values() if hex.tile.slug == "master")
    yield "blocked", corrections.CorrectHex(master.id, GUARD, held=9)
    yield "no moves", DeclineMoves(ELDAR)
    for attack in game.attacks.values():
        if attack.stage is Stage.DECLARED:
            yield from at_the_table(game, attack)
        elif attack.stage is Stage.REPORTED:
            yield "same report", reports.Report(attack.reporter, attack.number, attack.result)


def at_the_table(game, attack):
    n, (attacker, defender) = attack.number, attack.sides
    yield "objective play", pregame.RollObjectivePlay(defender, n)
    yield "initiative", pregame.RollInitiative(attacker, n)
    for side in attack.sides:
        yield "first", pregame.ChooseFirst(side, n, True)
        yield "seize", pregame.RollSeize(side, n)
        for loan in game.loans.values():
            yield "accept", loans.AcceptLoan(side, loan.number)
            yield "use", boosts.UseLoan(side, n, loan.number)
    for lender in game.armies.keys() - set(attack.sides):
        yield "offer", loans.OfferLoan(lender, attacker, attack.world, Role.ELITES, "For a pint")
    for hex in game.hexes_of(TAU):
        yield "give up", GiveUpHex(TAU, n, hex.id)
    yield "mission", missions.SetMission(attacker, n, "dawn-assault")
    if attack.mission:
        yield "mission roll", missions.RollForMission(attacker, n, "quarter")
    if DARK_ELDAR in attack.sides:
        yield "souls", won(attack, DARK_ELDAR, Kills((Slain(Species.ORK, Role.ELITES, 4),)))
    if CHAOS in attack.sides:
        yield "lord", won(attack, CHAOS, Kills(lord="Vex", hqs=1))
    if attack.aim:
        yield "failed", won(attack, defender, Kills())
    if not attack.rolls:
        yield "void", reports.Void(n)
        yield "forfeit", reports.Forfeit(defender, n)
        yield "postpone", reports.Postpone(n)


def won(attack, side, kills):
    if side == attack.attacker:
        return reports.Settle(attack.number, Result(score=(9, 0), attacker_kills=kills))
    return reports.Settle(attack.number, Result(score=(0, 9), defender_kills=kills))


def rulings(club):
    resolved = club.campaign.attacks.filter(stage=Stage.RESOLVED)
    won_by_the_attacker = next(row for row in resolved if row.result["grade"] == Grade.MINOR)
    row = won_by_the_attacker
    club.do(corrections.CorrectArtifact(row.attacker, 2))
    back, found = [corrections.CorrectHex(row.hex, row.defender)], Past(found={row.hex: 2})
    club.do(AmendResult(row.number, Result(), back, found), reason="Miscounted")
    give(club, GUARD, tiles(club, "II", "bastion")[0])
    offer = loans.OfferLoan(GUARD, ORKS, "II", Role.ELITES)
    for answer, army in ((loans.DeclineLoan, ORKS), (loans.WithdrawLoan, GUARD)):
        club.do(offer)
        club.do(answer(army, club.campaign.last_loan))
    for command in (
        SetAway(ORKS, True),
        SetAway(ORKS, False),
        corrections.CorrectTally(DARK_ELDAR, SOULS, 9000),
        corrections.CorrectTally(DARK_ELDAR, SOULS, 90),
        corrections.CorrectObjective(MARINES, Aim.PRIMARY, corrections.ObjectiveState.FAILED),
        corrections.CorrectArtifact(CHAOS, 1),
        SacrificeArtifact(CHAOS, 1),
        Withdraw(MARINES),
    ):
        club.do(command)
    give(club, CHAOS, *tiles(club, "III", "sensor"), *tiles(club, "T", "t"))  # its second stage
    wipe_out(club, ELDAR)
    wipe_out(club, TAU)
    club.do(CallLastTurn())


def join_a_full_map_and_rewind(club, colour):
    late = club.add_army("tau", colour, name="Latecomers")
    before, turn = club.campaign.last_entry, club.game.turn
    while (game := club.game).turn == turn:
        if any(hex.owner is None for hex in game.board.hexes.values()):
            club.do(FillTheMap())
        else:
            club.do(self_play(game, engine.pending(game)[0], club.rng))
    journal.rewind(club.campaign, club.gm, before, "Only trying")
    club.do(Withdraw(late.number))


def crown_the_runner_up(club):
    champion, runner_up = (row.army.number for row in standings(club.game)[:2])
    for aim in Aim:
        club.do(corrections.CorrectObjective(runner_up, aim, corrections.ObjectiveState.COMPLETE))
    club.do(corrections.CorrectObjective(champion, Aim.PRIMARY, corrections.ObjectiveState.FAILED))


def wipe_out(club, army):
    for hex in club.game.hexes_of(army):
        club.do(corrections.CorrectHex(hex.id, None))


def beside_the_play(club):
    """What only a backup holds. The webhook is stopped, so that a restored site posts nothing."""
    campaign = club.campaign
    with journal.editing(campaign, club.gm, "The hall is booked for the final."):
        Preferences.objects.update_or_create(user=club.ann.user, defaults={"mail_moves": False})
    game = position(campaign, from_start=True)
    summary = summarise(game, list(play_many(game, 2, 1, cores=1)), 1)
    Forecast.objects.create(
        campaign=campaign, from_start=True, turn=0, runs=2, done=2, running=False, summary=summary
    )
    Webhook.objects.create(
        campaign=campaign,
        address="https://chat.invalid/hooks/1",
        last_entry=campaign.last_entry,
        last_waiting=campaign.last_waiting,
        stopped="The channel is gone.",
    )
    facts = {"lines": ["Given up"], "picture": None}
    Notice.objects.create(campaign=campaign, facts=facts, due=None, trouble="No channel.")
