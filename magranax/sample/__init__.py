"""The public sample campaign, played by the real engine."""

from random import Random

from django.db import transaction

from campaign import engine, journal
from campaign.data.colours import COLOURS
from campaign.data.presets import CLUB
from campaign.engine import Game, Phase
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.dice import SecretDice
from campaign.engine.steps.turns import AttackDecision
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.lobby.creating import create_campaign
from campaign.models import By, Campaign
from campaign.models.campaign import SAMPLE_SLUG

SEED = "sample 3"  # one whose war is still anybody's
EARLIEST_TURN = 5
BATTLES_WAITING = 3


@transaction.atomic
def create_sample() -> Campaign:
    """The same campaign every time. Appraisals come early, so that a short play shows them."""
    campaign = create_campaign(
        "The Magranax War",
        CLUB,
        slug=SAMPLE_SLUG,
        public=True,
        invite="",
        secret=SEED,
        appraisal_every=2,
    )
    for faction, colour in zip(campaign.factions.all(), COLOURS, strict=False):
        enrolment.add_army(campaign, By.AUTOPILOT, faction, faction.name, colour)
    # The same dice keep this game in step with the rows, which saves loading it for each move.
    game, dice, rng = store.load(campaign), SecretDice(SEED), Random(SEED)
    while (decisions := engine.pending(game)) and not _worth_showing(game):
        command = self_play(game, decisions[0], rng)
        journal.perform(campaign, By.AUTOPILOT, command)
        engine.perform(game, command, dice)
    return campaign


def _worth_showing(game: Game) -> bool:
    hexes = game.board.hexes.values()
    return (
        game.phase == Phase.TURN
        and game.turn >= EARLIEST_TURN
        and len(game.attacks) >= BATTLES_WAITING
        and isinstance(engine.pending(game)[0], AttackDecision)
        and any(hex.storm for hex in hexes)
        and any(hex.fortified for hex in hexes)
        and any(hex.artifact for hex in hexes)
        and any(game.confirmed(hex) for hex in hexes)
    )
