"""Making a map by chance, on which every world is connected and every objective can be met.

Nothing here but the page and its form needs Django.
"""

from .generator import generate
from .wishes import CannotGenerate, Wishes

__all__ = ["CannotGenerate", "Wishes", "generate"]
