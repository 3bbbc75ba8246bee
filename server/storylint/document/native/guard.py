"""A fix to a draft with a reader is tried on a copy, whose markup must be as it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from storylint.document.edits import apply_edits
from storylint.document.native.nodes import path_to
from storylint.document.parser import parse
from storylint.document.readers import page_of, reader_of
from storylint.document.readers.tree import marks_of
from storylint.document.types import Document, Edit, Fix

# These come and go with the words that a fix adds or moves.
_FLUID = ("paragraph", "item", "list", "heading")
# One such word in place of another changes no markup, so the draft need not be read again.
_WORD = re.compile(r"[^\W\d_]+(?:['’ -][^\W\d_]+)*")


def _markup(document: Document, gone: Sequence[Edit] = ()) -> Iterator[tuple[str, str]]:
    """Its blocks and marks, with what no fix changes in them, but for those that are deleted whole."""
    page = page_of(document.text, document.syntax)
    yield from (("field", name) for name in page.fields)
    for node in page.root.walk():
        if node.kind not in _FLUID:
            yield node.kind, document.text[node.start : node.end] if node.kind in ("code", "picture") else ""
        for mark in marks_of(node.inline):
            if not any(edit.start <= mark.start and mark.end <= edit.end for edit in gone):
                yield f"{mark.style} mark", mark.address


def keeps_markup(before: Document, after: Document, gone: Sequence[Edit] = ()) -> bool:
    """A summary may bring words in code type with it, and a heading may be a bold line."""
    old, new = Counter(_markup(before, gone)), Counter(_markup(after))
    allowed = ["code", "bold"] if len(after.headings) > len(before.headings) else ["code"]
    return not old - new and set(new - old) <= {(f"{style} mark", "") for style in allowed}


def _is_sound(document: Document, fix: Fix) -> bool:
    text = document.text
    if any(one.end > other.start for one, other in pairwise(fix.edits)):
        return False
    if all(_WORD.fullmatch(text, edit.start, edit.end) and _WORD.fullmatch(edit.text) for edit in fix.edits):
        return True
    after = parse(apply_edits(text, fix.edits), document.syntax)
    is_deletion = not any(edit.text for edit in fix.edits)
    if len(after.headings) < len(document.headings) or not keeps_markup(document, after, fix.edits * is_deletion):
        return False
    if fix.prompt and len(after.placeholders) <= len(document.placeholders):
        return False
    if all(edit.start == edit.end and not edit.text.startswith(" ") for edit in fix.edits):
        return not Counter(own.text for own in document.sentences) - Counter(own.text for own in after.sentences)
    return is_deletion or len(after.sentences) >= len(document.sentences)


def fitted_to_markup(document: Document, fix: Fix) -> Fix | None:
    """With whatever else its format needs changed. None if it would harm the markup."""
    reader = reader_of(document.syntax)
    fitted = [reader.fit(document.text, path_to(document, edit.start, edit.end), edit) for edit in fix.edits]
    edits = tuple(sorted((edit for own in fitted for edit in own), key=lambda edit: (edit.start, edit.end)))
    # Whatever a prompt needs in order to stand alone is typed over with it.
    alone = reader.paragraph(fix.prompt) if fix.prompt and reader.has_lines else None
    fix = replace(fix, edits=edits, prompt=alone if alone and alone in edits[0].text else fix.prompt) if edits else fix
    return fix if all(fitted) and _is_sound(document, fix) else None
