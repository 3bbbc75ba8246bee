"""Work on many documents: finding drafts, learning a profile from finished ones, and comparing versions."""

from storylint.library.find import find_drafts

__all__ = ["find_drafts"]
