from .reports import Report
from .stories import Photo, WriteUp

__all__ = ["Photo", "Report", "WriteUp"]
