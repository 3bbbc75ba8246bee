""" "Reorder the story": the moves that a report shows as findings, and no others, as one fix."""

from dataclasses import replace

from storylint.checker import Report
from storylint.document import (
    Document,
    Edit,
    Gap,
    Under,
    apply_edits,
    minimal_edits,
    move,
    move_chunks,
    moved_order,
    parse,
    safe_fix,
    slot_of,
)
from storylint.ordering.moves import proposed_moves
from storylint.ordering.proposals import Move, Whole
from storylint.rules.finding import Fix
from storylint.rules.order import finding_for

# Each move parses the text again, so this bounds the time.
MAX_MOVES = 100


class _Rearrangement:
    """A text under moves that were all worked out for its first order."""

    def __init__(self, document: Document) -> None:
        self.document = document
        # Their first indices, in the order that they have now.
        self._sentences = list(range(len(document.sentences)))
        self._headings = list(range(len(document.headings)))
        self._chunks: list[int] = []

    def _make(self, edits: tuple[Edit, ...] | None) -> bool:
        """Unless the move's own finding would not offer it."""
        if fix := edits and safe_fix(self.document, Fix("Move", edits)):
            self.document = parse(apply_edits(self.document.text, fix.edits), self.document.syntax)
        return bool(fix)

    def move_whole(self, whole: Whole) -> None:
        """These come before any sentence is moved, which would change the chunks."""
        order = self._chunks or list(range(len(whole.chunks)))
        members, before = _stretch(order, whole.members), order.index(whole.anchor) + whole.is_early
        if members and self._make(move_chunks(self.document, members, before)):
            self._chunks = [order[index] for index in moved_order(len(order), members, before)]
            chunks = [whole.chunks[index] for index in self._chunks]
            self._sentences = [index for chunk in chunks for index in chunk.sentences]
            self._headings = [chunk.heading for chunk in chunks if chunk.heading is not None]

    def move_run(self, proposed: Move, place: Gap | Under) -> None:
        order = self._sentences
        if isinstance(place, Gap):
            place = replace(place, sentence=order.index(place.sentence))
        else:
            place = Under(self._headings.index(place.heading))
        run, slot = _stretch(order, proposed.sentences), slot_of(self.document, place)
        if run and self._make(move(self.document, run[0], run[-1], place)):
            self._sentences = [order[index] for index in moved_order(len(order), run, slot)]


def _stretch(order: list[int], members: range) -> range | None:
    """Where they stand now; None if another move has come between them."""
    start = order.index(members[0])
    return range(start, start + len(members)) if order[start : start + len(members)] == list(members) else None


def reorder_story(report: Report) -> Fix | None:
    """A finding that is ignored or turned off is not in the report, so its move is not made."""
    if (analysis := report.analysis) is None:
        return None
    shown, text = {(f.rule, f.start, f.end) for f in report.findings}, _Rearrangement(analysis.document)
    for proposed in proposed_moves(analysis)[:MAX_MOVES]:
        finding = finding_for(analysis, proposed)
        if (finding.rule, finding.start, finding.end) not in shown:
            continue
        if isinstance(proposed, Whole):
            text.move_whole(proposed)
        elif proposed.gap:
            text.move_run(proposed, proposed.gap)
    edits = minimal_edits(analysis.document.text, text.document.text)
    return Fix("Reorder the story", edits) if edits else None
