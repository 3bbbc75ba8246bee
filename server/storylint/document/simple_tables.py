"""Edits inside a table with rules and no walls, in which only a character's column tells its cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from storylint.document.edits import apply_edits
from storylint.document.types import Document, Edit, Fix, Span
from storylint.positions import NEWLINE

_LINE = re.compile(r"(?<![^\r\n])(?<!\r(?=\n))[^\r\n]*")
_ANY_RULE = re.compile(r"[ >]*+(?:=[= ]++|-[- ]++)")
_COLUMN_RULE = re.compile(r"[ >]*+(?:={2,}+(?: ++=++)++|-{2,}+(?: ++-++)++) *+")
_DASHES = re.compile(r"[-=]+")


class _Table(NamedTuple):
    lines: list[re.Match[str]]
    # Where each column's dashes stand in a line.
    columns: list[tuple[int, int]]

    @property
    def span(self) -> Span:
        return Span(self.lines[0].start(), self.lines[-1].end())


def may_have_columns(document: Document) -> bool:
    return document.syntax not in ("asciidoc", "html") and ("-- " in document.text or "== " in document.text)


def _tables(text: str) -> Iterator[_Table]:
    """Each is a paragraph with a rule for its columns. One that opens with a rule runs on to its closing rule."""
    lines, done = list(_LINE.finditer(text)), 0
    filled = [line[0].strip(" \t>") for line in lines]
    for index, rule in enumerate(lines):
        if index < done or not _COLUMN_RULE.fullmatch(rule[0]):
            continue
        first, last = index, index
        while first > done and filled[first - 1]:
            first -= 1
        while last + 1 < len(lines) and filled[last + 1]:
            last += 1
        if last > index and _ANY_RULE.fullmatch(lines[first][0]) and filled[last] != filled[first]:
            last = filled.index(filled[first], last) if filled[first] in filled[last:] else last
        if last > first:
            done = last + 1
            yield _Table(lines[first:done], [dashes.span() for dashes in _DASHES.finditer(rule[0])])


class _Cell(NamedTuple):
    start: int
    old: str
    # What it holds after the edits, without its padding.
    words: str
    is_flush_right: bool
    is_rule: bool
    # Whether its line goes on into another column.
    is_followed: bool

    def written(self, width: int, growth: int) -> str:
        if self.is_rule:
            words = self.words + self.words[-1:] * growth
        else:
            words = self.words.rjust(width + growth) if self.is_flush_right else self.words
        return words.ljust(len(self.old) + growth) if self.is_followed else words + self.old[len(self.old.rstrip()) :]


def _cell(line: re.Match[str], left: int, right: int, wall: int, edits: Sequence[Edit]) -> _Cell:
    start, old = line.start() + left, line[0][left:wall]
    own = (Edit(e.start - start, e.end - start, e.text) for e in edits if line.start() <= e.start <= line.end())
    words = apply_edits(old, own).rstrip()
    is_flush_right = old.startswith(" ") and len(old.rstrip()) == right - left
    is_rule = _ANY_RULE.fullmatch(line[0]) is not None
    return _Cell(start, old, words.lstrip() if is_flush_right else words, is_flush_right, is_rule, len(line[0]) > wall)


def _in_column(table: _Table, column: int, edits: Sequence[Edit]) -> list[Edit] | None:
    """A cell's padding makes up the difference. If it has too little, the whole column grows."""
    (left, right), (wall, _) = table.columns[column : column + 2]
    cells = [_cell(line, left, right, wall, edits) for line in table.lines if len(line[0]) > left]
    filled = [cell for cell in cells if not cell.is_rule]
    room = max([right - left, *(len(cell.old.rstrip()) for cell in filled)])
    growth = max([0, *(len(cell.words) - room for cell in filled)])
    # A word that runs over into the next column would be cut in two.
    if any("\t" in cell.old or (cell.is_followed and not cell.old.endswith(" ")) for cell in filled):
        return None
    written = ((cell, cell.written(right - left, growth)) for cell in cells)
    return [Edit(cell.start, cell.start + len(cell.old), new) for cell, new in written if new != cell.old]


def _in_table(text: str, table: _Table, edits: Sequence[Edit]) -> list[Edit] | None:
    by_column: dict[int, list[Edit]] = {}
    walls = [*(left for left, _ in table.columns), len(text)]
    for edit in edits:
        margin = max((line.start() for line in table.lines if line.start() <= edit.start), default=len(text))
        start, end = edit.start - margin, edit.end - margin
        column = next((n for n, (left, wall) in enumerate(pairwise(walls)) if left <= start < wall >= end), None)
        if column is None:
            return None
        by_column.setdefault(column, []).append(edit)
    # The last column may run on as far as it likes.
    fitted = by_column.pop(len(table.columns) - 1, [])
    for column, own in by_column.items():
        if (padded := _in_column(table, column, own)) is None:
            return None
        fitted += padded
    return fitted


def _changes_words(text: str, edit: Edit) -> bool:
    return bool(edit.text.strip()) and not NEWLINE.search(text[edit.start : edit.end] + edit.text)


def fitted_to_columns(document: Document, fix: Fix) -> Fix | None:
    """None if it would take words out of a table or bring them in, or change more than a cell in one edit."""
    text = document.text
    tables = list(_tables(text))
    # A table may move whole, and so may a line inside it.
    if _drawn(_tables(apply_edits(text, fix.edits))) == _drawn(tables):
        return fix
    if not all(_changes_words(text, edit) for edit in fix.edits):
        return None
    edits = list(fix.edits)
    for table in tables:
        inside = [edit for edit in edits if table.span.start <= edit.start <= table.span.end]
        if (fitted := _in_table(text, table, inside)) is None:
            return None
        edits = [*(edit for edit in edits if edit not in inside), *fitted]
    return replace(fix, edits=tuple(sorted(edits, key=lambda edit: (edit.start, edit.end))))


def _drawn(tables: Iterable[_Table]) -> list[list[str]]:
    return sorted(sorted(line[0] for line in table.lines) for table in tables)
