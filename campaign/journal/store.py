"""Loading a Game from a campaign's rows, and saving what has changed in it."""

from collections.abc import Iterable
from dataclasses import fields
from itertools import takewhile

from campaign import models
from campaign.engine.state.appraisal import AppraisalPart
from campaign.engine.state.army import Army
from campaign.engine.state.attack import OPEN, Attack, Played, Stage
from campaign.engine.state.board import Board, Hex, World
from campaign.engine.state.factions import Faction, God
from campaign.engine.state.game import Game
from campaign.engine.state.loan import Loan, LoanStatus
from campaign.engine.state.nights import Meeting, Person
from campaign.engine.state.result import Grade
from campaign.engine.state.tiles import TileKind
from campaign.engine.state.uses import Uses
from campaign.models.people import People

from . import appraisals, setup_cache, snapshots, stored


def load(
    campaign: models.Campaign,
    rows: Iterable[models.Army] | None = None,
    people: People | None = None,
) -> Game:
    """The game without its finished battles and loans. Pass the armies and people if at hand."""
    bare = setup_cache.of(campaign)
    attacks = campaign.attacks.filter(stage__in=OPEN, undone=False).order_by("number")
    parts = appraisals.state_of_parts(campaign, campaign.appraisal)
    settings = campaign.settings
    factions = {key: faction.under(settings) for key, faction in bare.factions.items()}
    return Game(
        board=_board(campaign, bare),
        armies={
            row.number: _army(row, factions[row.faction_id], parts.get(row.number, {}))
            for row in (armies(campaign).values() if rows is None else rows)
        },
        settings=settings,
        artifacts=bare.artifacts,
        missions=bare.missions,
        people=_people(people or People(campaign)),
        meetings=_meetings(campaign) if campaign.by_nights_now else [],
        played=_played(campaign) if campaign.settings.by_points else [],
        attacks={row.number: attack_of(row) for row in attacks},
        loans=_loans(campaign) if campaign.last_loan else {},
        last_attack=campaign.last_attack,
        last_loan=campaign.last_loan,
        **stored.CAMPAIGN.from_json(vars(campaign)),
    )


def _people(people: People) -> dict[int, Person]:
    return {row.number: Person(row.number, row.name, army) for row, army in people.in_armies()}


def _loans(campaign: models.Campaign) -> dict[int, Loan]:
    rows = campaign.loans.filter(undone=False).exclude(status=LoanStatus.ENDED).order_by("number")
    return {
        row.number: Loan(row.number, terms=row.terms, **stored.LOAN.from_json(vars(row)))
        for row in rows
    }


def _meetings(campaign: models.Campaign) -> list[Meeting]:
    resolved = campaign.attacks.filter(stage=Stage.RESOLVED, undone=False)
    return [Meeting(*row) for row in resolved.values_list(*(f.name for f in fields(Meeting)))]


def _played(campaign: models.Campaign) -> list[Played]:
    resolved = campaign.attacks.filter(stage=Stage.RESOLVED, undone=False)
    rows = resolved.values_list("number", "kind", "attacker", "defender", "stand_in", "result")
    return [
        Played(*row[:-1], Grade(result["grade"]).level, result["forfeit"])
        for row in rows
        if (result := row[-1])
    ]


def armies(campaign: models.Campaign) -> dict[int, models.Army]:
    return {row.number: row for row in campaign.armies.order_by("number")}


def attack_of(row: models.Attack) -> Attack:
    return Attack(row.number, **stored.ATTACK.from_json(vars(row)))


def load_past_attack(campaign: models.Campaign, game: Game, number: int) -> None:
    if number not in game.attacks:
        rows = campaign.attacks.filter(number=number, undone=False)
        game.past_attacks.update({row.number: attack_of(row) for row in rows})


def newest_entries(campaign: models.Campaign, count: int) -> list[models.Entry]:
    """The latest entries that no rewind has undone, newest first."""
    return list(campaign.entries.filter(undone=False).order_by("-number")[:count])


def imposed_since_acting(campaign: models.Campaign, member: models.Member) -> list[models.Entry]:
    """What a GM or a deadline did since the member last acted, newest first. Looks 100 back."""
    recent = campaign.entries.filter(undone=False, number__gt=campaign.last_entry - 100)
    steps = recent.order_by("-number").values_list("number", "member", "by")
    since = takewhile(lambda step: step[1] != member.pk, steps)
    imposed = [number for number, _, by in since if by in (models.By.GM, models.By.DEADLINE)]
    return list(recent.filter(number__in=imposed).order_by("-number")) if imposed else []


def load_board(campaign: models.Campaign) -> Board:
    return _board(campaign, setup_cache.of(campaign))


def _board(campaign: models.Campaign, bare: setup_cache.Setup) -> Board:
    board = Board(
        (
            World(w.code, w.name, w.kind, [Hex(*hex) for hex in w.hexes], w.flat_topped, w.picture)
            for w in bare.worlds
        ),
        bare.tiles,
        campaign.terms,
    )
    names = stored.HEX.names
    untouched = [stored.HEX.defaults[name] for name in names]
    for code, *values in campaign.hexes.values_list("code", *names):
        if values != untouched:
            for name, value in stored.HEX.from_json(dict(zip(names, values, strict=True))).items():
                setattr(board.hexes[code], name, value)
    return board


def load_tiles(campaign: models.Campaign) -> dict[str, TileKind]:
    return {row.slug: row.kind for row in campaign.tile_kinds.all()}


def load_uses(campaign: models.Campaign) -> Uses:
    bare = setup_cache.of(campaign)
    return Uses(campaign.settings, bare.tiles.values(), bare.factions.values())


def load_factions(campaign: models.Campaign) -> dict[str, Faction]:
    """All the campaign's factions by slug, including those that nobody plays."""
    settings, factions = campaign.settings, setup_cache.of(campaign).factions.values()
    return {faction.slug: faction.under(settings) for faction in factions}


def _army(row: models.Army, faction: Faction, part: stored.Values) -> Army:
    god = God(row.god) if row.god else None
    state = stored.ARMY.from_json(vars(row))
    state["part"] = AppraisalPart(**stored.PART.from_json(part))
    return Army(row.number, row.name, faction, god, **state)


def save(
    campaign: models.Campaign, game: Game, created: snapshots.State, changes: snapshots.State
) -> None:
    """Write the game's new rows and changed values."""
    snapshots.write(campaign, changes)
    for key, values in created.get("attack", {}).items():
        campaign.attacks.create(number=int(key), **values)
    for key, values in created.get("loan", {}).items():
        loan = (game.past_loans | game.loans)[int(key)]
        campaign.loans.create(number=loan.number, terms=loan.terms, **values)
    campaign.last_attack, campaign.last_loan = game.last_attack, game.last_loan
