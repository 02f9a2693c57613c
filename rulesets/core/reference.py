"""A rule set's data files, and its reference: rules in words, and tables."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .dice import tidy

_STRAIGHT = str.maketrans("‘’ʼ´′“”″", "'''''\"\"\"")


def load(beside: str, name: str) -> dict[str, Any]:
    """The TOML file `name` in the folder of the module whose `__file__` is `beside`."""
    return tomllib.loads(Path(beside).with_name(name).read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Entry:
    """`ruling` is what Magranax decided where the rule set's author left it open."""

    name: str
    text: str = ""
    ruling: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    entries: Sequence[Entry] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


def sections(beside: str, file: str = "reference.toml") -> list[Section]:
    """The file has a table for each section, and in it the text of each entry by name."""
    return [
        Section(
            title,
            [
                Entry(name, entry) if isinstance(entry, str) else Entry(name, **entry)
                for name, entry in entries.items()
            ],
        )
        for title, entries in load(beside, file).items()
    ]


def _comparable(text: str) -> str:
    """Text to search by. Phones type curly quotes, and no keyboard has our minus or times sign."""
    return tidy(text.translate(_STRAIGHT))


def search(reference: Sequence[Section], query: str) -> list[Section]:
    """The entries and rows that hold every word, counting their section's title."""
    words = _comparable(query).split()

    def holds(*texts: str) -> bool:
        whole = _comparable(" ".join(texts))
        return all(word in whole for word in words)

    found = [
        replace(
            section,
            entries=[e for e in section.entries if holds(section.title, e.name, e.text, e.ruling)],
            rows=[row for row in section.rows if holds(section.title, *row)],
        )
        for section in reference
    ]
    return [section for section in found if section.entries or section.rows]
