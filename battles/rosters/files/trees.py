"""BattleScribe's XML and New Recruit's JSON, as the one tree that both hold."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from campaign.web.files.raw import BadFile
from campaign.web.files.text import quoted, tidy

from .army_list import MAX_NAME, MAX_POINTS

MAX_DEPTH = 64
MAX_ELEMENTS = 500_000
MAX_JSON_VALUES = 1_000_000
_TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep."
_NO_ROSTER = "This is not a BattleScribe or New Recruit roster: it has no “roster” at the top."

Node = dict[str, Any]


def from_xml(text: str) -> Node:
    depth = 0
    try:
        steps = iterparse(io.StringIO(text), ("start", "end"), forbid_dtd=True)
        for count, (step, element) in enumerate(steps):
            depth += 1 if step == "start" else -1
            if depth > MAX_DEPTH:
                raise BadFile(_TOO_DEEP)
            if count > 2 * MAX_ELEMENTS:
                raise BadFile(f"The file has more than {MAX_ELEMENTS:,} XML elements.")
            if count == 0 and _tag(element) != "roster":
                raise BadFile(_NO_ROSTER)
    except DefusedXmlException as error:
        raise BadFile("The file declares XML entities or a DTD, which no roster needs.") from error
    except ParseError as error:
        raise BadFile(f"Line {error.position[0]}: the XML is damaged or cut short.") from error
    return _node(element)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _node(element: Element) -> Node:
    return element.attrib | {_tag(group): [_node(each) for each in group] for group in element}


def from_json(text: str) -> Node:
    # Counted before parsing, which takes thirty times the memory of a file full of `{},`.
    if sum(map(text.count, "{[,")) > MAX_JSON_VALUES:
        raise BadFile(f"The JSON has more than {MAX_JSON_VALUES:,} values, which no roster needs.")
    try:
        tree = json.loads(text)
    except RecursionError as error:
        raise BadFile(_TOO_DEEP) from error
    except json.JSONDecodeError as error:
        raise BadFile(f"Line {error.lineno}: the JSON is damaged or cut short.") from error
    except ValueError as error:
        raise BadFile("The JSON holds a number too long to read.") from error
    level = [tree]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in inside for each in values if isinstance(each, dict | list)]
    if level:
        raise BadFile(_TOO_DEEP)
    roster = tree.get("roster")
    if not isinstance(roster, dict):
        raise BadFile(_NO_ROSTER)
    return roster


def children(node: Node, key: str) -> list[Node]:
    found = node.get(key) or []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise BadFile(f"{quoted(name_of(node))}: its “{key}” are not a list of entries.")
    return found


def within(selection: Node) -> Iterator[Node]:
    """The selection and all that is nested in it."""
    yield selection
    for child in children(selection, "selections"):
        yield from within(child)


def text_of(node: Node, key: str) -> str:
    return tidy(str(node.get(key) or ""))[:MAX_NAME]


def name_of(node: Node) -> str:
    return text_of(node, "customName") or text_of(node, "name")


def number_in(node: Node, value: object, what: str) -> Decimal:
    with suppress(ArithmeticError):
        if abs(number := Decimal(str(value))) <= 100 * MAX_POINTS:
            return number
    raise BadFile(
        f"{quoted(name_of(node))}: its {what}, {quoted(str(value))}, is not a usable number."
    )
