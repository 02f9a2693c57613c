"""Every kind of command, and which kinds a stretch of play has used."""

import importlib
import inspect
import pkgutil
from contextlib import contextmanager
from unittest.mock import patch

from campaign import engine
from campaign.engine.commands import Command


def every_command():
    """The classes, by their names."""
    found = pkgutil.walk_packages(engine.__path__, "campaign.engine.")
    return {
        name: kind
        for module in found
        for name, kind in inspect.getmembers(importlib.import_module(module.name), inspect.isclass)
        if issubclass(kind, Command) and not inspect.isabstract(kind)
    }


@contextmanager
def noting_kinds():
    """Gives a set that fills with the names of the commands and the kinds of their events."""
    seen, perform = set(), engine.perform

    def noting(game, command, dice):
        events = perform(game, command, dice)
        seen.update([type(command).__name__], (event["kind"] for event in events))
        return events

    with patch.object(engine, "perform", noting):
        yield seen
