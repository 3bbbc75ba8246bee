"""The one interface that a format with markup of its own stands behind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from storylint.document.readers.tree import Node, Page
from storylint.document.types import Edit


def _as_it_is(_text: str, _path: Sequence[Node], edit: Edit) -> list[Edit]:
    return [edit]


@dataclass(frozen=True)
class Reader:
    # Any text is read, from an offset on.
    read: Callable[[str, int], Page]
    # The rest write its markup, with "\n" for a line end. These take plain words.
    escape: Callable[[str], str]
    code: Callable[[str], str]
    # These take markup. A heading is given its level, and the source of a heading of each level in use.
    bold: Callable[[str], str]
    paragraph: Callable[[str], str]
    heading: Callable[[str, int, Mapping[int, str]], str]
    # The field of a name and a value.
    field: Callable[[str, str], str]
    # A change of words, with what else must change for the blocks on this path to stay valid. Nothing, if they cannot.
    fit: Callable[[str, Sequence[Node], Edit], list[Edit]] = _as_it_is
    # Whether line ends and indentation mean something.
    has_lines: bool = True
