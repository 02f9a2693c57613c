from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image

from campaign.web.files.pictures import read


def saved(image, kind="JPEG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def opened(data):
    return Image.open(BytesIO(read(data).jpeg))


def near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_phone_photo_is_shrunk_turned_upright_and_loses_its_location(kind):
    image = Image.new("RGB", (2000, 1000), "blue")
    image.paste("red", (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "A phone"
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise brings the left to the top
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Home Street"
    data = saved(image, kind, exif=exif)
    assert b"Home Street" in data
    kept = opened(data)
    assert kept.size == (800, 1600)
    assert near(kept.getpixel((400, 100)), (255, 0, 0))
    assert not kept.getexif()
    assert b"Home Street" not in read(data).jpeg + read(data).thumbnail


@pytest.mark.parametrize("hiding", [{"comment": b"Home Street"}, {"xmp": b"Home Street"}, None])
def test_a_small_photo_loses_its_comments_and_trailers_too(hiding):
    image = Image.new("RGB", (40, 30))
    data = saved(image, **hiding) if hiding else saved(image) + b"Home Street"
    assert b"Home Street" in data
    assert b"Home Street" not in read(data).jpeg


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (20, 20), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("RGBA", (20, 20), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("I;16", (20, 20), 32896), "PNG", (128, 128, 128)),
        (Image.new("RGB", (20, 20), "blue").convert("P"), "GIF", (0, 0, 255)),
    ],
)
def test_other_kinds_of_colour_come_out_right(image, kind, colour):
    assert near(opened(saved(image, kind)).getpixel((10, 10)), colour)


def test_reading_a_kept_photo_again_changes_nothing():
    once = read(saved(Image.effect_noise((300, 200), 60), "PNG")).jpeg
    assert read(once).jpeg == once


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"\0\0\0\x18ftypheic" + bytes(50), "cut short"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: b"", "not a JPEG"),
        (lambda: saved(Image.effect_noise((300, 200), 60))[:4000], "cut short"),
        (lambda: saved(Image.new("1", (5000, 4000)), "PNG"), "over 13 megapixels"),
        (lambda: bytes(20 * 2**20 + 1), "over 20 MB"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_cause(make, words):
    with pytest.raises(ValidationError, match=words):
        read(make())
