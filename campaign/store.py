"""Rows to a Game, and a changed Game back to rows."""

from collections import defaultdict
from collections.abc import Iterable

from campaign import models, state
from campaign.engine.attack import OPEN, Attack
from campaign.engine.board import Board, Bonus, Hex, Tile, World, WorldKind
from campaign.engine.factions import (
    Abilities,
    Aim,
    Condition,
    ConditionKind,
    Faction,
    God,
    Objective,
    Role,
    Scope,
    Species,
    StageOrder,
)
from campaign.engine.game import Artifact, Game, Loan, LoanStatus, Player
from campaign.models.fields import values_of

_TILES = {tile.value: tile for tile in Tile}
_HEX_COLUMNS = ("world_id", "row", "column", "tile", "points", "name", "description")
_BONUS_COLUMNS = ("percent", "primary_hq", "elites", "support", "seize")
_OPEN_LOANS = [status for status in LoanStatus if status is not LoanStatus.ENDED]


def load(campaign: models.Campaign, players: Iterable[models.Player] | None = None) -> Game:
    """What is in play. Pass the campaign's Player rows if they are at hand."""
    factions = _factions(campaign)
    attacks = campaign.attacks.filter(stage__in=OPEN, undone=False)
    loans = campaign.loans.filter(status__in=_OPEN_LOANS, undone=False)
    return Game(
        board=load_board(campaign),
        players={
            row.number: _player(row, factions[row.faction_id])
            for row in (campaign.players.all() if players is None else players)
        },
        settings=campaign.settings,
        artifacts={
            row.number: Artifact(row.number, row.name, row.bonus, row.description)
            for row in campaign.artifacts.all()
        },
        attacks={row.number: attack_of(row) for row in attacks},
        loans={
            row.number: Loan(row.number, terms=row.terms, **state.from_json(Loan, vars(row)))
            for row in loans
        },
        last_attack=campaign.last_attack,
        last_loan=campaign.last_loan,
        **state.from_json(Game, vars(campaign)),
    )


def attack_of(row: models.Attack) -> Attack:
    return Attack(row.number, **state.from_json(Attack, vars(row)))


def load_past_attack(campaign: models.Campaign, game: Game, number: int) -> None:
    if number not in game.attacks:
        rows = campaign.attacks.filter(number=number, undone=False)
        game.past_attacks.update({row.number: attack_of(row) for row in rows})


def load_board(campaign: models.Campaign) -> Board:
    worlds = {
        row.pk: World(row.code, row.name, WorldKind(row.kind), []) for row in campaign.worlds.all()
    }
    rows = campaign.hexes.order_by("row", "column")
    for row in rows.values_list(*_HEX_COLUMNS, *_BONUS_COLUMNS, *models.Hex.STATE):
        world, bonus = worlds[row[0]], Bonus(*row[7:12]) if any(row[7:12]) else None
        world.hexes.append(
            Hex(
                world.code, row[1], row[2], _TILES[row[3]], row[4], row[5], row[6], bonus, *row[12:]
            )
        )
    return Board(worlds.values())


def load_factions(campaign: models.Campaign) -> dict[str, Faction]:
    """By slug, played or not."""
    return {faction.slug: faction for faction in _factions(campaign).values()}


def _factions(campaign: models.Campaign) -> dict[int, Faction]:
    conditions = defaultdict(list)
    rows = models.Condition.objects.filter(objective__faction__campaign=campaign)
    for row in rows.select_related("objective"):
        conditions[row.objective].append(condition_of(row))
    objectives: dict[int, dict[Aim, Objective]] = defaultdict(dict)
    for objective in sorted(conditions, key=lambda objective: objective.aim):
        objectives[objective.faction_id][Aim(objective.aim)] = Objective(
            tuple(conditions[objective]), StageOrder(objective.stage_order), objective.any_condition
        )
    return {
        row.pk: Faction(
            row.slug,
            row.name,
            row.rating,
            objectives[row.pk],
            Abilities(**values_of(row, Abilities)),
            Species(row.species),
            row.backstory,
            {role: getattr(row, role) for role in Role},
        )
        for row in campaign.factions.all()
    }


def condition_of(row: models.Condition) -> Condition:
    return Condition(
        ConditionKind(row.kind),
        row.amount,
        _TILES.get(row.tile),
        Scope(row.scope),
        row.world,
        row.hex,
        row.stage,
        tuple(row.tiers),
    )


def _player(row: models.Player, faction: Faction) -> Player:
    god = God(row.god) if row.god else None
    return Player(row.number, row.name, faction, god, **state.from_json(Player, vars(row)))


def save(campaign: models.Campaign, game: Game, created: state.State, changes: state.State) -> None:
    """Write the game's new rows and changed values."""
    state.write(campaign, changes)
    for key, values in created.get("attack", {}).items():
        campaign.attacks.create(number=int(key), **values)
    for key, values in created.get("loan", {}).items():
        loan = (game.past_loans | game.loans)[int(key)]
        campaign.loans.create(number=loan.number, terms=loan.terms, **values)
    campaign.last_attack, campaign.last_loan = game.last_attack, game.last_loan
