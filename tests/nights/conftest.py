import pytest

from tests.nights.club import come, london, season_club


@pytest.fixture
def season(db, time):
    """Started, with the deployment's order sheets being collected."""
    return season_club(time)


@pytest.fixture
def paired(season, time):
    """Ann and Bob have the first night's only table. It is noon on the day."""
    come(season, "ann", "bob")
    time.runs_until(london(3, 18, 12))
    return season


@pytest.fixture
def mail(settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    return mailoutbox
