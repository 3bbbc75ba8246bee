"""What a Word file holds, once its XML is read. An origin counts the characters that were read before one."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Role = Literal["body", "title", "heading", "item", "quote", "code", "unread"]
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?:\s|$)")


class Look(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    is_code: bool = False
    is_fixed_width: bool = False
    size: int = 0
    # `superscript` or `subscript`, if it is off the line.
    position: str = ""
    address: str = ""
    # Whether it is what an empty content control shows.
    is_prompt: bool = False


class Piece(NamedTuple):
    """Some Markdown: the file's own characters, or markup, which has no origin."""

    text: str
    origin: int | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    origin: int
    # One for each character.
    looks: list[Look]
    role: Role = "body"
    level: int = 0
    # An item's `-` or `2.`; empty where it goes on with the item above.
    marker: str = ""
    has_picture: bool = False

    @property
    def is_heading(self) -> bool:
        return self.role in ("title", "heading")

    @property
    def is_prose(self) -> bool:
        """Whether it holds a whole sentence."""
        return self.text.count(" ") > 2 and _SENTENCE_END.search(self.text) is not None

    @property
    def is_bold(self) -> bool:
        return all(look.is_bold for look, letter in zip(self.looks, self.text, strict=True) if letter.isalnum())


@dataclass(frozen=True, slots=True)
class Cell:
    blocks: "list[Block]"
    # The first column of the table's grid that it covers.
    column: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[list[Cell]]
    # Whether the first row is a header.
    is_headed: bool


@dataclass(frozen=True, slots=True)
class TextBox:
    blocks: "list[Block]"


Block: TypeAlias = Paragraph | Table | TextBox


def paragraphs_in(blocks: list[Block]) -> list[Paragraph]:
    """Those with words, at any depth."""
    found: list[Paragraph] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            found += [block] * bool(block.text.strip())
        elif isinstance(block, TextBox):
            found += paragraphs_in(block.blocks)
        else:
            found += (paragraph for row in block.rows for cell in row for paragraph in paragraphs_in(cell.blocks))
    return found
