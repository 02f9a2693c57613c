"""Saying who plays a side of a battle (rules 12.8 and 14.3)."""

from typing import cast

from django import forms
from django.http import QueryDict

from campaign import models
from campaign.engine import Game
from campaign.engine.battle.lifecycle import sole_player
from campaign.engine.battle.players import NamePlayers
from campaign.engine.nights import record
from campaign.engine.state.attack import Attack
from campaign.engine.state.nights import MAX_A_SIDE
from campaign.models.people import side
from campaign.web.access import Viewer


class PlayersForm(forms.Form):
    people = forms.TypedMultipleChoiceField(
        label=f"Tick up to {MAX_A_SIDE} players",
        help_text="Partners share the side’s points. The game counts for each player’s record.",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one player.",
            "invalid_choice": "One of those players cannot be named for this side now.",
        },
    )

    def __init__(
        self,
        viewer: Viewer,
        game: Game,
        attack: Attack,
        army: models.Army,
        data: QueryDict | None = None,
    ) -> None:
        self.army, self.named = army, side(attack, army.number)
        if not self.named and not viewer.campaign.names_players:
            self.named = sole_player(game, army.number)  # Release 1's battles name nobody.
        super().__init__(data, prefix=f"players-{army.number}", initial={"people": self.named})
        self.choices = _choices(viewer, game, attack, army.number)
        cast(forms.MultipleChoiceField, self.fields["people"]).choices = self.choices

    @property
    def offers_a_change(self) -> bool:
        return bool(self.choices) and [number for number, _ in self.choices] != self.named


def _choices(viewer: Viewer, game: Game, attack: Attack, army: int) -> list[tuple[int, str]]:
    """Those whom the viewer may name: the team, only themselves, or for a GM stand-ins too."""
    if attack.between_team_mates or viewer.member is None:
        return []
    people = list(dict.fromkeys([*game.team(army), *side(attack, army)]))
    absent = attack.stand_in or (game.by_nights_now and record.is_absent(game, game.armies[army]))
    if viewer.is_gm and army == attack.defender and absent:
        people += [n for n, each in game.people.items() if each.army not in attack.sides]
    if not viewer.may(NamePlayers(army, attack.number, people)):
        alone = [viewer.member.number]
        people = alone if viewer.may(NamePlayers(army, attack.number, alone)) else []
    return [
        (person.number, person.name + ("" if person.army == army else " (stands in)"))
        for person in map(game.people.get, dict.fromkeys(people))
        if person
    ]
