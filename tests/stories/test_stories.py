import re
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from battles.models import Photo, WriteUp
from campaign import journal
from campaign.templatetags.prose import markdown
from tests.cast import client_of, make_club


def jpeg(name="table.jpg"):
    out = BytesIO()
    Image.new("RGB", (64, 48), "green").save(out, "JPEG")
    return SimpleUploadedFile(name, out.getvalue())


def url(club, route, *args):
    return reverse(route, args=[club.campaign.slug, *args])


def tell(club, who, **data):
    return client_of(who).post(url(club, "battle-story", 1), data)


def answer_to(club, who, **data):
    """The page that the teller ends on."""
    return client_of(who).post(url(club, "battle-story", 1), data, follow=True).text


def test_markdown_keeps_html_images_and_scripts_as_text():
    html = markdown(
        "# Big\n**Waaagh** <script>x</script> ![a](https://example.com/a.png) [b](javascript:x)"
    )
    assert "<strong>Waaagh</strong>" in html
    assert not any(bad in html for bad in ("<script", "<img", 'href="javascript', "<h1"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("<b> https://club.test/a", "https://club.test/a"),
        ("![<b>table](https://club.test/a)", "&lt;b&gt;table"),
        ("[https://other.test](https://club.test/a)", "https://other.test"),
        ("[![<b>table](https://other.test)](https://club.test/a)", "&lt;b&gt;table"),
    ],
)
def test_a_pasted_address_or_an_image_is_one_link(typed, words):
    html = markdown(typed)
    assert re.findall(r'<a href="(.*?)".*?>(.*?)</a>', html) == [("https://club.test/a", words)]
    assert "<b>" not in html and "!" not in html


def test_a_story_shows_on_its_battle_and_once_in_the_chronicle(fought):
    assert tell(fought, fought.ann, text="A *grim* day", photos=[jpeg()]).status_code == 302
    for address in url(fought, "battle", 1), url(fought, "chronicle"):
        text = client_of(fought.bob).get(address).text
        assert text.count("<em>grim</em>") == 1
        assert Photo.objects.get().token in text


def test_writing_again_changes_ones_own_write_up(fought):
    tell(fought, fought.ann, text="First")
    tell(fought, fought.bob, text="Mine")
    tell(fought, fought.ann, text="Second")
    assert [w.text for w in WriteUp.objects.all()] == ["Second", "Mine"]


def test_a_caption_without_photos_is_not_dropped_in_silence(fought):
    response = tell(fought, fought.ann, text="Kept words", caption="The last stand")
    assert response.status_code == 422 and 'value="The last stand"' in response.text
    assert "Choose the photos" in response.text and WriteUp.objects.get().text == "Kept words"


def test_a_bad_photo_is_named_and_loses_nothing_else(fought):
    bad = SimpleUploadedFile("notes.txt", b"not a photo")
    page = answer_to(fought, fought.ann, text="Kept words", photos=[bad, jpeg()])
    assert "notes.txt was not added" in page
    assert "The rest was saved: your write-up and 1 photo." in page
    assert (WriteUp.objects.get().text, Photo.objects.count()) == ("Kept words", 1)


def test_a_battle_holds_twelve_photos(fought):
    tell(fought, fought.ann, photos=[jpeg() for _ in range(11)])
    assert "A battle holds 12 photos" in answer_to(fought, fought.bob, photos=[jpeg(), jpeg()])
    assert Photo.objects.count() == 12


def test_few_photos_fit_until_a_gm_may_start_campaigns(fought, monkeypatch):
    monkeypatch.setattr("battles.stories.photos.MOST_ON_TRIAL", 1)
    users = type(fought.gm.user).objects
    users.update(can_start_campaigns=False, is_superuser=False)
    assert "holds 1 photos" in answer_to(fought, fought.ann, photos=[jpeg(), jpeg()])
    users.filter(pk=fought.gm.user_id).update(can_start_campaigns=True)
    tell(fought, fought.ann, photos=[jpeg(), jpeg()])
    assert Photo.objects.count() == 3


def test_photos_are_as_private_as_the_campaign(fought, stranger):
    tell(fought, fought.ann, photos=[jpeg()])
    token, rival = Photo.objects.get().token, make_club("Other", prefix="other-")
    for route in "photo", "photo-small":
        address = url(fought, route, 1, token)
        codes = [client_of(who).get(address).status_code for who in (None, stranger, rival.ann)]
        assert codes == [302, 404, 404]
        assert client_of(fought.bob).get(address).getvalue().startswith(b"\xff\xd8")
    fought.campaign.public = True
    fought.campaign.save()
    assert client_of(None).get(address).getvalue().startswith(b"\xff\xd8")
    assert tell(fought, stranger, text="Hello").status_code == 403
    assert tell(fought, None, text="Hello").status_code == 403


@pytest.mark.parametrize("remover", ["ann", "gm"])
def test_only_the_author_or_a_gm_removes(
    fought, stranger, remover, django_capture_on_commit_callbacks
):
    tell(fought, fought.ann, text="Words", photos=[jpeg()])
    photo = Photo.objects.get()
    for address in (
        url(fought, "photo-remove", 1, photo.token),
        url(fought, "write-up-remove", 1, fought.ann.number),
    ):
        assert client_of(fought.bob).post(address).status_code == 403
        assert client_of(stranger).post(address).status_code == 404
        with django_capture_on_commit_callbacks(execute=True):
            assert client_of(getattr(fought, remover)).post(address).status_code == 302
    assert not Photo.objects.exists() and not WriteUp.objects.exists()
    assert not list(Path(photo.image.path).parent.iterdir())


def test_a_rewind_loses_no_story(fought):
    tell(fought, fought.ann, text="Remember this", photos=[jpeg()])
    declared = fought.campaign.entries.filter(attack=1).first()
    journal.rewind(fought.campaign, fought.gm, declared.number - 1, "Wrong hex")
    for address in url(fought, "chronicle"), url(fought, "battle", 1):
        text = client_of(fought.bob).get(address).text
        assert "Remember this" in text
        assert Photo.objects.get().token in text
