"""Why a chat service or a push service did not take a notice."""

from dataclasses import dataclass
from datetime import timedelta


@dataclass
class Failure(Exception):
    why: str
    retry: bool = False
    rest: timedelta | None = None  # as the service asks
    gone: bool = False  # nothing more can be sent to this address
