"""Battles played, won, drawn and lost, for armies and for people."""

from collections import defaultdict
from dataclasses import dataclass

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

    def add(self, level: int) -> None:
        self.won += level > 0
        self.drawn += level == 0
        self.lost += level < 0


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
        self.of_people: dict[int, Record] = defaultdict(Record)
        battles = campaign.attacks.filter(stage__in=STANDING, undone=False).values_list(
            "kind", "result", "attacker", "defender", "attackers", "defenders"
        )
        for kind, result, attacker, defender, attackers, defenders in battles:
            assert result
            level = Grade(result["grade"]).level
            sides = (attacker, defender, attackers, level), (defender, attacker, defenders, -level)
            for army, opponent, people, theirs in sides:
                if kind != AttackKind.FRIENDLY:
                    self.of_armies[army].add(theirs)
                    self.against[army, opponent].add(theirs)
                for person in [] if result.get("forfeit") else people:
                    self.of_people[person].add(theirs)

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
