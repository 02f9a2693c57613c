"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nobody", "unoccupied"}


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    text = re.sub(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff\ufffe\uffff]", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """What is compared when matching names: `Space Marines` and `space-marines` fold alike."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def one_of(choices: Iterable[object]) -> str:
    *others, last = dict.fromkeys(map(str, choices))
    return f"{', '.join(others)} or {last}" if others else last


def whole_number(text: str) -> int:
    """`1500`, `1,500`, `1.500`, `1 500`, `1500.00` and `1500 pts` are all 1500."""
    bare = unicodedata.normalize("NFKC", text).replace("−", "-").strip().lower()
    bare = re.sub(r"\s*(points?|pts?|p)\.?$", "", bare) if len(bare) <= 30 else ""
    if match := re.fullmatch(r"([+-]?[1-9]\d{0,2}([,.'’ ])\d{3}(\2\d{3})*)((?!\2)[.,]0+)?", bare):
        return int(match[1].replace(match[2], ""))
    if re.fullmatch(r"[+-]?\d+([.,]\d*)?(e\+?\d\d?)?", bare):
        number = Decimal(bare.replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError(f"{quoted(text)} is not a whole number")
