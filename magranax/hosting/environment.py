"""Reads the host's settings from the environment, and explains any that are wrong."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def choice(name: str, *options: str) -> str:
    """One of the options; the first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value


def smtp_credential(name: str) -> str:
    if not (value := text(name)).isascii():
        raise ImproperlyConfigured(f"{name} can hold only ASCII letters, digits and punctuation.")
    return value


def mail_sender(default: str) -> str:
    if not (value := text("EMAIL_FROM")):
        return default
    wrong = ImproperlyConfigured(
        f"EMAIL_FROM is {value!r}. Set it to an address, or to a name and an address such as "
        '"Our club" <campaign@example.org>.'
    )
    try:
        if "@" in sanitize_address(value, "utf-8"):
            return value
    except ValueError as error:
        raise wrong from error
    raise wrong


def site_url() -> str:
    """SITE_URL as a browser would write it in an Origin header, or "" if it is not set."""
    value = text("SITE_URL")
    if not value:
        return ""
    wrong = ImproperlyConfigured(
        f"SITE_URL is {value!r}. Set it to the address that players type, with http:// or "
        "https:// and no path, such as https://campaign.example.org."
    )
    try:
        url = urlsplit(value.lower().rstrip("/"))
        port = url.port
        netloc = url.netloc.encode("idna").decode()
    except ValueError as error:
        raise wrong from error
    if url.scheme not in ("http", "https") or not url.hostname:
        raise wrong
    if url.path or re.search(r"[\s?#@,;*\"']", value) or port == 0:
        raise wrong
    if (url.scheme, port) in (("http", 80), ("https", 443)):
        netloc = netloc.rpartition(":")[0]
    return f"{url.scheme}://{netloc}"


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue at BEGIN. On the defaults they fail when a read turns into a write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def database(data_dir: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return sqlite(data_dir / "magranax.sqlite3")
    wrong = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, with any special "
        "characters percent-encoded. Leave it unset to use SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        config = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise wrong from None
    pool = {"min_size": 1, "max_size": 24, "timeout": 10}
    given: Any = config.get("OPTIONS", {})
    return config | {"OPTIONS": {"pool": pool, "connect_timeout": 5, **given}}
