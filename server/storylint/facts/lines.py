"""A sentence, heading or cell in its place, with what it states."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from storylint.document import Prose, Span
from storylint.facts.amounts import Amount
from storylint.facts.figures import Figure
from storylint.facts.statement import Statement

# Of a cited amount, as a key to sort by.
VALUE = attrgetter("amount.figure.value")


@dataclass(slots=True, eq=False)
class Line:
    prose: Prose
    statement: Statement
    # Into the document's blocks; -1 in the front matter.
    block: int
    # Into its sentences; -1 for anything else.
    sentence: int
    # Into the ledger's lines.
    index: int = 0


class Cited(NamedTuple):
    """An amount in its place."""

    line: Line
    amount: Amount

    @property
    def figure(self) -> Figure:
        return self.amount.figure

    @property
    def text(self) -> str:
        """With its hedge."""
        return self.line.prose.text[self.amount.start : self.figure.end]

    @property
    def phrase(self) -> str:
        """With what it counts, and its period."""
        used = len(self.amount.tail) - len(self.amount.rest)
        return self.line.prose.text[self.amount.start : self.figure.end + used]

    @property
    def span(self) -> Span:
        return self.line.prose.source_span(self.amount.start, self.figure.end)
