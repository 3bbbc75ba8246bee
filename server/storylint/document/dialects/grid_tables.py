"""Tables drawn with `+`, `-` and `|`, whose cells may wrap over several lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from storylint.document.dialects.page import Page
from storylint.document.pieces import Leaf, Mark, Role, inline_pieces, with_marks
from storylint.document.tabbed import NO_COLUMN_NAME

TABLE = re.compile(r"(?<![^\r\n])[ \t]*+(\+(?:[-=:]++\+)++ *+(?:(?:\r\n?|\n)[ \t]*+[|+][^\r\n]*+)++)")
_LINE = re.compile(r"[|+].*")
_RULE = re.compile(r"\+(?:[-=:]++\+)++")
_WALL = re.compile(r"\|(?<!\\\|)")
_WORDS = re.compile(r"(?:[-*+] +)?(\S(?:.*\S)?)")

# Column -> the stretch of the cell on each line.
_Row = dict[int, list[tuple[int, int]]]


def _walls(line: re.Match[str], corners: list[int]) -> list[int]:
    """A line that was edited may be out of true, and a `|` away from a corner may be text."""
    walls = [wall.start() for wall in _WALL.finditer(line[0])]
    return walls if len(walls) <= len(corners) else sorted(set(walls) & set(corners))


def _rows(page: Page, start: int, end: int) -> Iterator[tuple[list[re.Match[str]], list[int], bool]]:
    """The lines between two rules, the columns of the upper rule's corners, and whether the lower rule is double."""
    lines: list[re.Match[str]] = []
    corners: list[int] = []
    for line in _LINE.finditer(page.bare, start, end):
        if not _RULE.search(line[0]):
            lines.append(line)
            continue
        if lines:
            yield lines, corners, "+=" in line[0] or "+:=" in line[0]
        lines, corners = [], [at for at, mark in enumerate(line[0]) if mark in "+|"]
    if lines:
        yield lines, corners, False


def _cells(page: Page, lines: list[re.Match[str]], corners: list[int]) -> _Row:
    row: _Row = defaultdict(list)
    for line in lines:
        for column, (left, right) in enumerate(pairwise(_walls(line, corners))):
            if words := _WORDS.search(page.source, line.start() + left + 1, line.start() + right):
                row[column].append(words.span(1))
    return row


def _leaf(page: Page, stretches: list[tuple[int, int]], role: Role) -> Leaf:
    start, end = stretches[0][0], stretches[-1][1]
    wraps = [Mark(above[1], below[0], "Wrap") for above, below in pairwise(stretches)]
    source = "".join(page.source[a:b].ljust(c - a) for (a, b), (c, _) in pairwise([*stretches, (end, end)]))
    return with_marks(Leaf(role, start, end, inline_pieces(source), 0), wraps)


def _leaves(page: Page, start: int, end: int) -> Iterator[Leaf]:
    rows = list(_rows(page, start, end))
    # As a database prints it, a table has a line for each row, and no rule but below its header.
    is_printout = len(rows) <= 2 and not any(is_double for *_, is_double in rows)
    if is_printout and rows and all(0 in _cells(page, [line], rows[-1][1]) for line in rows[-1][0]):
        rows[-1:] = [([line], rows[-1][1], False) for line in rows[-1][0]]
    header = next((index for index, (*_, is_double) in enumerate(rows[:-1]) if is_double), None)
    for index, (lines, corners, _) in enumerate(rows):
        cells = sorted(_cells(page, lines, corners).values())
        if header is None:
            names = (page.source[first:last] for cell in cells for first, last in cell)
            is_header = index == 0 and len(rows) > 1 and not any(map(NO_COLUMN_NAME.search, names))
        else:
            is_header = index <= header
        yield from (_leaf(page, cell, "header" if is_header else "cell") for cell in cells)


def read(page: Page) -> None:
    for table in page.find_lines(TABLE, "-+", "=+"):
        start, end = table.start(1), page.trimmed(*table.span(1))
        # Its outer rules are blocks too, so that nothing is put between them and its cells.
        top, bottom = page.bare.index("\n", start), page.bare.rindex("\n", start, end) + 1
        rules = [Leaf("other", table.start(), page.trimmed(start, top), (), 0), Leaf("other", bottom, end, (), 0)]
        is_closed = _RULE.search(page.bare, bottom, end) is not None
        page.leaves[end] = [rules[0], *_leaves(page, start, end), *rules[1:] * is_closed]
        page.set_aside(start, end)
