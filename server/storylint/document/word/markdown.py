"""Writes paragraphs and tables of data as Markdown."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from storylint.document.word.inline import Habits, emphasised, fence_for, lines_of, plain
from storylint.document.word.types import Cell, Look, Paragraph, Piece, Table, paragraphs_in

_PICTURE = "![](picture)"
_TICK_BOX = re.compile(r"\s*([☐☒☑])\s*(?=\S)")
# A heading's style is also used to make a paragraph stand out.
_LONGEST_HEADING = 120


def habits_of(looks: Counter[Look]) -> Habits:
    sizes: Counter[int] = Counter()
    for look, characters in looks.items():
        sizes[look.size] += characters
    typed = sum(characters for look, characters in looks.items() if look.is_fixed_width and not look.is_code)
    return Habits(max(sizes, key=sizes.__getitem__, default=0), typed > 0.7 * looks.total())


def _joined(parts: Iterable[Iterable[Piece]], between: str) -> Iterator[Piece]:
    for index, part in enumerate(parts):
        if index:
            yield Piece(between)
        yield from part


class _Writer:
    """Each method writes a run of neighbouring blocks of one kind."""

    def __init__(self, blocks: list[Paragraph | Table], habits: Habits) -> None:
        self.habits = habits
        roles = {(own.role, own.level) for own in blocks if isinstance(own, Paragraph) and own.text.strip()}
        # In Markdown the title takes the first level.
        self.shift = int({("title", 0), ("heading", 1)} <= roles)
        self.level = 1

    def kind_of(self, block: Paragraph | Table) -> str:
        if isinstance(block, Table):
            return "table"
        if block.role == "item" or _TICK_BOX.match(block.text):
            return "item" if block.text.strip() else "body"
        looks = {look for look, letter in zip(block.looks, block.text, strict=True) if not letter.isspace()}
        is_code = block.role == "code" or (block.role == "body" and all(map(self.habits.is_code, looks)))
        return "body" if not looks else "code" if is_code else "quote" if block.role == "quote" else "body"

    def _lines(
        self, paragraph: Paragraph, between: str, write: Callable[..., list[Piece]], start: int = 0
    ) -> list[Piece]:
        lines = [write(paragraph, *line, self.habits) for line in lines_of(paragraph, start)]
        picture = [Piece(" " * bool(lines) + _PICTURE)] * paragraph.has_picture
        return [*_joined(lines, between), *picture]

    def paragraph(self, own: Paragraph) -> list[Piece]:
        if not own.is_heading or not own.text.strip() or (own.is_prose and len(own.text) > _LONGEST_HEADING):
            return self._lines(own, "  \n", plain if own.is_heading else emphasised)
        if own.level or own.role == "title":
            level = self.level = own.level + self.shift if own.level else 1
        else:
            level = self.level + 1
        words = _joined((plain(own, *line, self.habits) for line in lines_of(own)), " ")
        return [Piece("#" * min(level, 6) + " "), *words, *[Piece(f"\n\n{_PICTURE}")] * own.has_picture]

    def quotation(self, paragraphs: list[Paragraph]) -> Iterator[Piece]:
        return _joined(([Piece("> "), *self._lines(own, "  \n> ", plain)] for own in paragraphs), "\n>\n")

    def code(self, paragraphs: list[Paragraph]) -> list[Piece]:
        fence = fence_for("\n".join(own.text for own in paragraphs), 3)
        lines = _joined(([Piece(own.text, own.origin)] for own in paragraphs), "\n")
        return [Piece(f"{fence}\n"), *lines, Piece(f"\n{fence}")]

    def items(self, paragraphs: list[Paragraph]) -> Iterator[Piece]:
        # The level of each item that is open, and the column at which its text starts.
        above: list[tuple[int, int]] = []
        for index, own in enumerate(paragraphs):
            box = _TICK_BOX.match(own.text)
            marker = own.marker or "-" * bool(box)
            while above and above[-1][0] >= own.level + (not marker):
                above.pop()
            indent = above[-1][1] if above else 0
            # Only a list that starts at 1 may follow a line with no gap.
            is_apart = not marker or (marker not in ("-", "1.") and own.level > paragraphs[index - 1].level)
            yield Piece("\n" * bool(index) * (1 + is_apart) + " " * indent + f"{marker} " * bool(marker))
            if marker:
                above.append((min(own.level, 9), indent := indent + len(marker) + 1))
            if box:
                yield Piece("[ ] " if box[1] == "☐" else "[x] ")
            yield from self._lines(own, "  \n" + " " * indent, emphasised, box.end() if box else 0)

    def _cell(self, cell: Cell) -> Iterator[Piece]:
        return _joined((self._lines(own, " ", plain) for own in paragraphs_in(cell.blocks)), " ")

    def table(self, table: Table) -> Iterator[Piece]:
        # Where rows have as many cells as each other, uneven spans are only a matter of width.
        is_even = len({len(row) for row in table.rows}) == 1
        starts = sorted({cell.column for row in table.rows for cell in row})
        places = {column: place for place, column in enumerate(starts)}
        rows = [{n if is_even else places[cell.column]: cell for n, cell in enumerate(row)} for row in table.rows]
        width = max(max(row) for row in rows) + 1

        def line(row: dict[int, Cell], width: int) -> list[Piece]:
            cells = (self._cell(row[place]) if place in row else () for place in range(width))
            return [Piece("| "), *_joined(cells, " | "), Piece(" |")]

        header = line(rows.pop(0) if table.is_headed else {}, width)
        return _joined([header, [Piece("| --- " * width + "|")], *(line(row, max(row) + 1) for row in rows)], "\n")


def written(blocks: list[Paragraph | Table], habits: Habits) -> list[Piece]:
    writer, parts = _Writer(blocks, habits), list[Iterable[Piece]]()
    together = {"item": writer.items, "quote": writer.quotation, "code": writer.code}
    for kind, group in groupby(blocks, writer.kind_of):
        if kind in together:
            parts.append(together[kind]([own for own in group if isinstance(own, Paragraph)]))
        else:
            parts += (writer.table(own) if isinstance(own, Table) else writer.paragraph(own) for own in group)
    return [piece for piece in (*_joined(parts, "\n\n"), Piece("\n")) if piece.text]
