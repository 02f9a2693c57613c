import pytest

from campaign.notices import discord
from tests.cast import client_of
from tests.notices.moves import pass_turn, said, url

FORUM = {
    "code": 220001,
    "message": "Webhooks posted to forum channels must have a thread_name or thread_id",
}


def gm_reads(war):
    return client_of(war.gm).get(url(war, "webhook")).text


def test_a_forum_channel_is_explained_and_catches_up_in_its_thread(war, time, chat):
    chat.answers = [(400, FORUM)]
    pass_turn(war)
    time.passes()
    assert "forum channel" in gm_reads(war) and "?thread_id=" in gm_reads(war)
    client_of(war.gm).post(url(war, "webhook"), {"address": f"{chat.address}?thread_id=12"})
    time.passes()
    assert chat.posts[1].path.endswith("?thread_id=12&wait=true")
    assert "passed" in chat.posts[1].content


def test_a_refused_post_shows_the_services_words_as_text_and_holds_up_no_other(war, time, chat):
    chat.answers = [(400, {"code": 200000, "message": "<b>Blocked</b>\0 at /1/s3cret-token"})]
    pass_turn(war)
    time.passes()
    page = gm_reads(war)
    assert "400: &lt;b&gt;Blocked" in page and "Given up" in page and "s3cret" not in page
    chat.posts.clear()
    pass_turn(war)
    time.passes()
    assert said(chat).count("passed") == 1


@pytest.mark.parametrize("body", [[], "text", None, {"message": "x" * 9000}, {"message": [1]}])
def test_an_odd_answer_still_gives_the_status(war, time, chat, body):
    chat.answers = [(400, body)]
    assert (
        "refused the post (400"
        in client_of(war.gm).post(url(war, "webhook-test"), follow=True).text
    )


def test_a_403_is_tried_again(war, time, chat):
    chat.answers = [(403, {})]
    pass_turn(war)
    time.passes()
    time.passes(seconds=10)
    assert chat.posts[0].content == chat.posts[1].content


def test_a_bad_certificate_is_named(war, time, chat, certificate, settings, monkeypatch):
    chat.socket = certificate.context.wrap_socket(chat.socket, server_side=True)
    settings.WEBHOOK_PREFIXES = [settings.WEBHOOK_PREFIXES[0].replace("http:", "https:")]
    client_of(war.gm).post(
        url(war, "webhook"), {"address": chat.address.replace("http:", "https:")}
    )
    pass_turn(war)
    time.passes()
    assert "certificate could not be verified" in gm_reads(war)
    monkeypatch.setenv("SSL_CERT_FILE", certificate.file)
    time.passes(seconds=10)
    assert "passed" in said(chat)


@pytest.mark.parametrize(
    ("saved", "posted_to"),
    [
        ("discord.com/api/webhooks/1/a", "discord.com/api/v10/webhooks/1/a?wait=true"),
        (
            "discordapp.com/api/v6/webhooks/1/a?thread_id=2",
            "discordapp.com/api/v10/webhooks/1/a?thread_id=2&wait=true",
        ),
        ("chat.test/api/webhooks/1/a", "chat.test/api/webhooks/1/a?wait=true"),
    ],
)
def test_discord_is_asked_for_version_10(saved, posted_to):
    assert discord.endpoint(f"https://{saved}") == f"https://{posted_to}"
