"""Where a passage stands once a fix has moved it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from storylint.lsp import Json
from storylint.lsp.drafts import Revision
from storylint.lsp.positions import LineIndex

if TYPE_CHECKING:
    from storylint.rules.finding import Finding, Fix

_MOST_WORDS = 300


def landing(finding: Finding, fix: Fix, revision: Revision) -> Json | None:
    """A range in the text after the fix. It is found by its words, since a move may wrap them anew."""
    from storylint.document import apply_edits

    words = re.findall(r"\w+", revision.text[finding.start : finding.end])[:_MOST_WORDS]
    if finding.family != "order" or not words:
        return None
    after = apply_edits(revision.text, fix.edits)
    growth = {edit: len(edit.text) - (edit.end - edit.start) for edit in fix.edits}
    arrival = max(growth, key=growth.__getitem__)
    near = arrival.start + sum(size for edit, size in growth.items() if edit.start < arrival.start)
    places = re.finditer(r"\b" + r"\W+".join(words) + r"\b[^\w\s]*", after)
    found = min(places, key=lambda place: abs(place.start() - near), default=None)
    return LineIndex(after, revision.encoding).range(*found.span()) if found else None
