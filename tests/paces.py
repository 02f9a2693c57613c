"""A pace that only tests use, in which all the armies owe each step at once."""

from dataclasses import replace

import pytest

from campaign.engine import paces
from campaign.engine.paces.pace import Pace


@pytest.fixture
def all_at_once(monkeypatch):
    lists = paces.BY_TURNS.opening, paces.BY_TURNS.turn, paces.BY_TURNS.appraisal
    pace = Pace(*([replace(step, together=True) for step in steps] for steps in lists))
    monkeypatch.setattr(paces, "of", lambda game: pace)
