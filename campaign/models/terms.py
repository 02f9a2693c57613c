from functools import lru_cache

from django.core.validators import RegexValidator
from django.db import models

from campaign.engine.state.terms import MAX_TERM, TERMS, Term, Terms

ONE_TERM = RegexValidator(
    r"\A\s*[^/\s][^/\n]*(/[^/\n]*)?\Z",
    "Write the word, or the word and its plural with one / between them.",
)


def term_column(name: str) -> str:
    return f"term_{name}"


class TermColumns(models.Model):
    """A column for each of the engine's terms, added below."""

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return _parsed(*(getattr(self, term_column(name)) for name in TERMS))


@lru_cache(maxsize=64)
def _parsed(*written: str) -> Terms:
    return Terms(*map(Term.parse, written))


for name, about in TERMS.items():
    models.CharField(
        max_length=MAX_TERM, default=about.usual.written, validators=[ONE_TERM]
    ).contribute_to_class(TermColumns, term_column(name))
