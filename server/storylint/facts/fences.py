"""A timeline that is set in a code fence, to keep its columns straight."""

import re
from collections.abc import Iterator

from storylint.document import Document, Prose
from storylint.document.readers.projection import placed

TIMELINE_HEADING = re.compile(r".*\b(time ?line|chronology|sequence of events)\b", re.IGNORECASE)
_ROW = re.compile(r"^[ \t]*(\S.*?)[ \t]*\r?$", re.MULTILINE)
_A_TIME = re.compile(r"\d:\d\d")
_OPENS_WITH_TIME = re.compile(r"[-*\[~ ]*(?:\d{4}-\d\d-\d\d[ T]|[A-Z][a-z]{2} \d\d?,? )?\d\d?:\d\d")


def fenced_entries(document: Document) -> Iterator[tuple[Prose, int]]:
    """With their block. A fence that does not open its section is a log, which is quoted and not claimed."""
    if document.twin and document.origins:
        yield from ((placed(document.origins, prose), index) for prose, index in fenced_entries(document.twin))
        return
    blocks = document.blocks
    for index, block in enumerate(blocks):
        if block.kind != "other" or not document.text.startswith(("```", "~~~"), block.start):
            continue
        above = [(other.kind, document.text[other.start : other.end]) for other in blocks[max(index - 2, 0) : index]]
        if above and above[-1][0] == "paragraph" and not _A_TIME.search(above[-1][1]):
            above.pop()
        if above and above[-1][0] == "heading" and TIMELINE_HEADING.match(above[-1][1]):
            rows = _ROW.finditer(document.text, block.start, block.end)
            yield from ((Prose(*row.span(1), row[1]), index) for row in rows if _OPENS_WITH_TIME.match(row[1]))
