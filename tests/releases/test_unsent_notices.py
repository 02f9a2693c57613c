"""Notices that the first release stored with their words leave as things now stand."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.processes import Site

pytestmark = pytest.mark.slow

ANN = "7" * 18
CALL = f"Waiting on **Orks** <@{ANN}> to attack or pass: <http://club.test/c/the-long-war/?seat=2>"
# Topic, heading, text, Waiting row and user. Row 54 is Ann's battle 8, and row 50 was answered.
UNSENT = [
    ("mail_moves", "[The Long War] Your move", "Old words", 50, 2),
    ("mail_battles", "[The Long War] Waiting on you", "Old words", 54, 2),
    ("mail_deadlines", "[The Long War] Reminder", "Old words", 54, 2),
    ("mail_moves", "[The Long War] The GM declined Boss", "Not yet.", None, 3),
    ("", "", f"Tau passed.\n{CALL}", None, None),
    ("", "", CALL, None, None),
]
SET_UP = f"""
    UPDATE magranax_user SET email = username || '@club.test';
    UPDATE campaign_waiting SET deadline = datetime('now', '+365 days'),
        alarm = datetime('now', '+365 days') WHERE deadline IS NOT NULL;
    INSERT INTO campaign_preferences VALUES (9, 1, 1, 1, '{ANN}', 'token', 2);
    INSERT INTO campaign_webhook VALUES (9, 'stand-in', 65, 59, NULL, datetime('now'), '', 1);
"""
SEND = """
import json
from django.conf import settings
from django.core import mail, management
from django.utils import timezone
from campaign.notices import discord
from magranax.hosting import clock
management.call_command("migrate", verbosity=0)
settings.MAIL_CONFIGURED = True
settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
posts = []
discord.post = lambda address, text, pings, png: posts.append(text)
for chore in clock.CHORES:
    chore()
days = round((Waiting.objects.get(number=54).deadline - timezone.now()).total_seconds() / 86400)
print(json.dumps([[[m.to[0], m.subject, m.body] for m in mail.outbox], posts, days]))
"""


def test_unsent_notices_leave_once_and_call_only_on_those_still_waited_for(tmp_path):
    site = Site(tmp_path / "data")
    with zipfile.ZipFile(Path(__file__).parent / "1" / "backup.zip") as archive:
        file = Path(archive.extract("database.sqlite3", site.folder))
    with closing(sqlite3.connect(file.rename(site.folder / "magranax.sqlite3"))) as database:
        database.executemany(
            "INSERT INTO campaign_notice (topic, heading, text, waiting, user_id, pings, made, due,"
            " attempts, trouble, campaign_id)"
            " VALUES (?, ?, ?, ?, ?, '[]', datetime('now'), datetime('now'), 1, 'Down.', 1)",
            UNSENT,
        )
        database.executescript(SET_UP)
    mails, (post,), days = json.loads(site.python(SEND))

    (anns,), (bobs,) = ([m for m in mails if m[0] == f"{who}@club.test"] for who in ("ann", "bob"))
    assert "battle 8" in anns[1] and "Old words" not in anns[2]
    assert bobs[1] == "[The Long War] The GM declined Boss" and bobs[2].startswith("Not yet.")
    assert post.startswith("Tau passed.\n") and "attack or pass" not in post
    assert post.count(ANN) == post.count("battle 8") == 1
    assert days == 14
