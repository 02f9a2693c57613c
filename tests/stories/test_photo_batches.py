"""Photos as phones take them, sent several at a time."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from playwright.sync_api import expect

from battles.models import Photo, WriteUp
from tests.browser import assert_accessible, sign_in
from tests.cast import client_of
from tests.stories.test_pictures import near
from tests.stories.test_stories import answer_to, jpeg, tell, url

PHOTOS = Path(__file__).with_name("photos")  # each is gold on its left and navy on its right
GOLD, NAVY = (255, 215, 0), (0, 0, 128)


def sample(name):
    return SimpleUploadedFile(name, (PHOTOS / name).read_bytes())


def batch(count):
    return [jpeg(f"table-{n}.jpg") for n in range(1, count + 1)]


@pytest.mark.parametrize(
    ("name", "size"),
    [("photo.heic", (400, 300)), ("photo.avif", (400, 300)), ("photo-12mp.webp", (1600, 1200))],
)
def test_a_phones_own_format_is_kept_as_a_jpeg(fought, name, size):
    assert tell(fought, fought.ann, photos=[sample(name)]).status_code == 302
    with Image.open(Photo.objects.get().image.path) as kept:
        assert (kept.format, kept.size) == ("JPEG", size)
        assert near(kept.getpixel((10, 10)), GOLD) and near(kept.getpixel((-10, 10)), NAVY)


def test_a_photo_with_odd_exif_is_turned_upright(fought):
    response = tell(fought, fought.ann, photos=[sample("photo-odd-exif.jpg"), jpeg()])
    assert (response.status_code, Photo.objects.count()) == (302, 2)
    with Image.open(Photo.objects.first().image.path) as kept:
        assert kept.size == (300, 400)
        assert near(kept.getpixel((290, 10)), GOLD) and near(kept.getpixel((10, 390)), NAVY)


@pytest.mark.parametrize("name", ["photo.heic", "photo.avif", "photo-12mp.webp"])
def test_a_photo_that_was_cut_short_loses_no_other(fought, name):
    cut = SimpleUploadedFile(name, (PHOTOS / name).read_bytes()[:-60])
    page = answer_to(fought, fought.ann, photos=[cut, jpeg()])
    assert f"{name} was not added" in page and "cut short" in page
    assert Photo.objects.count() == 1


@pytest.mark.parametrize("good", [0, 1])
def test_a_refused_photo_is_not_shown_beside_a_success(fought, good):
    bad = SimpleUploadedFile("notes.txt", b"not a photo")
    page = answer_to(fought, fought.ann, text="Words", photos=[bad, *batch(good)])
    assert "notes.txt was not added" in page
    assert "note success" not in page.partition("<main")[2]


def test_a_batch_with_a_refused_photo_acts_once_when_it_is_sent_twice(fought):
    client = client_of(fought.ann)
    client.get(url(fought, "battle-story", 1))  # for the CSRF cookie
    for _ in range(2):
        photos = [SimpleUploadedFile("notes.txt", b"not a photo"), jpeg()]
        sent = {"photos": photos, "csrfmiddlewaretoken": "the same"}
        client.post(url(fought, "battle-story", 1), sent)
    assert Photo.objects.count() == 1


def test_six_of_seven_photos_fill_the_last_six_places(fought):
    tell(fought, fought.bob, photos=batch(6))
    page = answer_to(fought, fought.ann, text="Words", photos=batch(7))
    assert Photo.objects.filter(member=fought.ann).count() == 6
    assert "table-7.jpg was not added" in page and "table-6.jpg was not added" not in page
    assert WriteUp.objects.get().text == "Words"


def test_a_write_up_that_is_too_long_is_kept_and_its_photos_are_asked_for_again(fought):
    page = tell(fought, fought.ann, text="x" * 10_001, photos=batch(2)).text
    assert "x" * 10_001 in page and "choose your photos again" in page
    assert (WriteUp.objects.count(), Photo.objects.count()) == (0, 0)


@pytest.mark.slow
def test_twelve_photos_of_twenty_megabytes_are_within_the_limits(fought):
    full = jpeg().read().ljust(20 * 2**20, b"\0")
    photos = [SimpleUploadedFile(f"{n}.jpg", full) for n in range(12)]
    assert tell(fought, fought.ann, text="é" * 10_000, photos=photos).status_code == 302
    assert Photo.objects.count() == 12


def test_101_photos_are_refused_with_the_cause(fought):
    assert "too many files" in tell(fought, fought.ann, photos=batch(101)).text


@pytest.mark.parametrize(
    ("sizes", "words", "kept"),
    [
        ([0] * 101, "You chose 101 photos, and there is room for 6", 6),
        ([20 * 2**20 + 1, 0], "0.png is over 20 MB", 1),
    ],
)
def test_a_batch_past_the_limits_is_refused_before_it_is_sent(
    transactional_db, fought, live_server, page, tmp_path, sizes, words, kept
):
    tell(fought, fought.bob, photos=batch(6))
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")
    files = [tmp_path / f"{n}.png" for n in range(len(sizes))]
    for file, size in zip(files, sizes, strict=True):
        file.write_bytes(png.getvalue().ljust(size, b"\0"))
    page.set_viewport_size({"width": 390, "height": 700})
    sign_in(page, live_server, fought.ann.user)
    page.goto(live_server.url + url(fought, "battle-story", 1))
    page.get_by_label("Your write-up").fill("A grim day")
    page.get_by_label("Photos", exact=True).set_input_files(files)
    page.get_by_role("button", name="Save the story").click()
    expect(page.get_by_text(words)).to_be_in_viewport()
    assert_accessible(page)
    assert not WriteUp.objects.exists()

    page.get_by_role("button", name="Leave out").click()
    page.get_by_role("button", name="Save the story").click()
    expect(page.get_by_text("Your story is in the chronicle")).to_be_visible()
    assert WriteUp.objects.get().text == "A grim day"
    assert Photo.objects.filter(member=fought.ann).count() == kept
