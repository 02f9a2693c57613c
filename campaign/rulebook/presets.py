"""Section 11: how each preset differs from the rules as written."""

from dataclasses import dataclass, fields

from campaign.data.presets import AS_WRITTEN, PRESETS, Preset
from campaign.engine.conditions.progress import describe
from campaign.engine.state.board import Board
from campaign.engine.state.settings import Settings
from campaign.standings.profiles import Described, Profile, profile

# What each setting is called, its rule, and what leaving it empty means.
_SETTINGS = {
    "starting_artifacts": ("Artifacts at the start", "1.4", ""),
    "starting_hexes": ("Hexes deployed", "2.3", ""),
    "deploy_one_at_a_time": ("Deploy one at a time", "2.3", ""),
    "first_turn": ("First turn", "2.3", ""),
    "one_battle_at_a_time": ("One battle at a time", "3.1", ""),
    "appraisal_every": ("Turns between appraisals", "3.6", ""),
    "attacked_limit": ("Attacks on a player in a turn", "3.7", "No limit"),
    "away_limit": ("Turns away in a row", "3.7", ""),
    "minor_margin": ("Minor victory from", "5.1", ""),
    "major_margin": ("Major victory from", "5.2", ""),
    "slaughter_margin": ("Total slaughter from", "5.3", ""),
    "defender_claims": ("Defenders claim too", "5.4", ""),
    "appraisals_count": ("Appraisals count as held", "6.1", ""),
    "confirmed_at": ("Confirmed at", "6.2", ""),
    "marked_needed": ("Marked players needed", "8.5", "All"),
    "elimination": ("Elimination", "9.1", ""),
    "earliest_end": ("Can be won from turn", "9.2", ""),
    "last_turn": ("Last turn", "9.2", "No limit"),
}


@dataclass(frozen=True)
class SettingRow:
    name: str
    rule: str
    values: list[str]


def setting_rows(own: Settings | None) -> list[SettingRow]:
    """A campaign's own settings, if given, then each preset's."""
    columns = ([own] if own else []) + [preset.settings for preset in PRESETS.values()]
    rows = []
    for field in fields(Settings):
        name, rule, empty = _SETTINGS[field.name]
        values = [_shown(getattr(settings, field.name), empty) for settings in columns]
        rows.append(SettingRow(name, rule, values))
    return rows


def _shown(value: int | None, empty: str) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return empty if value is None else str(value)


def changed_objectives(preset: Preset, board: Board) -> list[str]:
    written = AS_WRITTEN.factions
    return [
        f"{faction.name}, {aim}: "
        + "; ".join(describe(board, condition) for condition in objective.conditions)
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
