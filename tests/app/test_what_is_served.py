import io
import json
import re

from django.urls import reverse
from PIL import Image

from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Result
from magranax.app import static_files
from tests.cast import client_of, make_club

MAP, BATTLE, PLAYED = (f"/c/the-test-war/{page}" for page in ("", "battles/1/", "played/"))


def to_save(who, last_map=""):
    answer = client_of(who).get(reverse("pages-to-save"), {"map": last_map}).json()
    return {page["path"] for page in answer["pages"]}


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client, db):
    address = re.search(r'rel="manifest" href="([^"]+)"', client.get("/login/").text)[1]
    icons = json.loads(client.get(address).content)["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        picture = Image.open(io.BytesIO(client.get(icon["src"]).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
    assert client.get("/app/icon-9000.png").status_code == 404


def test_a_player_saves_their_own_open_battles(night):
    assert to_save(night.ann) == {MAP, BATTLE, PLAYED}
    assert to_save(night.person("amy")) == {MAP, PLAYED}
    night.do(Settle(1, Result()))
    assert to_save(night.ann) == {MAP, PLAYED}


def test_the_last_map_is_saved_only_for_those_who_may_read_it(db, stranger):
    club = make_club()
    assert to_save(club.ann) == set()
    assert to_save(club.ann, "the-test-war") == {MAP}
    assert to_save(stranger, "the-test-war") == to_save(None, "the-test-war") == set()
    club.campaign.public = True
    club.campaign.save()
    assert to_save(stranger, "the-test-war") == {MAP}


def test_a_saved_copy_is_dated_and_leaves_the_messages_for_the_next_page(night):
    ann = client_of(night.ann)
    ann.post(reverse("notice-preferences"), {"discord_id": ""})
    copy = ann.get(BATTLE, headers={"X-Saved-Copy": "yes"}).text
    assert "data-saved-at" in copy and "preferences are saved" not in copy
    page = ann.get(BATTLE).text
    assert "data-saved-at" not in page and "preferences are saved" in page


def test_the_offline_page_says_nothing_of_who_fetched_it(night):
    page = client_of(night.ann).get(reverse("offline")).text
    assert 'data-user=""' in page and "CSRF" not in page and "me-name" not in page


def test_a_changed_script_moves_every_static_file(tmp_path):
    (tmp_path / "site.js").write_text("one")
    before = static_files.fingerprint(tmp_path)
    assert static_files.fingerprint(tmp_path) == before
    (tmp_path / "site.js").write_text("two")
    assert static_files.fingerprint(tmp_path) != before


def test_a_page_links_to_what_its_script_imports_at_any_depth(client, db):
    linked = re.findall(r'"modulepreload" href="/static/\w+/js/(.*?)"', client.get("/login/").text)
    assert {"app/start.js", "app/sending.js", "parts/post.js"} <= set(linked)
    assert len(linked) == len(set(linked)) and "parts/camera.js" not in linked
