"""The rows and cells of an AsciiDoc table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from storylint.document.readers.source import Line, trimmed
from storylint.document.readers.tree import Node

_WALL = re.compile(
    r"(?:(?<!\S)(?:(?P<columns>[0-9]{1,2})?(?:\.(?P<rows>[0-9]{1,2}))?[+*])?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|"
)
_COMMA = re.compile(r'(?:^|,) *+(?:"((?:[^"]|"")*+)"|([^,]*+))')
_COLUMNS = re.compile(r'cols=(?:"([^"]*)"|([^,\]]*))')
_NOT_CONTENT = re.compile(r"//|(?:ifn?def|ifeval|endif|include)::")


@dataclass
class _Cell:
    start: int
    lines: list[Line]
    columns: int = 1
    rows: int = 1


def _parted_by_bars(lines: Sequence[Line]) -> list[_Cell]:
    cells: list[_Cell] = []
    for line in lines:
        done = 0
        for wall in _WALL.finditer(line.text):
            if cells and wall.start() > done:
                cells[-1].lines.append(line.cut(done, wall.start())._replace(column=0))
            cells.append(_Cell(line.start + wall.start(), [], int(wall["columns"] or 1), int(wall["rows"] or 1)))
            done = wall.end()
        if cells:
            cells[-1].lines.append(line.cut(done)._replace(column=0))
    return cells


def _parted_by_commas(lines: Sequence[Line]) -> list[_Cell]:
    found = ((line, cell) for line in lines if line.text for cell in _COMMA.finditer(line.text))
    return [
        _Cell(line.start + c.start(), [line.cut(*c.span(c.lastindex or 0))._replace(column=0)]) for line, c in found
    ]


def _width(attributes: str) -> int | None:
    if not (found := _COLUMNS.search(attributes)):
        return None
    specs = re.split("[,;]", found[1] or found[2] or "")
    counts = (re.match(r" *([0-9]{1,2})(?:\*|$)" if len(specs) == 1 else r" *([0-9]{1,2})\*", spec) for spec in specs)
    return sum(int(count[1]) if count else 1 for count in counts)


def rows_of(lines: Sequence[Line], attributes: str, read: Callable[[Sequence[Line]], list[Node]]) -> Iterator[Node]:
    is_headed = len(lines) > 1 and bool(lines[0].text) and not lines[1].text
    is_headed = (is_headed or "header" in attributes) and "noheader" not in attributes
    lines = trimmed([line for line in lines if not _NOT_CONTENT.match(line.text)])
    cells = (_parted_by_commas if "format=csv" in attributes.replace('"', "") else _parted_by_bars)(lines)
    width = _width(attributes) or sum(cell.columns for cell in cells if cell.start <= lines[0].end) or 1
    # How many more rows a cell above covers, in each column.
    covered: Counter[int] = Counter()
    row = None
    for cell in cells:
        row = row or Node("header" if is_headed else "row", cell.start, cell.start)
        while covered[len(row.children)]:
            row.children.append(Node("cell", cell.start, cell.start))
        covered.update(dict.fromkeys(range(len(row.children), len(row.children) + cell.columns), cell.rows))
        own = trimmed(cell.lines)
        row.end = own[-1].end if own else max([cell.start + 1, *(line.end for line in cell.lines[:1])])
        row.children.append(Node("cell", cell.start, row.end, read(own)))
        row.children += (Node("cell", row.end, row.end) for _ in range(cell.columns - 1))
        if all(covered[column] for column in range(len(row.children), width)):
            yield row
            row, is_headed, covered = None, False, covered - Counter(covered.keys())
    if row:
        yield row
