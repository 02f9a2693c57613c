"""The result form, and a reason for a dispute or a ruling."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from battles.models.reports import MAX_COMMENT
from campaign.engine import Game, Refused
from campaign.engine.battle import tallies
from campaign.engine.battle.missions import DAWN_ASSAULT, check_unit, scored_in
from campaign.engine.battle.reports import MAX_SCORE, graded
from campaign.engine.battle.stakes import margins
from campaign.engine.conditions.tallies import MAX_LORD_NAME, SlayHqs, TakeSouls
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.result import Grade, Kills, Result, Slain
from campaign.engine.words import listed
from rulesets import BadInput
from rulesets.chapter_approved import dawn_assault

SIDES = ("attacker", "defender")


def highest_score(mission: str) -> int:
    return dawn_assault.QUARTERS if mission == DAWN_ASSAULT else MAX_SCORE


def count_field(label: str, most: int, least: int = 0) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, widget=widget
    )


def comment_field(label: str, *, required: bool = False) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, required=required, max_length=MAX_COMMENT, widget=widget)


class ReasonForm(forms.Form):
    comment = comment_field("Reason, which everyone sees", required=True)


@dataclass(frozen=True)
class SlainFields:
    species: Species
    souls: int
    counts: list[forms.BoundField]
    open: bool


@dataclass(frozen=True)
class TallyFields:
    army: Army
    slain: list[SlainFields]
    hqs: list[forms.BoundField]
    suggested: bool


class ResultForm(forms.Form):
    """A score or just a grade, and the tallies of each side that keeps any (5, 8.9).

    It starts from `result`. Failing that, `slain` suggests what each player, by number, has slain.
    Once valid, `cleaned_data["result"]` is a graded Result.
    """

    template_name = "reports/result_form.html"

    comment = comment_field("Comment (optional)")

    def __init__(
        self,
        game: Game,
        attack: Attack,
        data: Mapping[str, Any] | None = None,
        *,
        result: Result | None = None,
        slain: Mapping[int, Iterable[Slain]] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        self.game, self.attack = game, attack
        self.suggested = {} if result or self.is_bound else slain or {}
        self.by_quarters = attack.mission == DAWN_ASSAULT
        self.armies = {
            side: game.armies[number] for side, number in zip(SIDES, attack.sides, strict=True)
        }
        self.names = {side: self._name(side) for side in SIDES}
        self.fields["grade"] = forms.ChoiceField(
            label="No score? Pick the result", required=False, choices=self._grades()
        )
        for side, army in self.armies.items():
            self.fields[side] = count_field(self.names[side], highest_score(attack.mission))
            if attack.keeps_tallies(army.number):
                self._add_tallies(side, army)
            if result:
                self._start_from(side, getattr(result, f"{side}_kills"))
            else:
                self._start_from(side, Kills(tuple((slain or {}).get(army.number, ()))))
        if result and result.score:
            each = dawn_assault.POINTS_A_QUARTER if self.by_quarters else 1
            self.initial.update(attacker=result.score[0] // each, defender=result.score[1] // each)
        elif result:
            self.initial["grade"] = result.grade.value

    def _name(self, side: str) -> str:
        """The army's name, or the players' where team-mates play each other."""
        people = map(self.game.people.get, getattr(self.attack, f"{side}s"))
        players = listed(person.name for person in people if person)
        return players if self.attack.between_team_mates and players else self.armies[side].name

    def _grades(self) -> Iterator[tuple[str, str]]:
        yield "", "Work it out from the score"
        for grade in Grade:
            winner = self.names["attacker" if grade.level > 0 else "defender"]
            by = margins(self.game.settings, grade.level) if grade.level else ""
            yield grade.value, f"{winner}: {grade.label} (by {by})" if by else "A draw"

    def _add_tallies(self, side: str, army: Army) -> None:
        if army.faction.counts(TakeSouls):
            for species in tallies.SOULS:
                for role in Role:
                    field = count_field(self.game.terms.role(role).heading, tallies.MAX_SLAIN)
                    self.fields[f"{side}_{species}_{role}"] = field
        if army.faction.counts(SlayHqs):
            self.fields[f"{side}_hqs"] = count_field(
                self.game.terms.reword("Primary HQs slain"), tallies.MAX_HQS
            )
            so_far = ", ".join(f"{lord} has {n}" for lord, n in army.hqs_slain.items())
            self.fields[f"{side}_lord"] = forms.CharField(
                label="The lord’s name",
                required=False,
                max_length=MAX_LORD_NAME,
                help_text=f"So far {so_far}." if so_far else "",
            )

    def _start_from(self, side: str, kills: Kills) -> None:
        for row in kills.slain:
            name = f"{side}_{row.species}_{row.role}"
            self.initial[name] = self.initial.get(name, 0) + row.count
        lords = self.armies[side].hqs_slain
        self.initial[f"{side}_lord"] = kills.lord or max(lords, key=lords.__getitem__, default="")
        self.initial[f"{side}_hqs"] = kills.hqs or None

    def tally_fields(self) -> list[TallyFields]:
        groups = []
        for side, army in self.armies.items():
            if not self.attack.keeps_tallies(army.number):
                continue
            hqs = [self[name] for name in (f"{side}_hqs", f"{side}_lord") if name in self.fields]
            slain = self._slain_fields(side) if army.faction.counts(TakeSouls) else []
            if hqs or slain:
                suggested = bool(self.suggested.get(army.number))
                groups.append(TallyFields(army, slain, hqs, suggested))
        return groups

    def _slain_fields(self, side: str) -> list[SlainFields]:
        """One side's fields for models slain, with the enemy's own species first."""
        enemy = self.game.armies[self.attack.opponent(self.armies[side].number)].faction.species
        groups = []
        for species in sorted(tallies.SOULS, key=lambda species: species is not enemy):
            counts = [self[f"{side}_{species}_{role}"] for role in Role]
            shown = species is enemy or any(field.value() for field in counts)
            groups.append(SlainFields(species, tallies.SOULS[species], counts, shown))
        return groups

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.cleaned_data["result"] = self._result()
            except Refused as refusal:
                raise forms.ValidationError(refusal.message) from refusal
            except BadInput as error:
                raise forms.ValidationError(error.cause) from error
        return self.cleaned_data

    def _result(self) -> Result:
        score, grade = self._score(), self.cleaned_data["grade"]
        if score is None and not grade:
            what = "quarters held" if self.by_quarters else "victory points"
            raise forms.ValidationError(f"Give both sides' {what}, or pick a grade.")
        kills = [self._kills(side) for side in SIDES]
        result = graded(self.game, Result(Grade(grade or Grade.DRAW), score, False, *kills))
        # A score typed over the grade that the form began with replaces it.
        if grade and grade != result.grade and "grade" in self.changed_data:
            raise forms.ValidationError(
                {"grade": "The score gives another grade. Clear the score or the grade."}
            )
        return result

    def _score(self) -> tuple[int, int] | None:
        attacker, defender = (self.cleaned_data[side] for side in SIDES)
        if attacker is None and defender is None:
            return None
        if attacker is None or defender is None:
            missing = "attacker" if attacker is None else "defender"
            raise forms.ValidationError({missing: "Give this side's score too, even if it is 0."})
        # The mission may have changed since the form was drawn.
        check_unit(self.attack, scored_in(self.data.get("mission", self.attack.mission)))
        if self.by_quarters:
            return dawn_assault.victory_points(attacker, defender)
        return attacker, defender

    def _kills(self, side: str) -> Kills:
        given = self.cleaned_data
        slain = tuple(
            Slain(species, role, count)
            for species in tallies.SOULS
            for role in Role
            if (count := given.get(f"{side}_{species}_{role}"))
        )
        hqs, lord = given.get(f"{side}_hqs") or 0, given.get(f"{side}_lord", "")
        if hqs and not lord:
            raise forms.ValidationError({f"{side}_lord": "Name the lord who slew them."})
        return Kills(slain, lord if hqs else "", hqs)
