"""A form for each correction that a GM can make to the state of play."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest

from campaign.engine import Game, Refused, corrections
from campaign.engine.commands import Command
from campaign.engine.conditions.kinds import TALLIES
from campaign.engine.conditions.marked import has_targets
from campaign.engine.conditions.tallies import MAX_LORD_NAME, SlayHqs
from campaign.engine.corrections import ObjectiveState
from campaign.engine.state.army import Army
from campaign.engine.state.factions import Aim
from campaign.engine.steps.deployment import joiners
from campaign.engine.steps.ending import CallLastTurn, Stop
from campaign.engine.words import listed
from campaign.maps.drawing.svg import draw
from campaign.models import Campaign

from .rulings import ReasonForm

_CARDS = forms.RadioSelect(attrs={"class": "choices"})
_REDRAWS_THE_FORM = {
    "hx-get": "?",
    "hx-include": "[name=reason]",
    "hx-select": "main form",
    "hx-target": "closest form",
    "hx-swap": "outerHTML",
}


class Correction(ReasonForm):
    title: ClassVar[str]
    hint: ClassVar[str]  # beside its link in GM tools
    lead: ClassVar[str]
    rule = ""
    icon: ClassVar[str]
    button = "Make the correction"
    is_drastic = False
    nothing = ""  # why there is nothing to correct, when that is so

    def __init__(self, request: HttpRequest, game: Game) -> None:
        super().__init__(request, initial=request.GET.dict())
        self.game = game
        fields: dict[str, Any] = self.fields
        for name, choices in self.choices().items():
            fields[name].choices = choices

    @classmethod
    def why_not(cls, campaign: Campaign) -> str:
        """Why this correction cannot be made now, or an empty string if it can."""
        return "" if campaign.started else "The campaign has not started."

    def choices(self) -> dict[str, list[Any]]:
        return {}

    def command(self, data: dict[str, Any]) -> Command:
        raise NotImplementedError

    def page(self, campaign: Campaign) -> dict[str, Any]:
        """Extra context for the page that shows the form."""
        return {
            "title": self.title,
            "lead": self.lead,
            "see_rule": self.rule,
            "button": self.button,
            "is_drastic": self.is_drastic,
            "nothing": self.why_not(campaign) or self.nothing,
        }


class HexCorrection(Correction):
    title, icon = "Correct a hex", "hexagon"
    hint = "Give a hex to the right army."
    lead = (
        "Pick the hex, and change only what is wrong. If you give it a new owner, any unfinished "
        "battle for that hex is cancelled."
    )

    hex = forms.CharField(
        max_length=16, help_text="Pick it on the map, or type its row and column."
    )
    owner = forms.ChoiceField(required=False)
    held = forms.IntegerField(
        label="Defences",
        required=False,
        min_value=0,
        max_value=corrections.MAX_HELD,
        help_text="The attacks that the owner has beaten off here. Leave this empty to keep the "
        "count. A new owner starts at 0.",
    )
    artifact = forms.ChoiceField(
        required=False,
        choices=[("", "Leave as it is"), ("place", "Place one here"), ("remove", "Remove it")],
        help_text="An army that you give this hex to does not pick up an artifact that lies on it.",
    )

    def __init__(self, request: HttpRequest, game: Game) -> None:
        super().__init__(request, game)
        if not game.settings.use_confirmed_control:
            del self.fields["held"]
        if not game.settings.use_artifacts:
            del self.fields["artifact"]

    def choices(self) -> dict[str, list[Any]]:
        armies = [(each.number, each.name) for each in self.game.order + joiners(self.game)]
        return {"owner": [("", "Leave as it is"), (0, "Unoccupied"), *armies]}

    def command(self, data: dict[str, Any]) -> Command:
        ids = {id.casefold(): id for id in self.game.board.hexes}
        hex = self.game.hex(ids.get(data["hex"].casefold(), data["hex"]))
        owner = (int(data["owner"]) or None) if data["owner"] else hex.owner
        held = data["held"] if data.get("held") is not None else hex.held * (owner == hex.owner)
        artifact = data["artifact"] == "place" if data.get("artifact") else None
        if (owner, held) == (hex.owner, hex.held) and artifact in (None, hex.artifact):
            raise Refused("no-change", f"{hex.id} is like that already.")
        return corrections.CorrectHex(hex.id, owner, held, artifact)

    def page(self, campaign: Campaign) -> dict[str, Any]:
        board, armies = self.game.board, list(campaign.armies.all())
        return super().page(campaign) | {
            "drawing": draw(board, armies, confirmed_at=campaign.settings.confirmed_at),
            "armies": armies,
            "held": {
                id: hex.held
                for id, hex in board.hexes.items()
                if hex.owner and "held" in self.fields
            },
        }


class TallyCorrection(Correction):
    title, icon = "Correct a tally", "skull"
    hint = "Change a total that an objective counts."
    lead = (
        "A tally is a running total that an objective counts. If the new total meets the "
        "objective, it is completed. If the total no longer meets it, the objective opens again."
    )
    rule = "8.9"

    tally = forms.ChoiceField(widget=forms.RadioSelect)
    total = forms.IntegerField(
        label="The right total", min_value=0, max_value=corrections.MAX_TALLY
    )
    lord = forms.CharField(
        required=False,
        max_length=MAX_LORD_NAME,
        help_text="If you are correcting the leaders slain, name the lord who slew them.",
    )

    def choices(self) -> dict[str, list[Any]]:
        reword = self.game.terms.reword
        tallies = [
            (
                f"{army.number} {kind}",
                f"{army.name}: {reword(tally.name)} (now {tally.total_in_words(army)})",
            )
            for army in self.game.armies.values()
            for kind, tally in TALLIES.items()
            if army.faction.counts(tally)
        ]
        if not any(army.faction.counts(SlayHqs) for army in self.game.armies.values()):
            del self.fields["lord"]
        if not tallies:
            self.nothing = "No army has an objective that keeps a tally."
        return {"tally": tallies}

    def command(self, data: dict[str, Any]) -> Command:
        army, kind = data["tally"].split()
        return corrections.CorrectTally(int(army), kind, data["total"], data.get("lord", ""))


def _state(army: Army, aim: Aim) -> str:
    if aim in army.completed + army.failed:
        return "complete" if aim in army.completed else "failed"
    return "open"


class ObjectiveCorrection(Correction):
    title, icon = "Correct an objective", "target"
    hint = "Mark it as open, complete or failed."
    lead = (
        "Pick an army’s objective, and say how it should stand. If you reopen an objective that "
        "the army still meets, it is completed again the next time that objectives are scored."
    )
    rule = "7.5"

    objective = forms.ChoiceField(widget=forms.Select(attrs=_REDRAWS_THE_FORM))
    state = forms.ChoiceField(
        label="The objective should be",
        widget=_CARDS,
        choices=[(state.value, state.value.capitalize()) for state in ObjectiveState],
    )
    stages = forms.TypedMultipleChoiceField(
        label="Stages that are complete",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The ticks matter only while the whole objective is not yet complete.",
    )

    @classmethod
    def why_not(cls, campaign: Campaign) -> str:
        none = "" if campaign.has_objectives else "No faction has an objective."
        return none or super().why_not(campaign)

    def choices(self) -> dict[str, list[Any]]:
        every = {
            f"{army.number} {aim}": (army, aim)
            for army in self.game.armies.values()
            for aim in army.faction.objectives
        }
        objectives = [
            (key, f"{army.name}: {aim} ({_state(army, aim)})") for key, (army, aim) in every.items()
        ]
        picked = every.get(self["objective"].value())
        stages = self._show(*picked) if picked else []
        if not stages:
            self.fields["stages"].widget = forms.MultipleHiddenInput()
            self.fields["stages"].disabled = True
        return {"objective": [("", "Pick one"), *objectives], "stages": stages}

    def _show(self, army: Army, aim: Aim) -> list[tuple[int, str]]:
        """Fills in the form from the objective's state. Returns its stages, if it has several."""
        objective = army.faction.objectives[aim]
        joint = ". Or: " if objective.any_condition else ". "
        words = {
            stage: joint.join(each.describe(self.game.board) for each in conditions) + "."
            for stage, conditions in objective.stages.items()
        }
        self.fields["state"].initial = _state(army, aim)
        if len(words) > 1:
            self.fields["stages"].initial = army.stages.get(aim, [])
            return [(stage, f"Stage {stage}: {text}") for stage, text in words.items()]
        self["objective"].help_text = "".join(words.values())
        return []

    def command(self, data: dict[str, Any]) -> Command:
        army, aim = data["objective"].split()
        state = ObjectiveState(data["state"])
        return corrections.CorrectObjective(int(army), Aim(aim), state, data["stages"])


class MarkedCorrection(Correction):
    title, icon = "Correct the targets", "crosshair"
    hint = "Change whom an army must bring down."
    rule = "8.5"
    lead = (
        "The armies that you tick replace the targets that were drawn at the start. They count "
        "from the next time that objectives are scored. A completed objective stays complete."
    )

    army = forms.TypedChoiceField(label="The army whose targets are wrong", coerce=int)
    marked = forms.TypedMultipleChoiceField(
        label="Its targets should be", coerce=int, widget=forms.CheckboxSelectMultiple
    )

    def choices(self) -> dict[str, list[Any]]:
        names = {number: army.name for number, army in self.game.armies.items()}
        marking = [
            (each.number, f"{each.name} (now {listed(names[n] for n in each.marked) or 'none'})")
            for each in self.game.order
            if has_targets(each)
        ]
        if not marking:
            self.nothing = "No army has an objective with targets."
        return {"army": marking, "marked": list(names.items())}

    def command(self, data: dict[str, Any]) -> Command:
        return corrections.CorrectMarked(data["army"], data["marked"])


class ArtifactCorrection(Correction):
    title, icon = "Award or take an artifact", "gem"
    hint = "Change which artifacts an army holds."
    lead = (
        "Give an army an artifact, or take one away. To place or remove an artifact that lies on "
        "the map, use “Correct a hex” instead."
    )

    action = forms.ChoiceField(
        widget=_CARDS, initial="award", choices=[("award", "Award it"), ("take", "Take it away")]
    )
    army = forms.TypedChoiceField(coerce=int)
    artifact = forms.TypedChoiceField(coerce=int)

    @classmethod
    def why_not(cls, campaign: Campaign) -> str:
        off = "" if campaign.settings.use_artifacts else "This is switched off in the settings."
        return off or super().why_not(campaign)

    def choices(self) -> dict[str, list[Any]]:
        names = {number: artifact.name for number, artifact in self.game.artifacts.items()}
        if not names:
            self.nothing = "This campaign has no artifacts. Add some in the admin panel."
        armies = [
            (
                each.number,
                f"{each.name} (holds {listed(names[n] for n in each.artifacts) or 'none'})",
            )
            for each in self.game.order
        ]
        return {"army": [("", "Pick one"), *armies], "artifact": list(names.items())}

    def command(self, data: dict[str, Any]) -> Command:
        award = data["action"] == "award"
        return corrections.CorrectArtifact(data["army"], data["artifact"], award)


class Ending(Correction):
    rule = "9.2"

    @classmethod
    def why_not(cls, campaign: Campaign) -> str:
        return "The campaign has ended." if campaign.ended else super().why_not(campaign)


class LastTurn(Ending):
    title, icon, button = "Call the last turn", "flag", "Make this turn the last"
    hint = "Players finish this turn, and a last appraisal decides who wins."
    lead = (
        "Players finish this turn, a last appraisal follows, and then the campaign ends. Its map "
        "and chronicle stay for everyone to read. A rewind takes this back."
    )

    @classmethod
    def why_not(cls, campaign: Campaign) -> str:
        last = campaign.final_turn or campaign.is_last_turn
        return super().why_not(campaign) or ("This is already the last turn." if last else "")

    def command(self, data: dict[str, Any]) -> Command:
        return CallLastTurn()


class Stopping(Ending):
    title, icon, button = "Stop the campaign", "pause", "Stop the campaign now"
    hint = "Play ends at once, and the armies are ranked as they stand."
    is_drastic = True
    lead = (
        "The campaign ends at once, and the armies are ranked as they stand. Unfinished battles "
        "are cancelled. There is no last appraisal, so an objective that is met but not yet scored "
        "does not count. The map and chronicle stay, and a rewind takes this back."
    )

    def command(self, data: dict[str, Any]) -> Command:
        return Stop()


CORRECTIONS: dict[str, type[Correction]] = {
    "hex": HexCorrection,
    "tally": TallyCorrection,
    "objective": ObjectiveCorrection,
    "marked": MarkedCorrection,
    "artifact": ArtifactCorrection,
    "last-turn": LastTurn,
    "stop": Stopping,
}
