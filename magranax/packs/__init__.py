"""A campaign's whole set-up as one file, and starting a campaign from one."""

from .files import read_pack, write_pack
from .pack import Pack, unpacked
from .shipped import shipped_pack

__all__ = ["Pack", "read_pack", "shipped_pack", "unpacked", "write_pack"]
