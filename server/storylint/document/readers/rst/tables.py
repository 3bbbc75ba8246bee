"""The rows and cells of grid, simple and CSV tables, as lines."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from storylint.document.readers.source import Line, trimmed

GRID_BORDER = re.compile(r"\+[-=]{2,}[-=+]*\+")
SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_INNER_BORDER = re.compile(r"[-=+| ]*")
_CSV_CELL = re.compile(r' *+(?:"((?:[^"]|"")*+)"|([^,]*+)) *+(,?)')


class Row(NamedTuple):
    lines: Sequence[Line]
    cells: list[list[Line]]
    is_header: bool = False


def _offsets(line: Line, columns: Sequence[int]) -> list[int]:
    """Where those columns are in its text. Some characters are two columns wide, and some none."""
    if line.text.isascii():
        return [max(column - line.column, 0) for column in columns]
    widths = (0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in line.text)
    edges = list(accumulate(widths, initial=line.column))
    return [bisect_left(edges, column) for column in columns]


def _grid_cells(line: Line, columns: Sequence[int]) -> list[Line]:
    """A cell that spans columns is the first of them. A row that is being typed may be out of line."""
    walls = [found.start() for found in re.finditer(r"\|", line.text)]
    if len(walls) != len(columns):
        walls = [at if line.text[at : at + 1] in ("|", "+") else -1 for at in _offsets(line, columns)]
    present = [(index, at) for index, at in enumerate(walls[:-1]) if at >= 0]
    ends = [*(at for _, at in present[1:]), len(line.text.rstrip("|+"))]
    cells = [Line(0, line.start, "")] * (len(columns) - 1)
    for (index, at), end in zip(present, ends, strict=False):
        cell = line.cut(at + 1, end)
        is_border = len(cell.text) > 2 and _INNER_BORDER.fullmatch(cell.text)
        cells[index] = cell._replace(column=cell.start - line.start - at, text="" if is_border else cell.text)
    return cells


def grid_rows(lines: Sequence[Line]) -> Iterator[Row]:
    borders = [index for index, line in enumerate(lines) if line.text.startswith("+")]
    columns = sorted({lines[i].column + at for i in borders[:50] for at, c in enumerate(lines[i].text) if c == "+"})
    header_end = next((index for index in borders[1:] if lines[index].text.startswith("+=")), 0)
    for above, below in pairwise([*borders, len(lines)]):
        if own := lines[above + 1 : below]:
            cells = zip(*(_grid_cells(line, columns[:100]) for line in own), strict=True)
            yield Row(own, [list(cell) for cell in cells], below <= header_end)


def simple_end(lines: Sequence[Line], first: int) -> int:
    """After its last border, which a blank line follows."""
    for index in range(first + 1, len(lines)):
        is_last = index + 1 == len(lines) or not lines[index + 1].text
        if is_last and SIMPLE_BORDER.fullmatch(lines[index].text):
            return index + 1
    return len(lines)


def simple_rows(lines: Sequence[Line]) -> Iterator[Row]:
    columns = [lines[0].column + found.start() for found in re.finditer("=+", lines[0].text)][:100]
    borders = [index for index, line in enumerate(lines) if SIMPLE_BORDER.fullmatch(line.text)]
    rows: list[tuple[int, list[Line]]] = []
    for index, line in enumerate(lines):
        if line.text and not line.text.strip("-= "):
            continue
        # A line whose first cell is blank goes on with the row above.
        if rows and (not line.text or line.column >= columns[1]):
            rows[-1][1].append(line)
        elif line.text:
            rows.append((index, [line]))
    for index, own in rows:
        cells = zip(*(_simple_cells(line, columns) for line in own), strict=True)
        yield Row(trimmed(own), [list(cell) for cell in cells], len(borders) > 2 and index < borders[1])


def _simple_cells(line: Line, columns: Sequence[int]) -> list[Line]:
    """No word is cut, though its row be out of line."""
    edges = [line.text.rfind(" ", 0, at + 1) + 1 if at < len(line.text) else at for at in _offsets(line, columns)]
    return [line.cut(start, end) for start, end in pairwise([0, *edges[1:], len(line.text)])]


def csv_row(line: Line, *, is_header: bool) -> Row:
    cells = []
    for found in _CSV_CELL.finditer(line.text):
        cells.append([line.cut(*found.span(2 if found[1] is None else 1))])
        if not found[3]:
            break
    return Row([line], cells, is_header)
