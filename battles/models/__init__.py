from .reports import Report

__all__ = ["Report"]
