"""Puts the review on a draft's boxes: each sentence's categories, a mark on each finding, and its note below."""

import re
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from storylint.document import Document, Prose
from storylint.document.characters import COLOUR_CODE, INVISIBLE
from storylint.review import Review
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.views.draft.boxes import Box
from storylint.views.draft.layout import laid_out

_UNSHOWN = re.compile(rf"{COLOUR_CODE.pattern}|[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_NONE = -1


class Stretch(NamedTuple):
    # None for a line break.
    text: str | None
    styles: tuple[str, ...]
    # The gravest that covers it.
    finding: Finding | None


class Piece(NamedTuple):
    """A sentence, a heading or a cell's words; or what lies between two of them."""

    # Its offset in the draft, which links lead to.
    anchor: int | None
    categories: tuple[str, ...]
    stretches: list[Stretch]


def _proses(document: Document) -> list[Prose]:
    front = document.front_matter.summary if document.front_matter else ()
    return [*document.sentences, *document.scraps, *document.headings, *front]


def _painted(length: int, extents: Sequence[Prose | Finding]) -> "array[int]":
    """For each character, the index of the first extent that covers it."""
    owners = array("i", [_NONE]) * (length + 1)
    for index, extent in reversed(list(enumerate(extents))):
        owners[extent.start : extent.end] = array("i", [index]) * (extent.end - extent.start)
    return owners


def _holders(box: Box) -> Iterator[Box]:
    """What a note can stand below. One in a table would break its columns."""
    for child in box.children:
        yield from _holders(child) if child.kind in ("quote", "aside", "list", "item") else [child]


class Annotated:
    """Boxes count into the draft's Markdown, and findings and anchors into its source."""

    def __init__(self, analysis: Analysis, review: Review) -> None:
        document, markdown = analysis.document, analysis.document.as_markdown
        self.root = laid_out(markdown)
        self._origins = document.origins.starts if document.origins else range(len(document.text) + 1)
        self._findings = [point.finding for point in review.points]
        self._marks = _painted(len(document.text), self._findings)
        self._owners = _painted(len(markdown.text), _proses(markdown))
        self._starts = [prose.start for prose in _proses(document)]
        self._categories = dict(enumerate(label.categories for label in analysis.labels if analysis.is_story))
        self._anchors, self._unplaced = sorted(self._starts), set(self._starts)
        # Indices into the report's findings.
        self.notes: defaultdict[Box, list[int]] = defaultdict(list)
        holders = sorted(_holders(self.root), key=self._origin) or [self.root]
        for point in sorted(review.points, key=attrgetter("index")):
            above = bisect_right(holders, point.finding.start, key=self._origin)
            self.notes[holders[max(above - 1, 0)]].append(point.index)

    def _origin(self, box: Box) -> int:
        return self._origins[min(box.start, len(self._origins) - 1)]

    def anchor_of(self, offset: int) -> int | None:
        """Of the piece that holds an offset."""
        return self._anchors[max(bisect_right(self._anchors, offset) - 1, 0)] if self._anchors else None

    def _letters(self, box: Box) -> Iterator[tuple[int, tuple[tuple[str, ...], int, bool], str]]:
        """Each with the piece that owns it, and how it looks."""
        for run in box.runs:
            letters = _UNSHOWN.sub(lambda found: INVISIBLE * len(found[0]), run.text)
            for index, letter in enumerate("\n" if run.tag == "br" else letters):
                at, is_placed = min(run.start + index, run.end - 1), run.start < run.end
                owner, mark = (self._owners[at], self._marks[self._origins[at]]) if is_placed else (_NONE, _NONE)
                yield owner, (run.styles, mark, bool(run.tag)), letter.replace(INVISIBLE, "")

    def pieces(self, box: Box) -> Iterator[Piece]:
        """Ask once for each box, since an anchor is given only once."""
        for owner, letters in groupby(self._letters(box), itemgetter(0)):
            stretches = [
                Stretch(
                    None if is_break else "".join(map(itemgetter(2), alike)),
                    styles,
                    None if mark == _NONE else self._findings[mark],
                )
                for (styles, mark, is_break), alike in groupby(letters, itemgetter(1))
            ]
            anchor = self._starts[owner] if owner != _NONE and self._starts[owner] in self._unplaced else None
            self._unplaced.discard(anchor)
            yield Piece(anchor, self._categories.get(owner, ()), stretches)
