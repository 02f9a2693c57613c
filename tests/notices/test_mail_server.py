"""Against a real SMTP server on loopback, which wants STARTTLS and a sign-in."""

import pytest
from django.urls import reverse

from tests.cast import client_of, make_user
from tests.notices.moves import address, declare, pass_turn, url
from tests.notices.post_office import PostOffice

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]


@pytest.fixture
def office(time, mailed, settings, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate.file)
    settings.EMAIL_BACKEND = "magranax.hosting.mail.Backend"
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "hush"
    settings.EMAIL_USE_TLS = True
    with PostOffice(certificate.context) as office:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", office.port
        yield office


@pytest.fixture
def admin(db):
    return client_of(make_user("keeper", is_superuser=True, email="keeper@club.test"))


def trouble(admin):
    return admin.get("/people/").text.partition("The last mail was not sent.")[2].split("</p>")[0]


def gm_reads(war):
    return client_of(war.gm).get(url(war, "webhook")).text


def up(war):
    return address(war, war.waiting("attack").army_number)


@pytest.mark.parametrize(
    ("site", "one_click"),
    [("http://club.test", None), ("https://club.test", "List-Unsubscribe=One-Click")],
)
def test_mail_arrives_and_offers_one_click_only_over_https(
    war, time, office, settings, site, one_click
):
    settings.SITE_URL = site
    pass_turn(war)
    time.passes()
    (mail,) = office.received
    assert mail["To"] == up(war) and mail["List-Unsubscribe-Post"] == one_click
    assert mail["List-Unsubscribe"].strip().startswith(f"<{site}/notices/unsubscribe/")


@pytest.mark.parametrize(
    ("step", "reply", "advice"),
    [
        (
            "RCPT",
            "553 5.7.1 <a@club.test>: Sender address rejected: not owned by user",
            "EMAIL_FROM",
        ),
        ("RCPT", "550 5.1.0 <a@club.test>: Sender address rejected: User unknown", "EMAIL_FROM"),
        ("RCPT", "554 5.7.1 <ann@club.test>: Relay access denied", "EMAIL_USER and EMAIL_PASS"),
        ("RCPT", "550 relay not permitted", "EMAIL_USER and EMAIL_PASS"),
        ("RCPT", "450 4.2.0 <ann@club.test>: Recipient address rejected: Greylisted", "for now"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "a limit has been reached"),
        ("DATA", "554 5.7.1 Message rejected as spam", "refused the mail"),
        ("DATA", "451 4.3.0 Try again later", "for now"),
        ("DATA", "554 5.2.252 SendAsDenied", "EMAIL_FROM"),
    ],
)
def test_a_refusal_of_the_site_is_shown_to_the_admin_and_tried_again(
    war, time, office, admin, step, reply, advice
):
    office.refusals[step] = reply
    pass_turn(war)
    time.passes()
    shown = trouble(admin)
    assert advice in shown and reply.split(": ")[-1] in shown
    assert ("EMAIL_FROM" in shown) is (advice == "EMAIL_FROM")
    assert "Given up" not in gm_reads(war)
    time.passes(days=2)
    office.refusals.clear()
    time.passes(hours=1)
    assert office.delivered_to == [up(war)] and trouble(admin) == ""


@pytest.mark.parametrize(
    "reply",
    [
        "550 5.1.1 <sender@club.test>: Recipient address rejected: User unknown in relay table",
        "550 Unrouteable address",
    ],
)
def test_a_refused_address_is_given_up_until_its_owner_corrects_it(war, time, office, reply):
    pass_turn(war)
    office.refusals["RCPT", up(war)] = reply
    time.passes()
    time.passes(days=1)
    assert office.sign_ins == 1 and "Given up" in gm_reads(war)
    owner = war.holder(war.waiting("attack").army_number)
    details = {"form": "details", "username": owner.name, "time_zone": "UTC"}
    client_of(owner).post(reverse("account"), details | {"email": "right@club.test"})
    time.passes()
    assert office.delivered_to == ["right@club.test"]


def test_one_refused_mail_holds_up_no_other(war, time, office):
    battle = declare(war)
    office.refusals["DATA", up(war)] = "554 5.7.1 Message rejected as spam"
    time.passes()
    assert office.delivered_to == [address(war, battle.defender)]


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"EMAIL_HOST_PASSWORD": "wrong"}, "refused the sign-in"),
        ({"EMAIL_HOST_USER": ""}, "Check EMAIL_USER and EMAIL_PASSWORD"),
        ({"EMAIL_HOST_USER": "", "EMAIL_USE_TLS": False}, "Set EMAIL_SECURITY=starttls"),
        ({"EMAIL_USE_TLS": False}, "Check EMAIL_SECURITY"),
        ({"EMAIL_HOST": "localhost"}, "could not be verified"),
        ({"EMAIL_HOST": "127..1"}, "Check EMAIL_HOST"),
    ],
    ids=["password", "no sign-in", "neither", "no starttls", "another name", "no name"],
)
def test_a_wrong_setting_is_named_and_the_admins_test_then_sends_what_waits(
    war, time, office, admin, settings, wrong, advice
):
    right = {name: getattr(settings, name) for name in wrong}
    for name, value in wrong.items():
        setattr(settings, name, value)
    pass_turn(war)
    time.passes()
    assert advice in trouble(admin)
    for name, value in right.items():
        setattr(settings, name, value)
    admin.post(reverse("send_test_mail"))
    time.passes()
    assert office.delivered_to == ["keeper@club.test", up(war)]


def test_an_untrusted_certificate_is_named_and_is_given_no_password(
    war, time, office, admin, monkeypatch
):
    monkeypatch.delenv("SSL_CERT_FILE")
    pass_turn(war)
    time.passes()
    assert "The certificate of" in trouble(admin) and "EMAIL_SECURITY" not in trouble(admin)
    assert office.sign_ins == 0 and "Given up" not in gm_reads(war)
