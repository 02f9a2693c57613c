from functools import partial

import pytest
import resvg_py

from campaign.maps.drawing.pictures import as_png

DRAWING = '<svg width="100" height="1"></svg>'


@pytest.mark.parametrize("letter", "ŁğệΩЖїőș")
def test_a_letter_is_no_box_on_a_machine_with_no_fonts(monkeypatch, letter):
    without_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    drawn, box, blank = (as_png(DRAWING, heading=text) for text in (letter, "\u0378", " "))
    assert len({drawn, box, blank}) == 3
