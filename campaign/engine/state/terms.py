"""A campaign's own words for the things that have a Magranax name.

Each term is declared here and nowhere else. The campaign's column and the GM's form are made
from `TERMS`.
"""

# ruff: noqa: RUF009 (`term` makes a dataclass field)

import re
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Self

from campaign.engine.words import article, capital, plural_noun

MAX_TERM = 60


class Term(str):
    """A noun as it stands inside a sentence. The string itself is the singular."""

    plural: str

    def __new__(cls, singular: str, plural: str = "") -> Self:
        term = super().__new__(cls, singular)
        term.plural = plural or plural_noun(singular)
        return term

    @classmethod
    def parse(cls, written: str) -> Self:
        """Reads "voyage", or for a plural that cannot be guessed, "raid by sea / raids by sea"."""
        singular, _, plural = written.partition("/")
        return cls(singular.strip(), plural.strip())

    @property
    def written(self) -> str:
        return str(self) if self.plural == plural_noun(self) else f"{self} / {self.plural}"

    @property
    def with_article(self) -> str:
        return f"{article(self)} {self}"

    @property
    def heading(self) -> str:
        return capital(self)

    def counted(self, count: int) -> str:
        return f"{count} {self if count == 1 else self.plural}"


@dataclass(frozen=True)
class About:
    usual: Term  # in Magranax
    plain: Term  # for any other setting to start from
    label: str
    example: str  # a sentence that has the usual term in it


def term(usual: str, plain: str, label: str, example: str) -> Any:
    about = About(Term(usual), Term(plain), label, example)
    return field(default=about.usual, metadata={"about": about})


@dataclass(frozen=True)
class Terms:
    primary_hq: Term = term(
        "Primary HQ", "Commander", "Senior leaders", "A Primary HQ leads the army."
    )
    secondary_hq: Term = term(
        "Secondary HQ", "Officer", "Junior leaders", "The banner goes to a Secondary HQ."
    )
    elites: Term = term("Elites", "Special", "Picked units", "Add an Elites unit.")
    basic: Term = term("Basic", "Core", "Ordinary units", "Add a Basic unit.")
    support: Term = term("Support", "Support", "Heavy units", "Add a Support unit.")
    planet: Term = term("planet", "land", "A main world", "Hold a hex on each planet.")
    move: Term = term(
        "spaceport move", "long move", "A move across the map", "You have 2 spaceport moves left."
    )
    move_attack: Term = term(
        "spaceport attack",
        "surprise attack",
        "Such a move onto an enemy’s hex",
        "This battle is a spaceport attack.",
    )
    storm: Term = term(
        "warp storm", "storm", "What blights an enemy’s hex", "That hex is under a warp storm."
    )
    webway: Term = term(
        "webway", "secret path", "The way that extra moves take", "They slipped through the webway."
    )
    battle_barge: Term = term(
        "battle barge",
        "reserve force",
        "What backs an attack across the map",
        "They called in their battle barge.",
    )
    big_waaagh: Term = term(
        "big Waaagh", "rampage", "Extra claims after a victory", "The big Waaagh adds a claim."
    )
    little_waaagh: Term = term(
        "little Waaagh",
        "fighting retreat",
        "A claim after a defeat",
        "The little Waaagh follows a minor defeat.",
    )
    greater_good: Term = term(
        "greater good",
        "common cause",
        "What a hex is given up for",
        "They gave up a hex for the greater good.",
    )

    @property
    def webway_move(self) -> Term:
        return Term(f"{self.webway} move")

    def role(self, role: str) -> Term:
        """The name of a force role, such as `Role.ELITES`."""
        name: Term = getattr(self, role)
        return name

    def reword(self, phrase: str) -> str:
        """One of the site's fixed phrases, such as a label, in this campaign's words.

        Never pass what people typed: an army may well be called "Warp Storm".
        """
        return _USUAL.sub(self._replacement, phrase) if self._changed else phrase

    def fill(self, phrase: str, **values: str) -> str:
        """Rewords a phrase and fills in its `{fields}`. A brace in a term is not a field."""

        def replacement(found: re.Match[str]) -> str:
            return self._replacement(found).replace("{", "{{").replace("}", "}}")

        return (_USUAL.sub(replacement, phrase) if self._changed else phrase).format(**values)

    @cached_property
    def _changed(self) -> bool:
        return self.written != MAGRANAX.written

    def _replacement(self, found: re.Match[str]) -> str:
        name, is_plural = _NAMES[found["term"].lower()]
        own: Term = getattr(self, name)
        words = own.plural if is_plural else own.with_article if found["article"] else own
        opens_sentence = found.string[: found.start()][-2:] in ("", ". ")
        return capital(words) if opens_sentence and found[0][0].isupper() else words

    @property
    def written(self) -> dict[str, str]:
        """Each term by name, as a GM types it."""
        return {name: getattr(self, name).written for name in TERMS}


TERMS: dict[str, About] = {each.name: each.metadata["about"] for each in fields(Terms)}
MAGRANAX = Terms()
PLAIN_TERMS = Terms(**{name: about.plain for name, about in TERMS.items()})

_NAMES = {
    words.lower(): (name, words != about.usual)
    for name, about in TERMS.items()
    for words in (about.usual.plural, about.usual)
}
_SPELLINGS = [
    spelling
    for about in TERMS.values()
    for words in (about.usual.plural, about.usual)
    for spelling in (words, capital(words))
]
_USUAL = re.compile(rf"\b(?P<article>[Aa]n? )?(?P<term>{'|'.join(_SPELLINGS)})\b")
