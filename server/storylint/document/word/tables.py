"""Tells a table of data from one that only lays out the page, whose cells are read as the rest of the story is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from storylint.document.headings import could_be_title, is_section_name
from storylint.document.word.types import Block, Cell, Table, paragraphs_in

_NO_COLUMN_NAME = re.compile(r"\d:\d\d|:$")


class _Content:
    """What a cell holds."""

    def __init__(self, cell: Cell) -> None:
        self.blocks, self.paragraphs = cell.blocks, paragraphs_in(cell.blocks)
        self.text = " ".join(paragraph.text for paragraph in self.paragraphs).strip()
        self.prose = sum(paragraph.is_prose for paragraph in self.paragraphs)
        self.has_heading = any(paragraph.is_heading for paragraph in self.paragraphs)
        self.is_label = len(self.paragraphs) == 1 and could_be_title(self.text, 8) and not self.text[0].isdigit()
        self.names_section = self.is_label and (self.has_heading or is_section_name(self.text))

    @property
    def is_page(self) -> bool:
        """Whether it has a structure of its own."""
        opens_section = len(self.paragraphs) > 1 and is_section_name(self.paragraphs[0].text.strip())
        has_table = any(isinstance(block, Table) for block in self.blocks)
        return has_table or (self.has_heading and not self.is_label) or (opens_section and self.prose > 0)

    def as_heading(self) -> list[Block]:
        return list(self.blocks) if self.has_heading else [replace(self.paragraphs[0], role="heading", level=0)]


Row = list[_Content]


def _is_section(row: Row) -> bool:
    """A label, and beside it what a form asks for."""
    return len(row) == 2 and row[0].is_label and not row[1].names_section and row[1].prose > 0


def _is_story(row: Row, *, is_form: bool, is_small: bool) -> bool:
    if any(cell.is_page for cell in row) or (is_form and _is_section(row)):
        return True
    if len(row) == 1:
        return row[0].names_section or row[0].prose > 0
    is_all_prose = all(cell.prose for cell in row)
    return is_small and (is_all_prose or any(cell.prose > 1 for cell in row)) and not row[0].text[0].isdigit()


def _is_header(row: list[Cell], below: list[Cell]) -> bool:
    cells = [content for content in map(_Content, row) if content.text]
    if any(cell.prose or _NO_COLUMN_NAME.search(cell.text) for cell in cells):
        return False
    # A table of properties has its names down the side.
    bold = [[all(own.is_bold for own in paragraphs_in(cell.blocks)) for cell in line] for line in (row, below)]
    return bold != [[True, False]] * 2 and not (len(row) == 2 and re.match(r"[$£€]?\d", cells[-1].text))


def _data(rows: list[list[Cell]]) -> Iterator[Block]:
    """A cell across the top is the table's title."""
    titles = list(takewhile(lambda row: len(row) == 1, rows))
    yield from (block for (cell,) in titles for block in cell.blocks)
    if rows := rows[len(titles) :]:
        yield Table(rows, len(rows) > 1 and _is_header(rows[0], rows[1]))


def _story(row: Row, *, is_form: bool) -> list[Block]:
    is_labelled = row[0].names_section or (is_form and _is_section(row))
    return (row[0].as_heading() if is_labelled else row[0].blocks) + [own for cell in row[1:] for own in cell.blocks]


def _parts(table: Table) -> Iterator[Block]:
    filled = [(cells, row) for cells in table.rows if (row := [own for own in map(_Content, cells) if own.text])]
    rows = [row for _, row in filled]
    if table.is_headed and len(rows) > 1 and len(rows[0]) > 1 and not any(own.is_page for own in rows[-1]):
        yield Table([cells for cells, _ in filled], is_headed=True)
    elif all(len(row) == 1 for row in rows):
        yield from (block for cells in table.rows for cell in cells for block in cell.blocks)
    elif len(rows) == 2 and _are_columns(*rows):
        yield from (block for name, cell in zip(*rows, strict=True) for block in name.as_heading() + cell.blocks)
    else:
        is_form = sum(row[0].names_section and _is_section(row) for row in rows) > (len(rows) > 1)
        is_small = len(rows) < 4 and not (len(rows) > 1 and len(rows[0]) > 1 and all(own.is_label for own in rows[0]))

        def is_story(both: tuple[list[Cell], Row]) -> bool:
            cells, row = both
            # A row of data with empty cells is still one.
            is_sparse = len(row) == 1 < len(cells) and not (is_small or row[0].is_page or row[0].has_heading)
            return not is_sparse and _is_story(row, is_form=is_form, is_small=is_small)

        for tells_story, group in groupby(filled, is_story):
            if tells_story:
                yield from (block for _, row in group for block in _story(row, is_form=is_form))
            else:
                yield from _data([cells for cells, _ in group])


def _are_columns(names: Row, cells: Row) -> bool:
    """Challenge, Solution and Results side by side."""
    return len(names) == len(cells) and all(name.names_section for name in names) and all(own.prose for own in cells)


def unpacked(blocks: list[Block]) -> list[Block]:
    """With only tables of data left."""
    result: list[Block] = []
    for block in blocks:
        if isinstance(block, Table):
            rows = [[replace(cell, blocks=unpacked(cell.blocks)) for cell in row] for row in block.rows]
            result += _parts(replace(block, rows=rows))
        else:
            result.append(block)
    return result
