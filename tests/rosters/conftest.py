import json

import pytest
from django.core.management import call_command

from tests.cast import shared_club
from tests.reports.table import ORKS, Battle, set_battle
from tests.rosters.barracks import recruit


@pytest.fixture
def club(db):
    return shared_club(rosters=True)


@pytest.fixture
def battle(war):
    """Bob's Tau attack Ann's Orks at I-E5. The GM is not in it."""
    return Battle(war.once(set_battle), war.campaign.last_attack)


@pytest.fixture
def mob(club):
    """Ten of Ann's Orks, for 100 points."""
    return recruit(club, ORKS)


@pytest.fixture
def check_roster(tmp_path, capsys):
    """What `check_roster --json` says of a list, given as text or bytes."""

    def check(content):
        file = tmp_path / "list"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("check_roster", str(file), "--json")
        return json.loads(capsys.readouterr().out)

    return check
