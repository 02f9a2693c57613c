"""Section 11: how each preset differs from the rules as written."""

from dataclasses import dataclass

from campaign.data.presets import AS_WRITTEN, PRESETS, Preset
from campaign.engine.state.board import Board
from campaign.engine.state.settings import SETTINGS, Settings
from campaign.engine.state.terms import Terms
from campaign.engine.state.uses import Uses
from campaign.standings.profiles import Described, Profile, profile


@dataclass(frozen=True)
class SettingRow:
    name: str
    rule: str
    values: list[str]


def setting_rows(uses: Uses, terms: Terms, *, own: bool) -> list[SettingRow]:
    """A campaign's `own` settings, then each preset's. The rules above show what is switched on."""
    presets = [preset.settings for preset in PRESETS.values()] if uses.lore else []
    columns = [uses.settings] * own + presets
    return [
        SettingRow(
            terms.reword(each.label),
            each.rule,
            [each.shown(getattr(column, name)) for column in columns],
        )
        for name, each in SETTINGS.items()
        if each.applies(uses.settings) and not each.is_switch
        if name != "marked_needed" or "marked" in uses.conditions
        if each.rule != "9.5" or uses.settings.by_points or not own
    ]


def changed_objectives(preset: Preset, board: Board) -> list[str]:
    written = AS_WRITTEN.factions
    return [
        f"{faction.name}, {aim}: "
        + "; ".join(condition.describe(board) for condition in objective.conditions)
        for slug, faction in preset.factions.items()
        for aim, objective in faction.objectives.items()
        if objective != written[slug].objectives[aim]
    ]


def originals(shown: Profile, board: Board, usual_board: Board) -> list[Described]:
    """The author's version of each objective that a preset or a GM has changed."""
    written = AS_WRITTEN.factions.get(shown.faction.slug)
    if written is None:
        return []
    here, usual = (profile(written, each, Settings(), []) for each in (board, usual_board))
    return [
        original
        for unchanged, original in zip(here.objectives, usual.objectives, strict=True)
        if unchanged not in shown.objectives
    ]
