"""A phone curls the apostrophes and quotation marks that a computer's keyboard leaves straight."""

import pytest
from django.urls import reverse

from campaign.engine import Refused
from campaign.lobby import enrolment
from campaign.models import Campaign
from tests.cast import client_of


@pytest.mark.parametrize(
    ("rules", "typed", "found"),
    [
        ("chapter-approved", "Banshees’ pistols", "Banshees&#x27; pistols"),
        ("vengis-9", "2D6”", "2D6&quot;"),
        ("total-realism", "-1 hill", "−1 to hit"),
    ],
)
def test_a_reference_is_searched_however_the_marks_are_typed(db, client, rules, typed, found):
    assert found in client.get(f"/odds/{rules}/reference/", {"q": typed}).text


def test_a_unique_tile_is_found_with_either_apostrophe(club):
    club.campaign.hexes.filter(code="I-E5").update(name="Khorne's Gate")
    address = reverse("admin:campaign_hex_changelist")
    page = client_of(club.gm).get(address, {"campaign": club.campaign.slug, "q": "khorne’s"}).text
    assert "Khorne&#x27;s Gate" in page and "I-E4" not in page


def test_a_campaign_is_deleted_by_its_name_with_either_apostrophe(club):
    Campaign.objects.update(name="Ann's War")
    address = reverse("campaign-delete", args=[club.campaign.slug])
    client_of(club.gm).post(address, {"name": "Ann’s War"})
    assert not Campaign.objects.exists()


def test_two_armies_cannot_differ_only_by_an_apostrophe(club):
    club.campaign.armies.filter(number=1).update(name="Gork's Boyz")
    with pytest.raises(Refused, match="already an army called"):
        enrolment.check_free(club.campaign, "Gork’s Boyz", "")
