"""Discord's webhook protocol. No message here names the address, which is a secret."""

import json
import re
import ssl
from collections.abc import Sequence
from datetime import timedelta
from importlib import metadata
from typing import Any
from urllib.parse import urlsplit

import urllib3
from django.conf import settings

from .failures import Failure
from .prefixes import starts_with_any

LONGEST_POST = 2000
TIMEOUT = urllib3.Timeout(connect=5, read=10)
LONGEST_REST = timedelta(days=1)
NO_LINK_PREVIEWS = 1 << 2
NEEDS_A_THREAD = 220001
UNKNOWN_CHANNEL = 10003

_ADDRESS = re.compile(
    r"https://((canary|ptb)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)\.")


def is_allowed(address: str) -> bool:
    return bool(_ADDRESS.fullmatch(address)) or starts_with_any(address, settings.WEBHOOK_PREFIXES)


def escape(text: str) -> str:
    """One line that shows as it was typed: no markup, link, emoji or mention."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\.", escaped).replace("@", "@\u200b")


def length(text: str) -> int:
    """The text's length as JavaScript counts it, which is never less than Discord's count."""
    return len(text.encode("utf-16-le")) // 2


def post(address: str, text: str, pings: Sequence[str] = (), png: bytes | None = None) -> None:
    """Send one message to the channel, or raise Failure."""
    if not is_allowed(address):
        raise Failure("This site no longer allows that address.", gone=True)
    body, kind = _body(text, pings, png)
    try:
        with urllib3.PoolManager(timeout=TIMEOUT, retries=False) as http:
            response = http.request(
                "POST",
                endpoint(address),
                body=body,
                headers={"Content-Type": kind, "User-Agent": _user_agent()},
                redirect=False,
                preload_content=False,
            )
            with response:
                _check(response, address)
    except urllib3.exceptions.HTTPError as error:
        raise Failure(_unreachable(error), retry=True) from None


def endpoint(address: str) -> str:
    """With no version, Discord answers from an old API that gives `retry_after` in milliseconds."""
    if _ADDRESS.fullmatch(address):
        address = re.sub(r"/api(/v\d+)?/", "/api/v10/", address, count=1)
    return f"{address}{'&' if '?' in address else '?'}wait=true"


def _unreachable(error: Exception) -> str:
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in error.args):
        return (
            "The chat service's certificate could not be verified. Whoever runs this site should "
            "check the server's date and its list of certificate authorities."
        )
    return "The chat service could not be reached."


def _body(text: str, pings: Sequence[str], png: bytes | None) -> tuple[bytes, str]:
    mentions = {"parse": [], "users": list(pings)}
    payload = json.dumps({"content": text, "allowed_mentions": mentions, "flags": NO_LINK_PREVIEWS})
    if png is None:
        return payload.encode(), "application/json"
    return urllib3.encode_multipart_formdata(
        {"payload_json": payload, "files[0]": ("map.png", png, "image/png")}
    )


def _user_agent() -> str:
    try:
        version = metadata.version("magranax")
    except metadata.PackageNotFoundError:
        version = "dev"
    return f"DiscordBot ({settings.SITE_URL}, {version})"


def _check(response: urllib3.BaseHTTPResponse, address: str) -> None:
    status = response.status
    if status < 300:
        return
    if status < 400:
        raise Failure(
            f"The address redirects ({status}), and redirects are not followed.", gone=True
        )
    answer = _answer(response)
    if status == 429:
        rest = _rest(answer.get("retry_after", response.headers.get("Retry-After")))
        raise Failure("The chat service asked for a pause.", retry=True, rest=rest)
    if answer.get("code") == NEEDS_A_THREAD:
        raise Failure(
            "This webhook is for a forum channel. Make a post in the forum, copy its thread ID, "
            "and save the address again with ?thread_id= and that ID at its end.",
            gone=True,
        )
    if answer.get("code") == UNKNOWN_CHANNEL:
        raise Failure("The chat service does not know this channel or thread.", gone=True)
    said = _said(status, answer, address)
    if status in (401, 404):
        raise Failure(f"The chat service does not know this webhook ({said}).", gone=True)
    if status >= 500:
        raise Failure(f"The chat service is in trouble ({said}).", retry=True)
    # A 403 is about the sender or the channel, as when the site's IP address is blocked for a time.
    raise Failure(f"The chat service refused the post ({said}).", retry=status in (403, 408))


def _answer(response: urllib3.BaseHTTPResponse) -> dict[str, Any]:
    try:
        answer = json.loads(response.read(4096))
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}


def _said(status: int, answer: dict[str, Any], address: str) -> str:
    """The status and the service's own words, which may quote the address."""
    token = urlsplit(address).path.rstrip("/").rpartition("/")[2]
    words = str(answer.get("message", ""))
    words = words.replace(token, "…") if token else words
    words = "".join(letter if letter.isprintable() else " " for letter in words[:120])
    return f"{status}: {words}" if words else str(status)


def _rest(asked: Any) -> timedelta:
    try:
        return min(max(timedelta(seconds=float(asked)), timedelta(seconds=1)), LONGEST_REST)
    except (ValueError, TypeError, OverflowError):
        return timedelta(minutes=1)
