"""Every kind of condition by its stored name, in the order that the admin form offers them."""

from . import hexes, marked, sacrifices, tallies
from .base import Condition

_KINDS: list[type[Condition]] = [
    hexes.HoldHexes,
    hexes.HoldShare,
    hexes.HoldConnected,
    hexes.HoldNamedHex,
    hexes.ConfirmHexes,
    tallies.TakeSouls,
    tallies.SlayHqs,
    sacrifices.MakeSacrifices,
    marked.TargetsFall,
    marked.BeatTargets,
]
CONDITIONS = {each.kind: each for each in _KINDS}
TALLIES = {each.kind: each for each in _KINDS if issubclass(each, tallies.Tally)}
