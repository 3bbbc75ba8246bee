"""The start and the end of a length that stands in a table."""

import re

from storylint.document.tables import Row
from storylint.facts.lines import Line
from storylint.timing.course import Course
from storylint.timing.instants import Instant
from storylint.timing.spans import Ends

_START_HEAD = re.compile(r"start|beg[aiu]n|from|onset", re.IGNORECASE)
_END_HEAD = re.compile(r"(?:end|finish|resolv|restor|recover)\w*\b|(?:to|until)\b", re.IGNORECASE)
_LENGTH_HEAD = re.compile(r"duration|length|downtime|time taken", re.IGNORECASE)
_ELAPSED_HEAD = re.compile(r"elapsed|since start", re.IGNORECASE)
_NOUGHT = re.compile(r"\W*0[^1-9]*")


def _time_in(blocks: list[int], course: Course) -> Instant | None:
    lines = (line for block in blocks for line in course.ledger.by_block.get(block, ()))
    found = [instant for line in lines for instant in course.by_line.get(line.index, ())]
    return found[0] if len(found) == 1 else None


def row_range(line: Line, course: Course) -> Ends | None:
    """Under "Duration", its row's start and end. Under "Elapsed", the first row's time and its own."""
    ledger = course.ledger
    if line.block not in ledger.cells:
        return None
    table, row, column = ledger.cells[line.block]

    def under(head: re.Pattern[str], cells: Row) -> list[int]:
        return [block for own, block in cells.items() if head.match(ledger.text_of(table.header.get(own)))]

    own_head, start, end = ledger.text_of(table.header.get(column)), None, None
    if _LENGTH_HEAD.match(own_head):
        start, end = (_time_in(under(head, row), course) for head in (_START_HEAD, _END_HEAD))
    elif _ELAPSED_HEAD.search(own_head) and table.rows and _NOUGHT.fullmatch(ledger.text_of(table.rows[0].get(column))):
        start, end = (_time_in(list(cells.values()), course) for cells in (table.rows[0], row))
    return (
        (start, end) if start and end and start is not end and start.moment.has_month == end.moment.has_month else None
    )
