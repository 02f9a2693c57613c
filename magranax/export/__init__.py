"""A whole campaign out to a file, in from one, or copied."""

from .archive import export_campaign, import_campaign
from .copying import copy_campaign, reuse_setup

__all__ = ["copy_campaign", "export_campaign", "import_campaign", "reuse_setup"]
