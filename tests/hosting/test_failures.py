import socketserver
import threading

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection
from django.test import Client
from django.urls import reverse

from magranax.hosting import diagnostics, environment, server
from magranax.models import Site
from tests.processes import free_port

pytestmark = pytest.mark.django_db


def test_a_missing_page_is_ours_and_offers_signing_in(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "There is nothing here" in response.text
    assert "/login/?next=/no/such/page/" in response.text


def test_a_form_without_its_cookie_says_so():
    response = Client(enforce_csrf_checks=True).post("/login/")
    assert response.status_code == 403
    assert "sent no cookie" in response.text


def answer_when_queries_raise(error):
    def fail(*args):
        raise error

    with connection.execute_wrapper(fail):
        return Client(raise_request_exception=False).get("/healthz")


def test_our_own_fault_shows_no_details():
    response = answer_when_queries_raise(ZeroDivisionError("a private detail"))
    assert response.status_code == 500
    assert "Sign in" not in response.text.partition("</header>")[0]  # they may be signed in
    assert "Something went wrong" in response.text
    assert "a private detail" not in response.text


def test_a_database_that_will_not_answer_says_what_to_do():
    response = answer_when_queries_raise(OperationalError("database is locked"))
    assert response.status_code == 503
    assert (
        diagnostics.LOCKED if connection.vendor == "sqlite" else diagnostics.UNREACHABLE
    ) in response.text


def test_a_column_of_another_version_says_what_to_do():
    with pytest.raises(DatabaseError) as caught, connection.cursor() as cursor:
        cursor.execute("SELECT later FROM magranax_site")
    assert diagnostics.explain(caught.value) == diagnostics.NOT_SET_UP


def test_an_upload_folder_that_cannot_be_written_says_what_to_do(settings):
    error = PermissionError(13, "Permission denied", settings.DATA_DIR / "uploads" / "a.jpg")
    assert "chown" in answer_when_queries_raise(error).text


@pytest.mark.django_db(transaction=True)
def test_the_clock_survives_a_failed_tick_and_closes_its_connection(caplog):
    server.beat(lambda: Site.objects.get(pk=404))
    assert "The clock missed a tick" in caplog.text
    assert connection.connection is None


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper().decode()
            if verb == "DATA":
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            replies = {"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "535 no", "QUIT": "221 bye"}
            self.wfile.write(f"{replies.get(verb, '250 ok')}\r\n".encode())


@pytest.fixture
def mail_server(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as listener:
        listener.received = []
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        settings.EMAIL_BACKEND = "magranax.hosting.mail.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = listener.server_address
        settings.MAIL_CONFIGURED, settings.EMAIL_USE_TLS = True, False
        yield listener
        listener.shutdown()


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"EMAIL_PORT": free_port()}, "Check EMAIL_HOST and EMAIL_PORT"),
        ({"EMAIL_USE_TLS": True}, "does not suit EMAIL_SECURITY"),
        ({"EMAIL_USE_SSL": True}, "does not suit EMAIL_SECURITY"),
        ({"EMAIL_HOST_USER": "a", "EMAIL_HOST_PASSWORD": "b"}, "Check EMAIL_USER and EMAIL_PASS"),
    ],
    ids=["port", "starttls", "tls", "password"],
)
def test_failed_mail_tells_the_admin_what_to_set(
    client, keeper, settings, mail_server, caplog, wrong, advice
):
    for name, value in wrong.items():
        setattr(settings, name, value)
    client.force_login(keeper)
    client.post(reverse("send_test_mail"), follow=True)
    assert advice in client.get("/people/").text
    assert advice in caplog.text


@pytest.mark.parametrize("sender", ["The club", "club", "Club, The <a@example.org>"])
def test_a_sender_that_no_mail_could_have_is_refused_at_the_start(monkeypatch, sender):
    monkeypatch.setenv("EMAIL_FROM", sender)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_FROM"):
        environment.mail_sender("")


@pytest.mark.parametrize("sender", ["a@example.org", "St. Ø's <a@example.org>", '"A, B" <a@b.org>'])
def test_a_sender_may_have_a_name(monkeypatch, sender):
    monkeypatch.setenv("EMAIL_FROM", sender)
    assert environment.mail_sender("") == sender


def test_a_mail_password_that_python_cannot_send_is_refused_and_not_shown(monkeypatch):
    monkeypatch.setenv("EMAIL_PASSWORD", "blåbær")
    with pytest.raises(
        ImproperlyConfigured, match=r"^EMAIL_PASSWORD can hold only ASCII[a-z ,.]*$"
    ):
        environment.smtp_credential("EMAIL_PASSWORD")


def test_mail_that_goes_through_clears_the_warning(client, keeper, mail_server):
    Site.change(mail_trouble="An old failure")
    client.force_login(keeper)
    assert "An old failure" not in client.post(reverse("send_test_mail"), follow=True).text
    assert b"To: keeper@example.org" in mail_server.received[0]
