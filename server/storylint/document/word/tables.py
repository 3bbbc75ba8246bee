"""Tells a table of data from one that only lays out the page, whose cells are read as the rest of the story is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from storylint.document.headings import could_be_title, is_section_name
from storylint.document.word.types import Block, Cell, Paragraph, Table, paragraphs_in

_NO_COLUMN_NAME = re.compile(r"\d:\d\d|:$")
_NEXT_SENTENCE = re.compile(r"[.!?][\"'”’)]* +[\"'“‘(]?[A-Z]")
# More rows than this are a list of like things.
_MOST_ROWS_OF_A_LAYOUT = 3


class _Content:
    """What a cell holds."""

    def __init__(self, cell: Cell) -> None:
        self.blocks, self.paragraphs = cell.blocks, paragraphs_in(cell.blocks)
        self.text = " ".join(paragraph.text for paragraph in self.paragraphs).strip()
        self.prose = sum(paragraph.is_prose for paragraph in self.paragraphs)
        self.has_heading = any(paragraph.is_heading for paragraph in self.paragraphs)
        self.has_list = any(paragraph.role == "item" for paragraph in self.paragraphs)
        is_line = len(self.paragraphs) == 1 and not self.has_list
        self.is_label = is_line and could_be_title(self.text, 8) and not self.text[0].isdigit()
        self.names_section = self.is_label and (self.has_heading or is_section_name(self.text))
        # Whether it could be all that a section says.
        self.is_passage = not self.names_section and (self.prose > 0 or self.has_list)

    @property
    def is_long(self) -> bool:
        return self.is_passage and (len(self.paragraphs) > 1 or _NEXT_SENTENCE.search(self.text) is not None)

    @property
    def is_page(self) -> bool:
        """Whether it has a structure of its own."""
        opens_section = len(self.paragraphs) > 1 and is_section_name(self.paragraphs[0].text.strip())
        has_table = any(isinstance(block, Table) for block in self.blocks)
        return has_table or (self.has_heading and not self.is_label) or (opens_section and self.is_passage)

    def as_heading(self) -> list[Block]:
        return list(self.blocks) if self.has_heading else [replace(self.paragraphs[0], role="heading", level=0)]


class _Row(NamedTuple):
    cells: list[Cell]
    # Those that have words.
    filled: list[_Content]

    @property
    def is_labels(self) -> bool:
        return all(own.is_label for own in self.filled)

    @property
    def is_passages(self) -> bool:
        return all(own.is_passage for own in self.filled)

    @property
    def is_field(self) -> bool:
        """A label, and beside it what a form asks for."""
        return len(self.filled) == 2 and self.filled[0].is_label and self.filled[1].is_passage


def _is_form(rows: list[_Row]) -> bool:
    """Its labels are the usual names of sections, or each is the writer's own name for a long passage."""
    if sum(row.is_field and row.filled[0].names_section for row in rows) > (len(rows) > 1):
        return True
    pairs = [row for row in rows if len(row.filled) > 1]
    is_unnumbered = all(row.is_field and not re.search(r"\d", row.filled[0].text) for row in pairs)
    return is_unnumbered and 2 * sum(row.filled[1].is_long for row in pairs) > len(pairs) > 1


def _are_columns(rows: list[_Row]) -> bool:
    """Whether these open with sections side by side: a row of names, and one row of passages under it."""
    if len(rows) < 2:
        return False
    names, passages, *rest = rows
    if not (len(names.filled) == len(passages.filled) > 1 and names.is_labels and passages.is_passages):
        return False
    is_header = any(len(row.filled) > 1 and not row.is_labels for row in rest)
    are_sections = all(own.names_section for own in names.filled) or all(own.is_long for own in passages.filled)
    return are_sections and not is_header


def _is_story(row: _Row, *, is_small: bool, follows_story: bool) -> bool:
    first, *others = row.filled
    if any(own.is_page for own in row.filled) or (follows_story and row.is_passages):
        return True
    if not others:
        # A row of data with empty cells is still one.
        is_sparse = len(row.cells) > 1 and not (is_small or first.has_heading)
        return not is_sparse and (first.names_section or first.prose > 0)
    return is_small and (row.is_passages or any(own.prose > 1 for own in row.filled)) and not first.text[0].isdigit()


def _told(rows: list[_Row]) -> Iterator[tuple[_Row, list[Block] | None]]:
    """Each row with its part of the story, or with None if it is data."""
    is_form, has_header = _is_form(rows), len(rows) > 1 and len(rows[0].filled) > 1 and rows[0].is_labels
    is_small = len(rows) <= _MOST_ROWS_OF_A_LAYOUT and not has_header
    story: list[Block] | None = None
    is_read = False
    for index, row in enumerate(rows):
        first, *others = row.filled
        if is_read:
            story, is_read = [], False
        elif _are_columns(rows[index : index + 3]):
            columns = zip(row.filled, rows[index + 1].filled, strict=True)
            story, is_read = [block for name, own in columns for block in name.as_heading() + own.blocks], True
        elif (is_field := is_form and row.is_field) or _is_story(row, is_small=is_small, follows_story=bool(story)):
            opening = first.as_heading() if is_field or first.names_section else first.blocks
            story = opening + [block for own in others for block in own.blocks]
        else:
            story = None
        yield row, story


def _is_header(row: _Row, below: _Row) -> bool:
    if any(own.prose or _NO_COLUMN_NAME.search(own.text) for own in row.filled):
        return False
    # A table of properties has its names down the side.
    bold = [[all(own.is_bold for own in paragraphs_in(cell.blocks)) for cell in line.cells] for line in (row, below)]
    return bold != [[True, False]] * 2 and not (len(row.cells) == 2 and re.match(r"[$£€]?\d", row.filled[-1].text))


def _data(rows: list[_Row]) -> Iterator[Block]:
    """A cell across the top is the table's title."""
    titles = list(takewhile(lambda row: len(row.cells) == 1, rows))
    yield from (block for row in titles for block in row.cells[0].blocks)
    if rows := rows[len(titles) :]:
        yield Table([row.cells for row in rows], len(rows) > 1 and _is_header(rows[0], rows[1]))


def _is_exhibit(rows: list[_Row], prose_outside: int) -> bool:
    """A grid of plain cells beside a longer story, such as its key facts, is data whatever its labels say."""
    contents = [own for row in rows for own in row.filled]
    is_grid = len(rows) > 1 and all(len(row.cells) > 1 for row in rows)
    is_plain = not any(own.has_heading or own.has_list or own.is_page or len(own.paragraphs) > 1 for own in contents)
    return is_grid and is_plain and sum(len(own.text) for own in contents) < prose_outside


def _parts(table: Table, prose_outside: int) -> Iterator[Block]:
    rows = [_Row(cells, own) for cells in table.rows if (own := [own for own in map(_Content, cells) if own.text])]
    has_header = table.is_headed and len(rows) > 1 and len(rows[0].filled) > 1
    if has_header and not (any(own.is_page for own in rows[-1].filled) or _are_columns(rows[:3])):
        yield Table([row.cells for row in rows], is_headed=True)
    elif all(len(row.filled) == 1 for row in rows):
        yield from (block for cells in table.rows for cell in cells for block in cell.blocks)
    elif _is_exhibit(rows, prose_outside):
        yield from _data(rows)
    else:
        for is_data, group in groupby(_told(rows), lambda told: told[1] is None):
            if is_data:
                yield from _data([row for row, _ in group])
            else:
                yield from (block for _, story in group for block in story or ())


def unpacked(blocks: list[Block]) -> list[Block]:
    """With only tables of data left."""
    prose = sum(len(own.text) for own in blocks if isinstance(own, Paragraph) and own.is_prose)
    result: list[Block] = []
    for block in blocks:
        if isinstance(block, Table):
            rows = [[replace(cell, blocks=unpacked(cell.blocks)) for cell in row] for row in block.rows]
            result += _parts(replace(block, rows=rows), prose)
        else:
            result.append(block)
    return result
