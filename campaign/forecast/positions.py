"""The game that a campaign's forecast is played from."""

import hashlib
from dataclasses import replace

from campaign.engine import Game, Refused
from campaign.engine.ground.territory import set_owner
from campaign.engine.state.army import Army
from campaign.engine.state.nights import Person
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES
from campaign.engine.steps.deployment import check_room
from campaign.journal import setup_cache, store
from campaign.models import Campaign

from .club import Club


def position(campaign: Campaign, *, from_start: bool) -> Game:
    """With too few armies, each of the campaign's factions gets one."""
    game = store.load(campaign)
    if campaign.started and not from_start:
        if campaign.ended:
            raise Refused(
                "campaign-ended", "The campaign has ended. Forecast it from the start instead."
            )
        return _with_a_player_each(game)
    by_number = {
        n: (p.name, p.faction) for n, p in game.armies.items() if campaign.started or not p.out
    }
    stand_ins = len(by_number) < MIN_ARMIES
    if stand_ins:
        factions = store.load_factions(campaign).values()
        by_number = {n: (faction.name, faction) for n, faction in enumerate(factions, 1)}
    armies = {n: Army(n, *army) for n, army in list(by_number.items())[:MAX_ARMIES]}
    if len(armies) < MIN_ARMIES:
        raise Refused("wrong-army-count", "A forecast needs at least two factions.", "2.1")
    people = {} if stand_ins else {n: p for n, p in game.people.items() if p.army in armies}
    return _with_a_player_each(_unstarted(game, armies, people, wipe=campaign.started or stand_ins))


def club_position(campaign: Campaign, club: Club) -> Game:
    """The start of the campaign, with the places that nobody has taken yet filled.

    Each army that is still to come takes the first of the factions that are played least.
    """
    game = store.load(campaign)
    armies = {n: Army(n, a.name, a.faction) for n, a in game.armies.items() if not a.out}
    factions = store.load_factions(campaign).values()
    while len(armies) < club.armies:
        played = [army.faction.slug for army in armies.values()]
        faction = min(factions, key=lambda faction: played.count(faction.slug))
        number = max([0, *game.armies, *armies]) + 1
        armies[number] = Army(number, faction.name, faction)
    people = club.people_in(list(armies), [p for p in game.people.values() if p.army in armies])
    return _unstarted(game, armies, people, wipe=campaign.started)


def _unstarted(
    game: Game, armies: dict[int, Army], people: dict[int, Person], *, wipe: bool
) -> Game:
    """The same set-up with these armies. Without `wipe`, a start made on paper is kept."""
    fresh = Game(game.board, armies, game.settings, game.artifacts, people=people)
    if wipe:
        fresh.settings = replace(fresh.settings, first_turn=1)
        for hex in fresh.board.hexes.values():
            set_owner(hex, None)
            hex.storm = hex.artifact = False
    check_room(fresh, list(armies.values()))
    return fresh


def _with_a_player_each(game: Game) -> Game:
    """Only people are paired on a club night, so an army with nobody in it gets someone."""
    for army in game.armies.values():
        if not game.team(army.number):
            number = max(game.people, default=0) + 1
            game.people = game.people | {number: Person(number, army.name, army.number)}
    return game


def setup_digest(campaign: Campaign) -> str:
    """Changes with the settings, the map, the factions, the artifacts or who plays what."""
    armies = list(campaign.armies.values_list("number", "faction__slug"))
    facts: list[object] = [campaign.settings, _without_looks(campaign), armies]
    if campaign.settings.by_nights:
        facts += campaign.members.exclude(army=None).values_list("number", "army__number")
    return _digest(campaign, facts)


def fit_digest(campaign: Campaign, club: Club) -> str:
    """Like `setup_digest`, but the same while people take the places that were expected."""
    game = club_position(campaign, club)
    armies = sorted((army.faction.slug, len(game.team(n))) for n, army in game.armies.items())
    return _digest(campaign, [campaign.settings, _without_looks(campaign), armies])


def _without_looks(campaign: Campaign) -> setup_cache.Setup:
    """The set-up, less the worlds' pictures and the shape of their hexes, which no rule reads."""
    setup = setup_cache.of(campaign)
    worlds = [replace(world, picture=None, flat_topped=False) for world in setup.worlds]
    return replace(setup, worlds=worlds)


def _digest(campaign: Campaign, facts: list[object]) -> str:
    if not campaign.started:  # a campaign begun on paper
        facts += (
            campaign.hexes.exclude(owner=None).order_by("code").values_list("code", "owner", "held")
        )
    return hashlib.sha256(repr(facts).encode()).hexdigest()
