"""A draft as a reviewer reads it: prose without markup, with each finding marked and set beside its paragraph."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from storylint.document import Block, Document, Prose
from storylint.review import Review
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis


@dataclass(frozen=True)
class Piece:
    """A sentence, a heading or a prompt."""

    start: int
    # Stretches of its text, each with the gravest finding that covers it.
    runs: list[tuple[str, Finding | None]]
    categories: tuple[str, ...] = ()


@dataclass
class Passage:
    # A block's kind, or `front` for a summary in the front matter.
    kind: str
    # A heading's, and else 0.
    level: int
    pieces: list[Piece]
    # Indices into the report's findings.
    notes: list[int] = field(default_factory=list)


class _Entry(NamedTuple):
    prose: Prose
    # Where its block's line starts, which the cells of a table row share.
    line: int
    kind: str
    categories: tuple[str, ...] = ()
    level: int = 0


def overlapping(proses: Sequence[Prose], start: int, end: int) -> range:
    """`proses` are in reading order."""
    return range(bisect_right(proses, start, key=attrgetter("end")), bisect_left(proses, end, key=attrgetter("start")))


def _runs(prose: Prose, findings: Sequence[Finding]) -> list[tuple[str, Finding | None]]:
    def inside(offset: int) -> int:
        return bisect_left(range(len(prose.text)), offset, key=lambda i: prose.source_span(i, i + 1).start)

    marks = [(inside(finding.start), inside(finding.end), finding) for finding in findings]
    cuts = sorted({0, len(prose.text), *(cut for first, last, _ in marks for cut in (first, last))})
    return [
        (prose.text[start:end], next((finding for first, last, finding in marks if first <= start < last), None))
        for start, end in pairwise(cuts)
    ]


def _line(document: Document, block: Block, kind: str) -> int:
    return document.text.rfind("\n", 0, block.start) + 1 if kind == "cell" else block.line


def _entries(analysis: Analysis) -> list[_Entry]:
    document = analysis.document
    entries = [_Entry(prose, -1, "front") for prose in (document.front_matter.summary if document.front_matter else ())]
    entries += (_Entry(heading, heading.start, "heading", level=heading.level) for heading in document.headings)
    entries += (
        _Entry(
            sentence,
            _line(document, document.blocks[sentence.block], document.blocks[sentence.block].kind),
            sentence.kind,
            label.categories if analysis.is_story else (),
        )
        for sentence, label in zip(document.sentences, analysis.labels, strict=True)
    )
    # A timeline's times and a template's prompts are no sentences, yet a reader needs them.
    for scrap in document.scraps:
        block = document.blocks[scrap.block]
        kind: str = "cell" if scrap.is_header else block.kind
        entries.append(_Entry(scrap, _line(document, block, kind), kind))
    others = [
        (b.start, b.end, _line(document, b, "cell"), "cell")
        for b in document.blocks
        if b.kind == "cell" and not b.sentences
    ]
    others += ((p.start, p.end, p.start, "paragraph") for p in document.placeholders)
    entries.sort(key=lambda entry: entry.prose.start)
    proses = [entry.prose for entry in entries]
    for start, end, line, kind in others:
        if not (clash := overlapping(proses, start, end)):
            proses.insert(clash.start, Prose(start, end, document.text[start:end]))
            entries.insert(clash.start, _Entry(proses[clash.start], line, kind))
    return entries


def passages(analysis: Analysis, review: Review) -> list[Passage]:
    entries = _entries(analysis)
    proses = [entry.prose for entry in entries]
    marks: dict[int, list[Finding]] = {}
    for finding in (point.finding for point in review.points):
        for index in overlapping(proses, finding.start, finding.end):
            marks.setdefault(index, []).append(finding)
    found = []
    for _, group in groupby(enumerate(entries), key=lambda item: item[1].line):
        items = [*group]
        pieces = [Piece(e.prose.start, _runs(e.prose, marks.get(i, ())), e.categories) for i, e in items]
        found.append(Passage(items[0][1].kind, items[0][1].level, pieces))
    starts = [passage.pieces[0].start for passage in found]
    for point in sorted(review.points if found else (), key=attrgetter("index")):
        found[max(bisect_right(starts, point.finding.start) - 1, 0)].notes.append(point.index)
    return found


def anchor_of(found: Sequence[Passage], offset: int) -> int:
    """The start of the piece that holds an offset."""
    pieces = found[max(bisect_right(found, offset, key=lambda passage: passage.pieces[0].start) - 1, 0)].pieces
    return pieces[max(bisect_right(pieces, offset, key=attrgetter("start")) - 1, 0)].start
