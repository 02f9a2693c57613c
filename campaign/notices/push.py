"""The Web Push protocol. No message here names a device's address, which is a secret."""

import json
import re
from dataclasses import asdict, dataclass
from datetime import timedelta
from urllib.parse import urlsplit

import urllib3
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from django.conf import settings
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from campaign.models import Device, PushKeys

from .failures import Failure
from .prefixes import starts_with_any

TIMEOUT = urllib3.Timeout(connect=5, read=10)
KEPT_FOR = timedelta(days=1)  # by the service, for a phone that is switched off

# The services of Chrome, Chromium, Firefox, Safari and Edge.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
    r"/[\w.~:/?&=%+-]+",
    re.ASCII,
)


@dataclass(frozen=True)
class Push:
    """What the service worker shows."""

    title: str
    body: str
    path: str
    tag: str  # A push takes the place of an earlier one with its tag.


def is_allowed(address: str) -> bool:
    return bool(_KNOWN.fullmatch(address)) or starts_with_any(address, settings.PUSH_PREFIXES)


def keys() -> PushKeys:
    """The site's keys, which are made on first use."""
    if found := PushKeys.objects.first():
        return found
    private, public, _ = VAPID.generate_keys()
    made = {"private": private.decode(), "public": public.decode()}
    return PushKeys.objects.get_or_create(pk=1, defaults=made)[0]


def key_for_browsers() -> str:
    return str(VAPID.get_application_server_key(load_pem_public_key(keys().public.encode())))


def sealed(device: Device, push: Push) -> tuple[bytes, dict[str, str]]:
    """The body and headers of a request. Raises ValueError if the device's keys are not keys."""
    own = keys()
    subscription = WebPushSubscription.model_validate(
        {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    message = WebPush(own.private.encode(), own.public.encode()).get(
        json.dumps(asdict(push), ensure_ascii=False),
        subscription,
        subscriber=f"magranax@{urlsplit(settings.SITE_URL).hostname}",
        ttl=int(KEPT_FOR.total_seconds()),
    )
    headers = {name: str(value) for name, value in message.headers.items()}
    # Any less urgent, and a sleeping phone may not hear of its table until the night is over.
    return message.encrypted, headers | {"urgency": "high"}


def send(device: Device, push: Push) -> None:
    """Hand the push to the device's service, or raise Failure."""
    if not is_allowed(device.endpoint):
        raise Failure("This site no longer allows that browser’s push service.", gone=True)
    body, headers = sealed(device, push)
    try:
        with urllib3.PoolManager(timeout=TIMEOUT, retries=False) as http:
            response = http.request(
                "POST",
                device.endpoint,
                body=body,
                headers=headers | {"content-type": "application/octet-stream"},
                redirect=False,
                preload_content=False,
            )
            with response:
                _check(response)
    except urllib3.exceptions.HTTPError:
        raise Failure("The browser’s push service could not be reached.", retry=True) from None


def _check(response: urllib3.BaseHTTPResponse) -> None:
    status = response.status
    if status in (404, 410):
        raise Failure("The device no longer takes notices from this site.", gone=True)
    if status in (408, 429) or status >= 500:
        asked = response.headers.get("Retry-After", "")
        rest = timedelta(seconds=int(asked)) if re.fullmatch("[0-9]{1,6}", asked) else None
        raise Failure(f"The browser’s push service is busy ({status}).", retry=True, rest=rest)
    if status >= 300:
        raise Failure(f"The browser’s push service refused the notice ({status}).")
