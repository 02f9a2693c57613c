"""The shape of each line of a list in text: its bullet, heading marks, count, name and price."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from campaign.web.files.raw import BadFile
from campaign.web.files.text import tidy, whole_number

from .categories import is_category
from .names import split_count

MAX_LINES = 5000
_READ_OF_A_LINE = 300  # characters; the rest is equipment or rules text

_NUMBER = r"(?<![\d.,])(?P<points>\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,7}(?:[.,]\d\d?)?)"
# Outside brackets a space may part two numbers, as in “Boyz x10 170 pts”.
_PLAIN_NUMBER = r"(?<![\d.,])(?P<points>\d{1,3}(?:[,.'’]\d{3}){1,2}|\d{1,7}(?:[.,]\d\d?)?)"
_POINTS = r"p|pts?|points?|pkte?|punkt\w*|puntos?|punti|ptos|pontos|punten"
_NOT_POINTS = re.compile(r"(?i)pl|cp|dp|pp|pc|x|(model|figur|mini)\w*")
_BULLET = re.compile(r"(?:\.{1,3} )+|[•◦▪▫‣∙·●○■□↳]|[-–—]+(?= )|[*+o](?= )|[-*](?=\w)")
_HEADING = re.compile(r"#+ ?.+|[+=─━_~-]{2}.+[+=─━_~-]{2}( ?\[[^\[]*\])?|([+=-]) .+ \2")
_MARKS = " #+=─━_~-–—*"
_SLOT = re.compile(r"(?P<category>[^\W\d][^\d:]{0,24}?) ?(?P<number>\d{0,2}) ?: ?(?P<name>.+)")


class Price(Enum):
    WORDED = auto()  # Boss (90 pts), Boss - 90 points
    BRACKETED = auto()  # Boss (90)
    LOOSE = auto()  # Boss - 90, 90 - Boss


@dataclass
class Line:
    number: int
    text: str  # without its bullet or heading marks
    indent: int
    bullet: str
    after_gap: bool
    is_marked_heading: bool
    name: str = ""
    count: int | None = None
    slot: str = ""  # the category in “Char1: Boss” or “HQ: Boss”
    points: int | None = None
    price: Price | None = None
    is_surcharge: bool = False  # (+15 pts)
    equipment: str = ""  # what follows the name and the price


def read_lines(text: str) -> list[Line]:
    lines = _split(text)
    word = _word_for_points(lines)
    worded = (
        rf"(?<=[)\]]) [-–—=] {_PLAIN_NUMBER} ?(?:{word})$",  # Mob, claw (10 pts) - 180 pts
        rf"[(\[](?:[^()\[\]]*[,;/|] ?(?<!\d,))??(?P<plus>\+ ?)?{_NUMBER} ?(?:{word})\.?"
        r"(?: ?[,;/|][^()\[\]]*)? ?[)\]]",
        rf"(?:^|(?<=[ :=–—-]))(?P<plus>\+)?{_PLAIN_NUMBER} ?(?:{word})\b\.?(?![^(\[]*[)\]])",
    )
    for pattern in worded:
        _set_prices(lines, Price.WORDED, pattern)
    _set_prices(lines, Price.BRACKETED, rf"[(\[]{_NUMBER}[)\]]\**$")
    _set_prices(lines, Price.LOOSE, rf"(?: [-–—=] |: |\.\. ?){_PLAIN_NUMBER}$")
    _set_prices(lines, Price.LOOSE, rf"^{_PLAIN_NUMBER} [-–—] ")
    for line in lines:
        _read_name(line)
    return lines


def _split(text: str) -> list[Line]:
    written = re.split(r"\r\n|[\n\r\u2028]", text, maxsplit=MAX_LINES)
    if len(written) > MAX_LINES:
        raise BadFile(f"The list has more than {MAX_LINES:,} lines.")
    lines, gap = [], False
    for number, raw in enumerate(written, 1):
        raw = re.sub(r"^(> ?|\|)+", "", raw[:_READ_OF_A_LINE]).expandtabs(4)  # quoted in a reply
        words = re.sub(r"\*\*(.+?)\*\*|`", r"\1", tidy(raw)).replace("（", "(").replace("）", ")")
        words = re.sub(r"^\d{1,3}[.)] ", "", words)
        if not any(map(str.isalnum, words)):
            gap = True
            continue
        marked = bool(_HEADING.fullmatch(words))
        bullet = "" if marked or not (match := _BULLET.match(words)) else match[0]
        words = words.strip(_MARKS) if marked else words.removeprefix(bullet).strip()
        lines.append(Line(number, words, len(raw) - len(raw.lstrip()), bullet.strip(), gap, marked))
        gap = False
    if any(line.bullet for line in lines) and all(line.after_gap for line in lines[1:]):
        for line in lines:  # pasted with a blank line after every line
            line.after_gap = False
    return lines


def _word_for_points(lines: list[Line]) -> str:
    """The list's word for points. In an unknown language, the commonest word after a number."""
    words = [
        word
        for line in lines
        for word in re.findall(r"\d ?([^\W\d]+)[)\]]", line.text)
        if not _NOT_POINTS.fullmatch(word)
    ]
    if not words or any(re.fullmatch(_POINTS, word, re.IGNORECASE) for word in words):
        return _POINTS
    stem, times = Counter(word[:2] for word in words).most_common(1)[0]
    return rf"{_POINTS}|{stem}[^\W\d]*" if times > 1 else _POINTS


def _set_prices(lines: list[Line], price: Price, pattern: str) -> None:
    search = re.compile(pattern, re.IGNORECASE).search
    found = [(line, match) for line in lines if not line.price and (match := search(line.text))]
    is_usual = len(found) >= sum(line.price is not None for line in lines)
    uses_dashes = any(line.price and re.search(r" [-–—] \d", line.text) for line in lines)
    for line, match in found:
        # A number with no word beside it may be anything: “Drops: 2”, or “M(4) T(3) W(1)”.
        if price is Price.LOOSE and not (is_usual or (uses_dashes and ":" not in match[0])):
            continue
        if price is Price.BRACKETED and re.search(r"\(\d+\) ?[^ (]", line.text):
            continue
        try:
            line.points = whole_number(match["points"])
        except ValueError as error:
            if line.bullet:
                continue
            raise BadFile(f"Line {line.number}: {error} of points.") from error
        line.price, line.is_surcharge = price, bool(match.groupdict().get("plus"))
        line.name, line.equipment = line.text[: match.start()], line.text[match.end() :]
        if not line.name:  # 90 pts - Boss, Axe
            line.name, _, line.equipment = line.equipment.partition(", ")


def _read_name(line: Line) -> None:
    if line.price is None:
        line.name, _, line.equipment = line.text.partition(":")
    elif (slot := _SLOT.fullmatch(line.name.strip())) and (
        slot["number"] or is_category(slot["category"])
    ):
        line.slot, line.name = slot["category"].strip(), slot["name"]
    if line.price and not line.is_marked_heading:
        line.name = re.sub(r"^\[[^\]]*\](?= \w)|\[[A-Z ]+\]", "", line.name)  # [WARLORD]
    line.equipment = line.equipment.strip(" :")
    line.name, line.count = split_count(line.name.strip(f"{_MARKS}:,.@"))
    if line.count is None:
        if match := re.fullmatch(r"(\d{1,3}) (\D.*)", line.name):
            line.name, line.count = match[2], int(match[1])
        elif line.price and (match := re.fullmatch(r"(.+?) ?[(\[](\d{1,3})[)\]]", line.name)):
            line.name, line.count = match[1], int(match[2])
