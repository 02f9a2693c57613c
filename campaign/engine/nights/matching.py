"""The best way to pair some people at a number of tables (rule 12.3)."""

from collections import Counter
from itertools import combinations, product

from campaign.engine.ground.attackable import exposed, with_a_line
from campaign.engine.state.game import Game
from campaign.engine.state.nights import Person
from campaign.engine.steps.ending import standings

from . import record
from .targets import attack_order

# Each consideration outweighs any amount of those after it.
_TIER = 10**6
_ORDER = (
    "team_mates",
    "second_bye",
    "games_behind",
    "no_team_mate",
    "people_met",
    "armies_met",
    "no_target",
    "distance",
)
_SCALES: dict[str, int] = {name: _TIER**place for place, name in enumerate(reversed(_ORDER))}


def _weight(**costs: int) -> int:
    return -sum(cost * _SCALES[name] for name, cost in costs.items())


class _Weights:
    def __init__(self, game: Game, people: list[Person]) -> None:
        battles = record.battles(game)
        self.games = Counter(n for battle in battles for n in battle.attackers + battle.defenders)
        self.people_met = Counter(
            frozenset(pair) for each in battles for pair in product(each.attackers, each.defenders)
        )
        self.armies_met = Counter(frozenset((each.attacker, each.defender)) for each in battles)
        self.byes = Counter(bye.person for bye in game.byes if bye.turn < game.turn)
        self.most_games = max(self.games[person.number] for person in people)
        self.fewest_byes = min(self.byes[person.number] for person in people)
        self.present = Counter(person.army for person in people)
        self.spent = record.out_of_map_games(game)
        self.place = {row.army.number: place for place, row in enumerate(standings(game))}
        order = [army for army in attack_order(game) if army in self.present]
        self.with_a_target = {
            frozenset((attacker, hex.owner))
            for place, attacker in enumerate(order)
            for army in [game.armies[attacker]]
            for hex in with_a_line(
                game, army, [h for other in order[place + 1 :] for h in exposed(game, army, other)]
            )
        }

    def of_pair(self, one: Person, other: Person) -> int:
        people, armies = frozenset((one.number, other.number)), frozenset((one.army, other.army))
        return _weight(
            team_mates=one.army == other.army,
            people_met=self.people_met[people],
            armies_met=self.armies_met[armies],
            no_target=armies not in self.with_a_target or bool(people & self.spent),
            distance=abs(self.place[one.army] - self.place[other.army]),
        )

    def of_sitting_out(self, person: Person) -> int:
        return _weight(
            second_bye=self.byes[person.number] - self.fewest_byes,
            games_behind=self.most_games - self.games[person.number],
            no_team_mate=self.present[person.army] == 1,
        )


def best_pairs(game: Game, people: list[Person], tables: int) -> list[tuple[Person, Person]]:
    """Fills as many of the tables as there are people for. The people's order breaks ties."""
    tables = min(tables, len(people) // 2)
    if tables <= 0:
        return []
    import networkx  # slow to import, and few requests need it

    weights, graph = _Weights(game, people), networkx.Graph()
    for (a, one), (b, other) in combinations(enumerate(people), 2):
        graph.add_edge(a, b, weight=weights.of_pair(one, other))
    # Whoever is matched with one of these chairs has no table.
    for chair in range(len(people), 2 * (len(people) - tables)):
        for place, person in enumerate(people):
            graph.add_edge(place, chair, weight=weights.of_sitting_out(person))
    pairs = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [(people[a], people[b]) for a, b in pairs if b < len(people)]
