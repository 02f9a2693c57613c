import ssl
import subprocess
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user_model

from campaign.notices import chat_sender
from tests.notices.chat_service import ChatService


@pytest.fixture
def mailed(war, settings, mailoutbox):
    """The mailbox of a site with a mail server, where everyone has given an address."""
    settings.MAIL_CONFIGURED = True
    for user in get_user_model().objects.all():
        user.email = f"{user.username}@club.test"
        user.save()
    war.campaign.waiting.update(to_mail=False)
    return mailoutbox


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A self-signed one for loopback: its file, and the context with which a server shows it."""
    folder = tmp_path_factory.mktemp("certificate")
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
        "-subj /CN=club -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return SimpleNamespace(file=str(folder / "cert.pem"), context=context)


@pytest.fixture
def chat(war, time, settings):
    """A stand-in for Discord on loopback, connected to the campaign."""
    with ChatService() as server:
        settings.WEBHOOK_PREFIXES = [server.prefix]
        chat_sender.connect(war.campaign, server.address)
        time.passes()
        server.posts.clear()
        yield server
