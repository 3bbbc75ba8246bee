"""Edits inside a Markdown grid table, which is no table once its walls are out of line."""

import re
from dataclasses import replace

from storylint.document.dialects.grid_tables import TABLE
from storylint.document.edits import apply_edits
from storylint.document.types import Document, Edit, Fix

_TO_WALL = re.compile(r"([^|\r\n]*?)( *+)\|")
_WALL = re.compile(r"[|\r\n]")


def may_have_grid(document: Document) -> bool:
    return "+" in document.text and "-+" in document.text


def _padded(text: str, edit: Edit) -> Edit | None:
    """The cell's padding makes up the difference."""
    rest = _TO_WALL.match(text, edit.end)
    if not rest or _WALL.search(text, edit.start, edit.end) or _WALL.search(edit.text):
        return None
    padding = len(rest[2]) - len(edit.text) + edit.end - edit.start
    if padding == len(rest[2]):
        return edit
    return Edit(edit.start, rest.end(2), edit.text + rest[1] + " " * padding) if padding >= 0 else None


def fitted_to_grids(document: Document, fix: Fix) -> Fix | None:
    """None if there is no room in a cell, or if it would change more than one line of one."""
    text = document.text
    tables = list(TABLE.finditer(text))
    # A table may move whole.
    if sorted(TABLE.findall(apply_edits(text, fix.edits))) == sorted(table[1] for table in tables):
        return fix
    edits: list[Edit] = []
    for edit in sorted(fix.edits, key=lambda edit: edit.start):
        is_inside = any(table.start() < edit.end and edit.start < table.end() for table in tables)
        fitted = _padded(text, edit) if is_inside else edit
        if fitted is None or (edits and fitted.start < edits[-1].end):
            return None
        edits.append(fitted)
    return replace(fix, edits=tuple(edits))
