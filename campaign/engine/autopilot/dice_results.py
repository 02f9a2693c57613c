"""Made-up results, for campaigns that play themselves."""

from random import Random

from campaign.engine.battle.briefing import percents, points_with
from campaign.engine.battle.reports import MAX_SCORE
from campaign.engine.battle.tallies import SOULS
from campaign.engine.conditions.tallies import SlayHqs, TakeSouls
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.game import Game
from campaign.engine.state.result import Kills, Result, Slain

SPREAD = 4.0  # of the margin, in victory points, where total slaughter begins at 6
SHIFT = 0.15  # of the margin, for each 1% more points
MODEL_POINTS = {
    Species.HUMAN: 15,
    Species.ORK: 15,
    Species.KROOT: 15,
    Species.TAU: 25,
    Species.NOB: 30,
    Species.ELDAR: 30,
    Species.SPACE_MARINE: 50,
}
HQ_CHANCE = 0.2
NO_KILLS = Kills()


def fight(game: Game, attack: Attack, rng: Random) -> Result:
    """An evenly matched battle, shifted by the difference in points."""
    ours, theirs = percents(game, attack)
    margin = rng.gauss(SHIFT * (ours - theirs), SPREAD)
    scaled = round(margin * game.settings.slaughter_margin / 6)
    scaled = max(-MAX_SCORE, min(scaled, MAX_SCORE))
    low = min(rng.randint(0, game.settings.slaughter_margin), MAX_SCORE - abs(scaled))
    attacker, defender = game.armies[attack.attacker], game.armies[attack.defender]
    return Result(
        score=(low + max(scaled, 0), low + max(-scaled, 0)),
        attacker_kills=_kills(attacker, defender, points_with(attack, theirs), margin, rng),
        defender_kills=_kills(defender, attacker, points_with(attack, ours), -margin, rng),
    )


def _kills(army: Army, enemy: Army, points: int, margin: float, rng: Random) -> Kills:
    """Half of the enemy's army falls in a draw, and 5% more or less for each point of margin."""
    slain: tuple[Slain, ...] = ()
    species = enemy.faction.species
    if army.faction.counts(TakeSouls) and species in SOULS:
        lost = min(1.0, max(0.0, 0.5 + 0.05 * margin))
        models = round(lost * points / MODEL_POINTS[species])
        slain = (Slain(species, Role.BASIC, min(models, 1000)),)
    if army.faction.counts(SlayHqs) and rng.random() < HQ_CHANCE:
        return Kills(slain, next(iter(army.hqs_slain), "The Sleeper"), 1)
    return Kills(slain) if slain else NO_KILLS
