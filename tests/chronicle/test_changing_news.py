"""Edited and removed news, on every page that shows it."""

import pytest

from tests.cast import client_of
from tests.desk.forms import at, last_entry


@pytest.mark.parametrize(("route", "shown"), [("news-edit", True), ("news-remove", False)])
def test_no_page_keeps_an_old_headline_and_open_pages_are_told(war, route, shown):
    gm = client_of(war.gm)
    gm.post(at(war, "news"), {"title": "Club night is Monday"})
    seen = last_entry(war).number
    gm.post(at(war, route, seen), {"title": "Club night is Friday"})
    assert "HX-Trigger" in gm.get(f"{at(war, 'map')}poll/", {"seen": seen}).headers
    pages = [gm.get(at(war, "screen"), {"seen": seen})]
    pages += [gm.get(at(war, name)) for name in ("map", "chronicle")]
    for page in pages:
        assert page.status_code == 200
        assert ("is Monday" in page.text, "is Friday" in page.text) == (False, shown)
