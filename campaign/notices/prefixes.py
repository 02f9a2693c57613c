"""The further addresses that the host lets the site send to."""

import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

_PLAIN_URL = re.compile(r"[\w.~:/?&=%@+,\[\]-]+", re.ASCII)


def starts_with_any(address: str, prefixes: Iterable[str]) -> bool:
    if not _PLAIN_URL.fullmatch(address) or ".." in unquote(address):
        return False
    try:
        # The host is compared too, or a prefix of https://chat.example would let in longer names.
        return any(
            address.startswith(prefix) and urlsplit(address)[:2] == urlsplit(prefix)[:2]
            for prefix in prefixes
        )
    except ValueError:
        return False
