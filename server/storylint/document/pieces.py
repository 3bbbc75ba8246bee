"""The innermost blocks of a draft, and the inline pieces that they are made of."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, cast

import pyromark

# The parser's name for it, its start and end within the leaf's source, and the text of an entity.
Piece = tuple[str, int, int, str]
Role = Literal["paragraph", "item", "quote", "cell", "header", "html", "heading", "property", "other"]

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
)


class Leaf(NamedTuple):
    role: Role
    # Its source starts with its first line, markers and all; a cell's starts with the cell.
    start: int
    end: int
    pieces: tuple[Piece, ...]
    # The leaves of one top-level block share this number.
    group: int
    level: int = 0
    # Whether it is part of a longer run of lines, each of which is a paragraph.
    by_line: bool = False


class Mark(NamedTuple):
    """A stretch that the parser takes for words.

    What is `Hidden` moves with the words beside it, and what is `Apart` does not. A `Wrap` is what lies between two
    lines of a grid table's cell.
    """

    start: int
    end: int
    name: Literal["Hidden", "Apart", "Verbatim", "Wrap"]


def events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    for event, at in cast("Any", _PARSER.events_with_range(source)):
        name, value = (event, None) if type(event) is str else event.popitem()
        yield name, value, at["start"], at["end"]


def tag_of(value: Any) -> Any:
    return next(iter(value)) if type(value) is dict else value


def piece_of(name: str, value: Any, start: int, end: int) -> Piece:
    if name == "Text":
        return (name, start, end, "" if len(value) >= end - start else value)
    return (name, start, end, value if name in ("Start", "End") else "")


def inline_pieces(source: str) -> tuple[Piece, ...]:
    """Reads HTML or indented prose as if it were one line of a paragraph."""
    line = "," + source.replace("\n", " ").replace("\r", " ")
    pieces = (piece_of(name, tag_of(value), max(start - 1, 0), end - 1) for name, value, start, end in events(line))
    return tuple(piece for piece in pieces if piece[3] != "Paragraph" and piece[2] > 0)


def with_marks(leaf: Leaf, marks: Sequence[Mark]) -> Leaf:
    """Cuts the marks, which are in order and apart, out of the leaf's text as pieces of their own."""
    pieces: list[Piece] = []
    for piece in leaf.pieces:
        name, done, end, entity = piece
        index = bisect_right(marks, leaf.start + done, key=lambda mark: mark.end)
        while name == "Text" and not entity and index < len(marks) and marks[index].start < leaf.start + end:
            mark, index = marks[index], index + 1
            first, last = max(mark.start - leaf.start, done), min(mark.end - leaf.start, end)
            pieces += [("Text", done, first, "")] * (done < first) + [(mark.name, first, last, "")]
            done = last
        pieces += [(name, done, end, entity)] * (done < end or done == piece[1])
    return leaf._replace(pieces=tuple(pieces))
