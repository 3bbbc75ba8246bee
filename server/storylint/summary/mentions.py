"""A figure, date or name of the ledger, in its place."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from storylint.document import Span
from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.stamps import Stamp
from storylint.facts.statement import Statement, once_a_statement


class Mention(NamedTuple):
    line: Line
    entry: Entry

    @property
    def text(self) -> str:
        return self.line.prose.text[self.entry.start : self.entry.end]

    @property
    def span(self) -> Span:
        return self.line.prose.source_span(self.entry.start, self.entry.end)

    @property
    def stamp(self) -> Stamp | None:
        """The point in time that a weekday, a date or a time is part of."""
        return next((s for s in self.line.statement.stamps if s.start <= self.entry.start < s.end), None)


# How surely a mention in the body is about the same thing as one in the summary, from 0 if it is; and that mention.
Rival = tuple[float, Mention]


@once_a_statement
def entries_by_kind(statement: Statement) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in statement.entries:
        found[entry.kind].append(entry)
    return dict(found)


def mentions_in(lines: Iterable[Line]) -> list[Mention]:
    return [Mention(line, entry) for line in lines for entry in line.statement.entries]
