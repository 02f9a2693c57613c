import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

import rulesets
from rulesets.core.errors import quoted

MOST_BYTES = 1_000_000


class Command(BaseCommand):
    help = "Answer a dice question, given as JSON. docs/dice.md has the format."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the question's file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        asked = _read(file)
        if isinstance(asked, list):
            answer: object = [_answer(each, f"question {n}: ") for n, each in enumerate(asked, 1)]
        else:
            answer = _answer(asked, "")
        self.stdout.write(json.dumps(answer))


def _answer(asked: object, place: str) -> dict[str, Any]:
    if isinstance(asked, dict) and "question" in asked:
        asked = asked["question"]
    try:
        return rulesets.answer(asked)
    except rulesets.BadInput as error:
        raise CommandError(f"{place}{error}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of a repeated key, and answer half of the question."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise CommandError(f"The key {quoted(key)} is given {times} times in one object.")
    return dict(pairs)


def _read(file: str) -> object:
    name = "Standard input" if file == "-" else file
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with Path(file).open("rb") as opened:
                data = opened.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise CommandError(f"{name} is larger than the limit of {MOST_BYTES:,} bytes.")
        if not data.strip():
            raise CommandError(f"{name} is empty.")
        return json.loads(data, object_pairs_hook=_object)
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise CommandError(
            f"{name} is not UTF-8 at byte {error.start}: save it as UTF-8."
        ) from None
    except RecursionError:
        raise CommandError(f"{name} is nested too deeply to be a question.") from None
    except ValueError as error:
        raise CommandError(f"{name} is not JSON: {error}.") from None
