"""An HTML table, as rows of cells in their columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from storylint.document.readers.html.elements import Element
from storylint.document.readers.tree import Node

# Confluence numbers the rows in a column of its own.
_ROW_NUMBER = ".numberingColumn"
_NOT_IN_DATA = re.compile("h[1-6]|table")


def _rows(parent: Element) -> Iterator[tuple[Element, list[Element], bool]]:
    """Each with its cells, and whether it is in the table's head."""
    for child in parent.children:
        if child.tag == "tr":
            cells = [own for own in child.children if own.tag in ("td", "th") and _ROW_NUMBER not in own.names]
            yield child, cells, parent.tag == "thead"
        elif child.tag in ("thead", "tbody", "tfoot"):
            yield from _rows(child)


def is_layout(table: Element) -> bool:
    """Whether it only puts prose in a box, or in columns."""
    rows = [cells for _, cells, _ in _rows(table)]
    if len(rows) < 2 or all(len(cells) < 2 for cells in rows):
        return True
    cells = (cell for row in rows[1:] for cell in row if cell.tag == "td")
    return any(_NOT_IN_DATA.fullmatch(own.tag) for cell in cells for own in cell.walk())


def _span(cell: Element, name: str) -> int:
    count = cell.attributes.get(name, "")
    return int(count) if re.fullmatch("[1-9][0-9]?", count) else 1


def table_of(element: Element, read: Callable[[Element], list[Node]]) -> Node:
    table = Node("table", element.start, element.end)
    # How many more rows a cell above covers, in each column.
    covered: Counter[int] = Counter()
    for own, cells, is_in_head in _rows(element):
        row = Node("header" if is_in_head or all(cell.tag == "th" for cell in cells) else "row", own.start, own.end)
        row.has_fixed_number = any(_ROW_NUMBER in cell.names for cell in own.children)
        for cell in cells:
            while covered[len(row.children)]:
                row.children.append(Node("cell", cell.start, cell.start))
            columns = range(len(row.children), len(row.children) + _span(cell, "colspan"))
            covered.update(dict.fromkeys(columns, _span(cell, "rowspan")))
            row.children.append(Node("cell", cell.start, cell.end, read(cell)))
            row.children += (Node("cell", cell.end, cell.end) for _ in columns[1:])
        covered -= Counter(covered.keys())
        table.children.append(row)
    return table
