"""The pace of section 13: by turns, with order sheets for deployment and each appraisal."""

from dataclasses import replace

from campaign.engine.sheets.step import SheetsStep

from .by_turns import BY_TURNS

BY_SHEETS = replace(
    BY_TURNS,
    opening=[SheetsStep(), *BY_TURNS.opening],
    appraisal=[SheetsStep(), *BY_TURNS.appraisal],
)
