"""HexJSON: one world, as offset coordinates in which `r` grows upward."""

import json
import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from campaign.engine.state.board import place_name
from campaign.engine.state.tiles import TileKind
from campaign.web.files.raw import BadFile, decode, is_zip
from campaign.web.files.sheets import Row
from campaign.web.files.text import quoted, tidy, whole_number

from .rows import MAX_HEXES, MAX_NAME, MapFile, build_map

LAYOUTS = ("odd-r", "even-r", "odd-q", "even-q")
_MAX_SPAN = 9998  # so that every column has a name


def looks_like_json(data: bytes) -> bool:
    return not is_zip(data) and bool(re.match(r"\s*(\{|\[\s*[{\]])", decode(data)))


def read_hexjson(data: bytes, filename: str, tiles: Mapping[str, TileKind]) -> MapFile:
    layout, hexes = _document(decode(data))
    problems = []
    keys: dict[tuple[int, int], str] = {}
    for key, hex in hexes.items():
        try:
            q, r = _coordinate(hex, "q"), _coordinate(hex, "r")
        except ValueError as error:
            problems.append(f"Hex {quoted(key)}: {error}.")
            continue
        if (first := keys.setdefault((q, r), key)) != key:
            problems.append(
                f"Hexes {quoted(first)} and {quoted(key)} share a position: q {q}, r {r}."
            )
    if problems:
        raise BadFile(*problems)

    name = tidy(re.sub(r"[-_]", " ", PurePath(filename).stem)).title()[:MAX_NAME] or "World"
    words = re.findall(r"[A-Z0-9]+", name.upper()) or ["W"]
    code = ("".join(word[0] for word in words) if len(words) > 1 else words[0])[:3]
    world = {"world": name, "kind": "planet", "code": code, "points": "500"}
    found = build_map(
        (
            Row(f"Hex {quoted(key)}", world | {"hex": place, "name": _name(hexes[key])})
            for key, place in zip(keys.values(), _places(layout, list(keys)), strict=True)
        ),
        tiles,
    )
    found.notes.append("HexJSON has no tiles or points, so every hex is plain and worth 500.")
    if layout.endswith("q"):
        found.notes.append("The flat-topped hexes were turned by 30°. The same hexes touch.")
    return found


def _document(text: str) -> tuple[str, dict[str, Any]]:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})."
        ) from error
    except (RecursionError, ValueError) as error:
        raise BadFile("This JSON is nested too deeply, or has too long a number.") from error
    if not isinstance(document, dict) or not isinstance(document.get("hexes"), dict):
        raise BadFile("This is not HexJSON: it needs “hexes”, an object that holds each hex.")
    layout = str(document.get("layout", "")).strip().lower()
    if layout not in LAYOUTS:
        cause = f"The layout {quoted(layout)} is not known" if layout else "“layout” is missing"
        raise BadFile(f"{cause}. Use one of {', '.join(LAYOUTS)}.")
    if not document["hexes"]:
        raise BadFile("The map has no hexes.")
    if len(document["hexes"]) > MAX_HEXES:
        raise BadFile(f"The map has more than {MAX_HEXES:,} hexes.")
    return layout, document["hexes"]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and (isinstance(value, dict) or found[key] != value):
            raise BadFile(f"The key {quoted(key)} is given twice in one object.")
        found[key] = value
    return found


def _coordinate(hex: object, axis: str) -> int:
    if not isinstance(hex, dict) or hex.get(axis) is None:
        raise ValueError(f"“{axis}” is missing")
    value = hex[axis]
    if isinstance(value, float) and not value.is_integer():
        raise ValueError(f"{quoted(str(value))} is not a whole number")
    return whole_number(str(value))


def _name(hex: dict[str, Any]) -> str:
    return tidy(str(hex.get("n") or hex.get("name") or ""))


def _places(layout: str, positions: list[tuple[int, int]]) -> list[str]:
    """Our name for each position. Across a row, `x` counts half hexes."""
    shifted = 1 if layout.startswith("odd") else 0
    if layout.endswith("r"):
        points = [(-r, 2 * q + (r % 2 == shifted)) for q, r in positions]
    else:
        # Up a column, count half hexes too; the slanting lines of hexes then become our rows.
        heights = [(q, 2 * r + (q % 2 == shifted)) for q, r in positions]
        points = [(row := (-height - q) // 2, 2 * q + row) for q, height in heights]
    top = min(row for row, _ in points)
    places = [(row - top, (x - (row - top) % 2) // 2) for row, x in points]
    left = min(column for _, column in places)
    if max(max(row, column - left) for row, column in places) > _MAX_SPAN:
        raise BadFile(f"Some hexes are more than {_MAX_SPAN:,} rows or columns apart.")
    return [place_name(row, column - left + 1) for row, column in places]
