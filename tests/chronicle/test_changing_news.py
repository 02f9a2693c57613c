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
    assert last_entry(war).number > seen
    pages = [gm.get(at(war, name)) for name in ("screen", "map", "chronicle")]
    for page in pages:
        assert page.status_code == 200
        assert ("is Monday" in page.text, "is Friday" in page.text) == (False, shown)
