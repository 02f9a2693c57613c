"""The part of a form that says who plays whom, and for which hex (rules 12.2, 12.4 and 12.8)."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.engine import Game, Refused
from campaign.engine.nights import games, record
from campaign.engine.nights.as_played import as_played
from campaign.engine.nights.retargeting import may_change
from campaign.engine.nights.targets import targets, who_attacks
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.words import listed, plural
from campaign.web.access import Viewer

from .players import Player, between, names, numbers, players


class SidesForm(forms.Form):
    """Each answer decides what the next field offers, so the form is drawn again as it is filled.

    It is never bound. An answer that no longer fits gives way to the likeliest, and `agreed` tells
    whether that happened to a form that was sent. "We" are the player's side.
    """

    def __init__(self, viewer: Viewer, game: Game, given: QueryDict, *, played: bool) -> None:
        super().__init__()
        self.viewer, self.game, self.given, self.played = viewer, game, given, played
        self.everyone = players(game)
        self.ours: list[Player] = []
        self.theirs: list[Player] = []
        self.we_attack = True
        self.arranged: Attack | None = None  # the unplayed battle that these two already have
        self.battle: Attack | None = None  # what sending the form would give
        self.refusal: Refused | None = None
        if (player := self._player()) and (opponent := self._opponent(player)):
            self.pair = f"{player.key} {opponent.key}"
            if given.get("pair", self.pair) != self.pair:
                self.given = QueryDict()  # The other answers were about other people.
            try:
                self._fill_in(player, opponent)
            except Refused as refusal:
                self.refusal = refusal

    @property
    def shown(self) -> str:
        """What the form says that the game is. It is posted back."""
        if (battle := self.battle) is None:
            return ""
        # A game that was typed with no connection must not slip into a later turn unseen.
        arranged = self.arranged.number if self.arranged else f"turn-{self.game.turn}"
        return f"{self.pair} {arranged} {battle.kind} {self.we_attack} {battle.defender}"

    def agreed(self, sent: QueryDict) -> bool:
        """Whether the game is still the one that the sender was shown."""
        same_hex = "hex" not in self.fields or sent.get("hex") == self.initial["hex"]
        return bool(self.shown) and sent.get("shown") == self.shown and same_hex

    @property
    def our_names(self) -> str:
        return names(self.ours)

    @property
    def their_names(self) -> str:
        return names(self.theirs)

    @property
    def extras(self) -> list[forms.BoundField]:
        return [self[name] for name in ("ours", "theirs", "absent") if name in self.fields]

    @property
    def has_extras(self) -> bool:
        return any(field.value() for field in self.extras)

    @property
    def why_friendly(self) -> str:
        if self.battle is None or self.battle.kind is not AttackKind.FRIENDLY:
            return ""
        if self.battle.between_team_mates:
            return "It is between team-mates."
        out = record.out_of_map_games(self.game)
        spent = [player.name for player in self.ours + self.theirs if player.person in out]
        if not spent:
            return "It was arranged as one."
        limit = plural(self.game.settings.map_games, "game")
        have = "has" if len(spent) == 1 else "have"
        return f"{listed(spent)} already {have} {limit} for the map in this turn."

    def _player(self) -> Player | None:
        member = self.viewer.actor
        own = next((each for each in self.everyone if each.person == member.number), None)
        if not member.is_gm:
            return own
        return self._pick_player("player", "Player", self.everyone, own)

    def _opponent(self, player: Player) -> Player | None:
        others = [each for each in self.everyone if each != player]
        battles = sorted(self._unplayed(), key=lambda battle: not battle.table)
        due = (other for battle in battles for other in others if between(battle, player, other))
        return self._pick_player("opponent", "Opponent", others, next(due, None))

    def _unplayed(self) -> list[Attack]:
        battles = self.game.attacks.values() if self.played else ()
        return [battle for battle in battles if battle.stage is Stage.DECLARED]

    def _fill_in(self, player: Player, opponent: Player) -> None:
        unplayed = [each for each in self._unplayed() if between(each, player, opponent)]
        self.arranged = min(unplayed, key=lambda battle: not battle.table, default=None)
        self.ours = self._side("ours", player, taken=[opponent])
        self.theirs = self._side("theirs", opponent, taken=self.ours)
        self.we_attack = self._we_attack(player, opponent)
        attacking, defending = (self.ours, self.theirs)[:: 1 if self.we_attack else -1]
        attacker, attackers, defenders = attacking[0].army, numbers(attacking), numbers(defending)
        game, arranged = self.game, self.arranged
        if arranged:
            hex = self._hex(attacker, arranged.opponent(attacker)) if self._may_change() else ""
            self.battle = as_played(game, arranged, attacker, attackers, defenders, hex)
            return
        defender = self._defender(attacker, defending)
        self.battle = games.draft(game, attacker, attackers, defender, defenders)
        if self.battle.for_hex:
            hex = self._hex(attacker, defender)
            self.battle = games.draft(game, attacker, attackers, defender, defenders, hex)
        elif attacker == defender:
            self.fields.pop("attack", None)

    def _may_change(self) -> bool:
        return self.arranged is None or may_change(self.game, self.arranged)

    def _side(self, name: str, first: Player, taken: list[Player]) -> list[Player]:
        mates = [p for p in self.everyone if p.army == first.army and p not in (first, *taken)]
        keys = self.given.getlist(name)
        if (battle := self.arranged) and "pair" not in self.given:
            named = battle.attackers if first.attacks_in(battle) else battle.defenders
            keys = [str(number) for number in named]
        if mates:
            self.fields[name] = forms.MultipleChoiceField(
                label=f"Beside {first.name}",
                choices=[(mate.key, mate.name) for mate in mates],
                widget=forms.CheckboxSelectMultiple({"class": "choices"}),
                initial=[mate.key for mate in mates if mate.key in keys],
                required=False,
            )
        return [first, *(mate for mate in mates if mate.key in keys)]

    def _we_attack(self, player: Player, opponent: Player) -> bool:
        if not self.played:
            return True
        if battle := self.arranged:
            likely = player.attacks_in(battle)
            if battle.stand_in or not self._may_change():
                return likely
        else:
            likely = who_attacks(self.game, player.army, opponent.army) == player.army
        choices = [("ours", self.our_names), ("theirs", self.their_names)]
        widget = forms.RadioSelect({"class": "choices"})
        default = "ours" if likely else "theirs"
        return self._pick("attack", "Who attacked", choices, default, widget) == "ours"

    def _defender(self, attacker: int, defending: list[Player]) -> int:
        own = defending[0].army
        absent = [
            (str(army.number), f"{army.name}, as a stand-in")
            for army in self.game.order
            if army.number not in (attacker, own) and record.is_absent(self.game, army)
        ]
        if not absent or own == attacker:
            return own
        choices = [("", "Their own army"), *absent]
        label = f"{names(defending)} {'defended' if self.played else 'would defend'} for"
        return int(self._pick("absent", label, choices, "") or own)

    def _hex(self, attacker: int, defender: int) -> str:
        game, arranged = self.game, self.arranged
        open_to_attack = targets(game, attacker, defender, arranged)
        hexes = open_to_attack.hexes
        likely = open_to_attack.suggested(game) if hexes else None
        if arranged and arranged.attacker == attacker and arranged.for_hex:
            likely = game.hex(arranged.hex)
        if likely is None:
            return ""
        choices = [
            (hex.id, f"{hex.id}: {hex.name or hex.tile.name}, {game.board.worlds[hex.world].name}")
            for hex in (likely, *(hex for hex in hexes if hex is not likely))
        ]
        return self._pick("hex", "Hex", choices, likely.id)

    def _pick_player(
        self, name: str, label: str, among: list[Player], likely: Player | None
    ) -> Player | None:
        choices = [("", "Choose a player"), *((each.key, self._label(each)) for each in among)]
        key = self._pick(name, label, choices, likely.key if likely else "")
        return next((each for each in among if each.key == key), None)

    def _label(self, player: Player) -> str:
        army = self.game.armies[player.army].name
        return f"{player.name} ({army})" if player.person else army

    def _pick(
        self,
        name: str,
        label: str,
        choices: Iterable[tuple[str, str]],
        likely: str,
        widget: Any = None,
    ) -> str:
        """Add a field, and give its answer."""
        offered = dict(choices)
        self.fields[name] = forms.ChoiceField(
            label=label, choices=offered, widget=widget, required=False
        )
        answer = self.given.get(name, likely)
        self.initial[name] = answer = answer if answer in offered else likely
        return answer
