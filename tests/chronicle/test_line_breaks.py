"""A browser shows a line break as one character, and sends it as two."""

import re

import pytest
from django.urls import reverse

from battles.models import WriteUp
from campaign.models import News
from tests.cast import client_of


@pytest.mark.parametrize(
    ("route", "args", "model"), [("battle-story", [1], WriteUp), ("news", [], News)]
)
def test_a_line_break_counts_once_against_a_limit(fought, route, args, model):
    typed = "Waaagh!!!\n" * 999 + "The end..."
    assert len(typed) == 10_000
    address = reverse(route, args=[fought.campaign.slug, *args])
    sent = {"title": "Tales", "text": typed.replace("\n", "\r\n")}
    assert client_of(fought.gm).post(address, sent).status_code == 302
    assert model.objects.get().text == typed

    sent["text"] += "."
    assert "(it has 10001)" in client_of(fought.gm).post(address, sent).text


def test_the_browser_is_not_told_to_cut_pasted_text_short(fought):
    page = client_of(fought.ann).get(reverse("battle-story", args=[fought.campaign.slug, 1])).text
    (box,) = re.findall("<textarea[^>]*>", page)
    assert 'rows="10"' in box and "maxlength" not in box
