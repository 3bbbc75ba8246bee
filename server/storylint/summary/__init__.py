"""A story's own summary: what it keeps, what it contradicts, and a first draft of it."""

from storylint.summary.types import Checklist, KeyFact

__all__ = ["Checklist", "KeyFact"]
