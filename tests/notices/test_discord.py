import re

import pytest

from campaign import journal
from campaign.models import Notice, Webhook
from campaign.notices import discord
from magranax.export import rows
from magranax.export.copying import copy_campaign
from tests.cast import client_of
from tests.notices.moves import HOUR, give_ids, pass_turn, said, set_deadlines, url


def test_a_move_is_posted_with_a_ping_for_the_player_who_is_up_alone(war, time, chat):
    ids = give_ids(war)
    pass_turn(war)
    assert chat.posts == []
    time.passes()
    time.passes(hours=1)
    (post,), up = chat.posts, ids[war.waiting("attack").army_number]
    assert "passed" in post.content and f"<@{up}> to attack or pass" in post.content
    assert post.allowed_mentions == {"parse": [], "users": [up]}
    assert post.path.endswith("?wait=true") and post.png is None
    assert re.fullmatch(r"DiscordBot \(http\S+, \S+\)", post.headers["User-Agent"])


@pytest.mark.slow
def test_the_end_of_a_turn_comes_with_the_map_and_names_stay_text(war, time, chat):
    for _ in range(3):
        pass_turn(war)
    time.passes()
    (post,) = chat.posts
    assert post.png.startswith(b"\x89PNG")
    assert "T'au \\<Ø\\> & @\u200beveryone" in post.content
    assert post.allowed_mentions == {"parse": [], "users": []}


def test_a_reminder_pings_with_a_time_that_each_reader_sees_in_their_zone(war, time, chat):
    ids = give_ids(war)
    set_deadlines(war, map=4 * HOUR)
    time.passes()
    time.passes(hours=3)
    row = war.waiting("attack")
    assert f"<t:{int(row.deadline.timestamp())}:f>" in chat.posts[-1].content
    assert chat.posts[-1].allowed_mentions["users"] == [ids[row.army_number]]


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("**a** _b_ ||c|| `d`", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\`"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("[a](https://club.test)", r"\[a\](https\://club.test)"),
        ("- a\n# b", r"\- a \# b"),
        ("1. a won at I-B3, 9. So: yes", r"1\. a won at I-B3, 9. So: yes"),
    ],
)
def test_typed_text_is_no_markup(typed, posted):
    assert discord.escape(typed) == posted


def test_long_news_is_split_in_order_within_2000_characters(war, time, chat):
    with journal.editing(war.campaign, war.gm, "*" * 1500 + "🎲" * 1500 + " end."):
        chat.answers = [(200, {}), (502, {})]
    time.passes()
    time.passes(seconds=10)
    del chat.posts[1]
    assert all(len(post.content.encode("utf-16-le")) <= 4000 for post in chat.posts)
    whole = "".join(post.content for post in chat.posts).replace("\n", "")
    assert whole == "\\*" * 1500 + "🎲" * 1500 + " end. Done by the GM, gm."


def test_a_429_is_waited_out_and_order_is_kept(war, time, chat):
    chat.answers = [(429, {"retry_after": 64.5})]
    pass_turn(war)
    time.passes()
    pass_turn(war)
    time.passes(seconds=64)
    client_of(war.gm).post(url(war, "webhook-test"))
    assert len(chat.posts) == 1
    time.passes(seconds=1)
    refused, again = (post.content.splitlines() for post in chat.posts)
    assert again[0] == refused[0] and "passed" in again[1]


def test_a_404_stops_all_posting_until_a_test_succeeds(war, time, chat):
    chat.answers, gm = [(404, {})], client_of(war.gm)
    for _ in range(2):
        pass_turn(war)
        time.passes(hours=1)
    assert len(chat.posts) == 1
    assert "Posting has stopped" in gm.get(url(war, "webhook")).text
    assert "could not be sent" in gm.get(url(war, "desk")).text
    assert "The test was posted" in gm.post(url(war, "webhook-test"), follow=True).text
    time.passes()
    assert len(chat.posts) == 3 and chat.posts[2].content.count("passed") == 2


def test_a_failing_service_is_tried_again_ever_more_slowly(war, time, chat):
    chat.answers = [(502, {})] * 9
    pass_turn(war)
    for seconds, tries in [(0, 1), (9, 1), (1, 2), (29, 2), (1, 3), (86400, 4), (86400, 5)]:
        time.passes(seconds=seconds)
        assert len(chat.posts) == tries
    assert "Next try" in client_of(war.gm).get(url(war, "webhook")).text


def test_a_service_that_hangs_up_loses_nothing_and_the_log_keeps_the_secret(
    war, time, chat, monkeypatch, caplog
):
    monkeypatch.setattr(chat.RequestHandlerClass, "do_POST", lambda self: None)
    pass_turn(war)
    time.passes()
    notice = Notice.objects.first()
    assert notice.due > time.now and "could not be reached" in notice.trouble
    assert "s3cret" not in caplog.text


def test_a_redirect_is_not_followed(war, time, chat):
    chat.answers = [(307, {})]
    pass_turn(war)
    time.passes()
    assert len(chat.posts) == 1 and "redirects" in Webhook.objects.get().stopped


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", True),
        ("https://ptb.discordapp.com/api/v10/webhooks/12/abc?thread_id=3", True),
        ("https://chat.test/hooks/1", True),
        ("https://whole.test/1", True),
        ("http://discord.com/api/webhooks/12/abc", False),
        ("https://discord.com.club.test/api/webhooks/12/abc", False),
        ("https://discord.com@club.test/api/webhooks/12/abc", False),
        ("https://discord.com/channels/12/34", False),
        ("https://chat.test/hooks/%2e%2e/admin", False),
        ("https://whole.test.club.test/1", False),
        ("https://whole.test@club.test/1", False),
    ],
)
def test_only_discords_addresses_and_the_operators_are_allowed(settings, address, allowed):
    settings.WEBHOOK_PREFIXES = ["https://chat.test/hooks/", "https://whole.test"]
    assert discord.is_allowed(address) is allowed


def test_an_address_is_checked_when_given_and_again_when_used(war, time, chat, settings):
    settings.WEBHOOK_PREFIXES = []
    response = client_of(war.gm).post(url(war, "webhook"), {"address": chat.address})
    assert response.status_code == 422
    pass_turn(war)
    time.passes()
    assert chat.posts == [] and Webhook.objects.get().stopped


def test_the_address_is_on_no_page_and_in_no_export_or_copy(war, chat):
    gm = client_of(war.gm)
    assert gm.post(url(war, "webhook"), {"address": chat.address}).status_code == 302
    for name in ("webhook", "desk", "chronicle"):
        assert "s3cret" not in gm.get(url(war, name)).text
    assert "s3cret" not in str(rows.dump(war.campaign))
    copy_campaign(war.campaign, war.gm.user)
    assert Webhook.objects.get().campaign == war.campaign
    gm.post(url(war, "webhook"), {"disconnect": "1"})
    assert not Webhook.objects.exists()


def test_a_new_deadline_pings_the_player_who_is_up_once(war, time, chat):
    ids = give_ids(war)
    pass_turn(war)
    set_deadlines(war, map=HOUR)
    time.passes()
    row = war.waiting("attack")
    assert said(chat).splitlines()[1].startswith("Deadlines are 1 hour")
    call = f"<@{ids[row.army_number]}> to attack or pass, by <t:{int(row.deadline.timestamp())}:f>"
    assert said(chat).count(call) == 1


def test_the_gms_news_is_posted_with_a_link(war, time, chat):
    client_of(war.gm).post(url(war, "news"), {"title": "Club night", "text": "At seven"})
    time.passes()
    (post,) = chat.posts
    assert "Club night" in post.content and url(war, "news") in post.content
