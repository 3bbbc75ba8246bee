"""A document's tables, as rows and columns of its blocks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from storylint.document.lines import line_start
from storylint.document.types import Document

# Column -> the index of the cell's block. An empty cell has none.
Row = dict[int, int]
_WALL = re.compile(r"(?<!\\)\||\t")
_LINE_END = re.compile(r"[\r\n]")


class Table(NamedTuple):
    header: Row
    rows: list[Row]


def _walls(gap: str) -> int:
    """A table is drawn with pipes or with tabs, and one with pipes may be padded with tabs."""
    walls = _WALL.findall(gap)
    return walls.count("|") or len(walls)


def _runs(document: Document, headers: set[int]) -> Iterator[list[Row]]:
    text, rows, column = document.text, list[Row](), 0
    last = None
    for index, block in enumerate(document.blocks):
        if block.kind != "cell" and index not in headers:
            continue
        if last and last.group != block.group:
            yield rows
            rows, last = [], None
        if last and not _LINE_END.search(text, last.end, block.start):
            column += max(_walls(text[last.end : block.start]), 1)
        else:
            margin = text[line_start(text, block.start, max(block.start - 2000, 0)) : block.start]
            column = _walls(margin) - ("|" in margin and margin.lstrip("> \t").startswith("|"))
            rows.append({})
        rows[-1][column], last = index, block
    if rows:
        yield rows


def tables_of(document: Document) -> list[Table]:
    headers = {scrap.block for scrap in document.scraps if scrap.is_header}
    return [
        Table({}, rows) if headers.isdisjoint(rows[0].values()) else Table(rows[0], rows[1:])
        for rows in _runs(document, headers)
    ]
