"""A story's own summary: what it keeps, what it contradicts, and a first draft of it."""

from storylint.summary.draft import draft_summary
from storylint.summary.key_facts import checklist
from storylint.summary.types import Checklist, KeyFact

__all__ = ["Checklist", "KeyFact", "checklist", "draft_summary"]
