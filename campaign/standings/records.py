"""Battles played, won, drawn and lost, for armies and for people."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count

from campaign.engine.state.attack import STANDING, AttackKind
from campaign.engine.state.result import Grade
from campaign.models import Army, Campaign, Member

FIRST_SHOWN = 12  # of the players. The viewer is always shown, and the rest are folded away.


@dataclass
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def fought(self) -> int:
        return self.won + self.drawn + self.lost

    def add(self, level: int, times: int = 1) -> None:
        self.won += times * (level > 0)
        self.drawn += times * (level == 0)
        self.lost += times * (level < 0)


@dataclass(frozen=True)
class PlayerRow:
    player: Member
    army: Army | None  # None once they have left
    record: Record


class Records:
    """An army's record leaves out friendlies, and a person's leaves out forfeits (14.5)."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.of_armies: dict[int, Record] = defaultdict(Record)
        self.against: dict[tuple[int, int], Record] = defaultdict(Record)  # by army and opponent
        self._battles = campaign.attacks.filter(stage__in=STANDING, undone=False)
        counted = self._battles.exclude(kind=AttackKind.FRIENDLY).order_by()
        results: Any = counted.values_list("attacker", "defender", "result__grade")
        for attacker, defender, grade, times in results.annotate(Count("pk")):
            level = Grade(grade).level
            for army, opponent, theirs in (attacker, defender, level), (defender, attacker, -level):
                self.of_armies[army].add(theirs, times)
                self.against[army, opponent].add(theirs, times)

    @cached_property
    def of_people(self) -> dict[int, Record]:
        found: dict[int, Record] = defaultdict(Record)
        for result, attackers, defenders in self._battles.values_list(
            "result", "attackers", "defenders"
        ):
            assert result
            level = Grade(result["grade"]).level
            for people, theirs in (attackers, level), (defenders, -level):
                for person in [] if result.get("forfeit") else people:
                    found[person].add(theirs)
        return found

    def players(self, armies: list[Army]) -> list[PlayerRow]:
        """Everyone who plays or has played: most wins first, then most draws, then most games."""
        by_key: dict[int | None, Army] = {army.pk: army for army in armies}
        rows = [
            PlayerRow(player, by_key.get(player.army_id), self.of_people[player.number])
            for player in self.campaign.members.all()
            if player.army_id or self.of_people[player.number].fought
        ]
        rows.sort(key=lambda row: row.player.name.casefold())
        return sorted(rows, key=lambda r: (-r.record.won, -r.record.drawn, -r.record.lost))

    def table(self, armies: list[Army], reader: Member | None) -> dict[str, list[PlayerRow]]:
        """For `standings/player_records.html`: the best and the reader, and the rest folded."""
        players = self.players(armies) if self.campaign.names_players else []
        best, rest = players[:FIRST_SHOWN], players[FIRST_SHOWN:]
        return {
            "first_players": best + [row for row in rest if row.player == reader],
            "other_players": [row for row in rest if row.player != reader],
        }
