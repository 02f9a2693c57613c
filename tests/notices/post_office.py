"""A real SMTP server on loopback, which wants STARTTLS and a sign-in."""

from email import message_from_bytes

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.processes import free_port


class PostOffice:
    """`refusals` holds a reply for a step, or for a step and one recipient."""

    def __init__(self, tls):
        self.refusals, self.received, self.sign_ins = {}, [], 0
        self.port = free_port()
        self.server = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail.club.test",
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=self.sign_in,
        )

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *error):
        self.server.stop()

    def sign_in(self, server, session, envelope, mechanism, given):
        self.sign_ins += 1
        return AuthResult(success=given == (b"club", b"hush"), handled=False, auth_data="club")

    async def handle_RCPT(self, server, session, envelope, to, options):
        envelope.rcpt_tos.append(to)
        return self.refusals.get(("RCPT", to)) or self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        refusal = self.refusals.get(("DATA", *envelope.rcpt_tos)) or self.refusals.get("DATA")
        if not refusal:
            self.received.append(message_from_bytes(envelope.content))
        return refusal or "250 OK"

    @property
    def delivered_to(self):
        return [mail["To"] for mail in self.received]
