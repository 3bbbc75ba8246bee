"""Drafts a summary from the story's own sentences."""

from storylint.summary.draft.section import draft_summary

__all__ = ["draft_summary"]
