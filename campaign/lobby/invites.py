"""An invite as a link and a QR code, and the campaign that it leads to."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Army, Campaign, Member

# Nobody can register these, so they name a computer on the same network.
LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home.arpa", ".internal")


@dataclass(frozen=True)
class Invite:
    url: str

    @property
    def qr(self) -> SafeString:
        code = segno.make_qr(self.url, error="m")
        return mark_safe(code.svg_inline(dark="#000", light="#fff", omitsize=True))

    @property
    def reach(self) -> str:
        """Who can open the link: this "computer", its "network" or the "internet"."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            if f".{host}".endswith(".localhost"):
                return "computer"
            return "network" if "." not in host or host.endswith(LOCAL_ENDINGS) else "internet"
        if address.is_loopback or address.is_unspecified:
            return "computer"
        return "internet" if address.is_global else "network"


def invite_of(request: HttpRequest, token: str) -> Invite | None:
    return Invite(request.build_absolute_uri(reverse("join", args=[token]))) if token else None


def campaign_of(token: str) -> Campaign | None:
    """For an invite that still works: the campaign's own, an army's or a player's."""
    if not token.isprintable():
        return None
    if campaign := Campaign.objects.filter(invite=token).first():
        return campaign
    places = Member.objects.filter(user=None).exclude(army=None)
    found = Army.objects.filter(invite=token).first() or places.filter(invite=token).first()
    return found.campaign if found else None
