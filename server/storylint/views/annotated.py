"""A draft as a reviewer reads it: prose without markup, with each finding marked and set beside its paragraph."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from storylint.checker import Report
from storylint.document import Prose
from storylint.rules.finding import Finding
from storylint.views.wording import next_steps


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
    start: int
    level: int = 0
    pieces: list[Piece] = field(default_factory=list)
    # Indices into the report's findings.
    notes: list[int] = field(default_factory=list)


def _runs(prose: Prose, findings: Sequence[Finding]) -> list[tuple[str, Finding | None]]:
    def inside(offset: int) -> int:
        return bisect_left(range(len(prose.text)), offset, key=lambda i: prose.source_span(i, i + 1).start)

    marks = [(inside(f.start), inside(f.end), f) for f in findings if f.start < prose.end and prose.start < f.end]
    cuts = sorted({0, len(prose.text), *(cut for first, last, _ in marks for cut in (first, last))})
    return [
        (prose.text[start:end], next((finding for first, last, finding in marks if first <= start < last), None))
        for start, end in pairwise(cuts)
    ]


def passages(report: Report) -> list[Passage]:
    document = report.plan.document
    gravest = [report.findings[index] for index in next_steps(report.findings, len(report.findings))]
    categories = (
        [label.categories for label in report.analysis.labels] if report.analysis and report.profile_name else []
    )
    # By where the block's line starts, so that the cells of a table row stand together.
    found: dict[int, Passage] = {}

    def add(line: int, kind: str, prose: Prose, names: tuple[str, ...] = (), level: int = 0) -> None:
        found.setdefault(line, Passage(kind, line, level)).pieces.append(
            Piece(prose.start, _runs(prose, gravest), names)
        )

    for prose in document.front_matter.summary if document.front_matter else ():
        add(-1, "front", prose)
    for heading in document.headings:
        add(heading.start, "heading", heading, level=heading.level)
    for index, sentence in enumerate(document.sentences):
        add(document.blocks[sentence.block].line, sentence.kind, sentence, categories[index] if categories else ())
    for placeholder in document.placeholders:
        if placeholder.kind == "prompt" or not any(
            p.start <= placeholder.start < p.end for p in (*document.headings, *document.sentences)
        ):
            add(placeholder.start, "paragraph", Prose(placeholder.start, placeholder.end, placeholder.text))
    ordered = sorted(found.values(), key=lambda passage: passage.start) or [Passage("paragraph", 0)]
    for index, finding in enumerate(report.findings):
        ordered[max(bisect_right(ordered, finding.start, key=lambda passage: passage.start) - 1, 0)].notes.append(index)
    return ordered
