"""One reader of a whole document's figures, dates, times, durations and names."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, repeat
from operator import attrgetter

from storylint.batches import places_where
from storylint.document import Document, Prose
from storylint.document.readers.projection import share_line
from storylint.document.tables import Row, Table, tables_of
from storylint.facts.fences import fenced_entries
from storylint.facts.figures import Figure
from storylint.facts.lines import VALUE, Cited, Line
from storylint.facts.moments import Moment, moments_of
from storylint.facts.numerals import is_ambiguous, is_continental
from storylint.facts.statement import Statement, statement_of, statements_of

_ENGLISH_GROUPS = re.compile(r"\d,\d{3}(?!\d)")
_LONGEST_LABEL = 40
_with_amounts = places_where(attrgetter("amounts"))
_with_stamps = places_where(attrgetter("stamps"))
_STATEMENT = attrgetter("statement")


def _lines_of(passages: Sequence[Prose], blocks: Iterable[int], sentences: Iterable[int] = repeat(-1)) -> list[Line]:
    return list(map(Line, passages, statements_of(passages), blocks, sentences))


def _other_lines(document: Document) -> Iterator[Line]:
    """Those that are no sentence."""
    headed = [index for index, block in enumerate(document.blocks) if block.kind == "heading"]
    yield from _lines_of(document.front_matter.summary if document.front_matter else (), repeat(-1))
    yield from _lines_of(document.scraps, map(attrgetter("block"), document.scraps))
    yield from _lines_of(document.headings, headed)
    yield from (Line(row, statement_of(row.text), block, -1) for row, block in fenced_entries(document))


@places_where
def _with_ambiguous_numerals(statement: Statement) -> bool:
    return any(amount.figure.is_unsure and is_ambiguous(amount.figure.digits) for amount in statement.amounts)


def _settle_numerals(lines: list[Line]) -> None:
    """1.250 is over a thousand where other numerals are continental. Otherwise it stays unsure."""
    if doubtful := [lines[place] for place in _with_ambiguous_numerals([line.statement for line in lines])]:
        numerals = [amount.figure.digits for line in lines for amount in line.statement.amounts]
        is_foreign = any(is_continental(n) or (is_ambiguous(n) and n.endswith("00")) for n in numerals)
        for line in doubtful if is_foreign and not any(map(_ENGLISH_GROUPS.search, numerals)) else ():
            line.statement = statement_of(line.prose.text, line.prose.verbatim, True)


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        # A line for each sentence; every line, in reading order; and those of them that measure something.
        self.sentences = _lines_of(document.sentences, map(attrgetter("block"), document.sentences), count())
        self.lines = sorted([*self.sentences, *_other_lines(document)], key=attrgetter("prose.start"))
        for index, line in enumerate(self.lines):
            line.index = index
        self.measuring = [self.lines[place] for place in _with_amounts(map(_STATEMENT, self.lines))]
        _settle_numerals(self.measuring)
        self._statements = tuple(map(_STATEMENT, self.lines))

    def lines_at(self, places: Callable[[Sequence[Statement]], list[int]]) -> list[Line]:
        """Those whose statements pass a test that `places_where` has made."""
        return [self.lines[place] for place in places(self._statements)]

    @cached_property
    def amounts(self) -> list[Cited]:
        return [Cited(line, amount) for line in self.measuring for amount in line.statement.amounts]

    @cached_property
    def by_value(self) -> dict[float, list[Cited]]:
        found = defaultdict(list)
        for cited in self.amounts:
            found[cited.amount.figure.value].append(cited)
        return found

    @cached_property
    def by_unit(self) -> dict[str, list[Cited]]:
        """Each unit's in order of value."""
        found = defaultdict(list)
        for cited in sorted(self.amounts, key=VALUE):
            found[cited.amount.figure.unit].append(cited)
        return dict(found)

    @cached_property
    def moments(self) -> list[Moment]:
        return moments_of(self.lines_at(_with_stamps))

    @cached_property
    def tables(self) -> list[Table]:
        return tables_of(self.document.as_markdown)

    @cached_property
    def by_block(self) -> dict[int, list[Line]]:
        found = defaultdict(list)
        for line in self.lines:
            found[line.block].append(line)
        return dict(found)

    @cached_property
    def cells(self) -> dict[int, tuple[Table, Row, int]]:
        """For the block of each cell: its table, its row and its column."""
        rows = ((table, row) for table in self.tables for row in (table.header, *table.rows))
        return {block: (table, row, column) for table, row in rows for column, block in row.items()}

    def equal_to(self, figure: Figure) -> list[Cited]:
        """The amounts of its value and unit."""
        alike = self.by_unit.get(figure.unit, [])
        return alike[bisect_left(alike, figure.value, key=VALUE) : bisect_right(alike, figure.value, key=VALUE)]

    def text_of(self, block: int | None) -> str:
        return " ".join(line.prose.text for line in self.by_block.get(block, ())) if block is not None else ""

    def labels_of(self, line: Line) -> list[Line]:
        """The cells that say what a cell is of: the first of its row, and the head of its column."""
        if line.block not in self.cells:
            return []
        table, row, column = self.cells[line.block]
        # In a box of facts, the first row is one fact more.
        is_box = len(row) == 2 and column == 1
        blocks = (row[min(row)], None if is_box else table.header.get(column))
        return [
            label for block in blocks if block not in (None, line.block) for label in self.by_block.get(block or 0, ())
        ]

    def label_of(self, line: Line) -> str:
        """In lower case: the first cell of its row, or the run-in label that it follows."""
        if labels := self.labels_of(line):
            return labels[0].prose.text.lower()
        above = self.lines[line.index - 1].prose if line.index else None
        if not above or len(above.text) > _LONGEST_LABEL or above.text.endswith("."):
            return ""
        return above.text.lower() if share_line(self.document, above.end, line.prose.start) else ""

    def before(self, line: Line, most: int = 1) -> Iterator[Line]:
        """The sentences that precede it in its paragraph, nearest first."""
        for other in reversed(self.lines[max(line.index - most, 0) : line.index]):
            if other.block == line.block:
                yield other
