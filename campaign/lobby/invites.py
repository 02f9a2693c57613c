"""An invite as a link and a QR code."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Invite:
    url: str

    @property
    def qr(self) -> SafeString:
        code = segno.make_qr(self.url, error="m")
        return mark_safe(code.svg_inline(dark="#000", light="#fff", omitsize=True))

    @property
    def only_works_here(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")


def invite_of(request: HttpRequest, token: str) -> Invite | None:
    return Invite(request.build_absolute_uri(reverse("join", args=[token]))) if token else None
