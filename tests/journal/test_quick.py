import pytest
from django.forms import model_to_dict

from campaign import quick
from campaign.engine import DecisionKind
from campaign.models import Army, Attack, Entry, Member, Waiting
from tests.cast import make_club


def test_plain_sql_reads_the_same_rows_and_values_as_the_orm(war):
    make_club(prefix="other ")
    war.play_until(DecisionKind.CONFIRM)
    for model in Attack, Entry, Member, Army, Waiting:
        expected = [model_to_dict(row) for row in model.objects.filter(campaign=war.campaign)]
        found = [model_to_dict(row) for row in quick.rows_of(war.campaign, model)]
        assert expected and repr(found) == repr(expected)


@pytest.mark.parametrize("name", ["ann' OR '1'='1", "%", "ann%s"])
def test_a_value_is_never_read_as_sql(club, name):
    assert quick.rows_of(club.campaign, Member, "name = %s", "ann") == [club.ann]
    assert quick.rows_of(club.campaign, Member, "name = %s", name) == []
