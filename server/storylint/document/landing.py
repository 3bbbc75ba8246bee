"""The ways to put lifted text at a gap, best first."""

from collections.abc import Iterator
from dataclasses import dataclass

from storylint.document.edits import end_of_block
from storylint.document.habits import NEWLINE, Habits, count_breaks
from storylint.document.layout import indent_of
from storylint.document.mobility import is_group_edge, marker_of
from storylint.document.types import Block, Document, Edit, Gap


@dataclass(frozen=True, slots=True)
class Cargo:
    # What was lifted from each block, without its markers; a block quotation is one part, with them.
    parts: tuple[str, ...]
    is_quotation: bool
    # The block that it came from first.
    block: int
    # Whether it was a paragraph of its own, or several.
    is_whole: bool = False


def space_before(text: str, offset: int, floor: int) -> int:
    """Where the white space that ends at `offset` starts."""
    while offset > floor and text[offset - 1].isspace():
        offset -= 1
    return offset


def space_after(text: str, offset: int, ceiling: int) -> int:
    while offset < ceiling and text[offset].isspace():
        offset += 1
    return offset


def starts_line(text: str, block: Block) -> bool:
    """False for the paragraph after a run-in label."""
    return block.line == 0 or text[block.line - 1] in "\r\n\ufeff"


class Landing:
    def __init__(self, document: Document, gap: Gap, cargo: Cargo, habits: Habits) -> None:
        self.document, self.cargo, self.habits = document, cargo, habits
        self.sentence = document.sentences[gap.sentence]
        self.block = document.blocks[self.sentence.block]
        self.is_after = gap.side == "after"
        is_outermost = gap.sentence == self.block.sentences[-1 if self.is_after else 0]
        self.is_edge = is_outermost and (self.is_after or starts_line(document.text, self.block))
        self.is_list_edge = self.is_edge and is_group_edge(document, self.sentence.block, 1 if self.is_after else -1)
        self.marker = marker_of(document, self.block)
        self.indent = indent_of(document, self.block)

    def options(self) -> Iterator[Edit]:
        blank = self.habits.newline * 2
        if self.cargo.is_quotation or self.block.kind == "quote":
            yield self._own_blocks("", blank)
        else:
            is_own_item = bool(self.marker) and self.is_edge and self.cargo.block != self.sentence.block
            stands_apart = self.cargo.is_whole or self.habits.sentence_a_paragraph
            is_own_paragraph = len(self.cargo.parts) > 1 or (stands_apart and self.is_edge)
            if not is_own_item and not is_own_paragraph:
                yield self._joined()
            if self.marker and self.cargo.is_whole and self.is_list_edge:
                yield self._own_blocks("", blank)
            elif self.marker:
                yield self._own_blocks(self.marker, self._item_break())
            else:
                yield self._own_blocks(self.indent, self.habits.paragraph_break)
            yield self._joined()
            yield self._own_blocks(self.indent, blank)
        # Alone on a line, a fragment in title case would be read as a heading.
        yield self._own_blocks("- ", blank)

    def _indented(self, part: str, indent: str) -> str:
        first, *rest = NEWLINE.split(part)
        return (self.habits.newline + indent).join([first, *(line.lstrip(" \t") for line in rest)])

    def _joined(self) -> Edit:
        space = self.habits.newline + self.indent if self.habits.sentence_a_line else " "
        text = space.join(self._indented(part, self.indent) for part in self.cargo.parts)
        if self.is_after:
            return Edit(self.sentence.end, self.sentence.end, space + text)
        return Edit(self.sentence.start, self.sentence.start, text + space)

    def _item_break(self) -> str:
        """A blank line, if the list has them between its items."""
        document, index = self.document, self.sentence.block
        upper = index - 1 if is_group_edge(document, index, 1) else index
        if upper < 0 or is_group_edge(document, upper, 1):
            return self.habits.newline
        between = document.text[document.blocks[upper].end : document.blocks[upper + 1].line]
        return self.habits.newline * (2 if count_breaks(between) > 1 else 1)

    def _own_blocks(self, prefix: str, apart: str) -> Edit:
        text, block = self.document.text, self.block
        indent = " " * len(prefix.expandtabs(4))
        parts = (
            self.cargo.parts if self.cargo.is_quotation else (self._indented(part, indent) for part in self.cargo.parts)
        )
        blocks = apart.join(prefix + part for part in parts)
        if not self.is_edge:
            at = self.sentence.end if self.is_after else self.sentence.start
            start, end = space_before(text, at, block.line), space_after(text, at, block.end)
            return Edit(start, end, apart + blocks + apart + (self.marker or self.indent))
        if self.is_after:
            at = end_of_block(self.document, self.sentence.block) if block.kind == "quote" else block.end
            below = space_after(text, at, len(text))
            is_cramped = below < len(text) and count_breaks(text[at:below]) < count_breaks(apart)
            return Edit(at, at, apart + blocks + self.habits.newline * is_cramped)
        above = space_before(text, block.line, 0)
        is_cramped = above > 1 and count_breaks(text[above : block.line]) < count_breaks(apart)
        return Edit(block.line, block.line, self.habits.newline * is_cramped + blocks + apart)
