"""What every reader makes of its format: blocks and marked words, each with its place in the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storylint.document.visible import Visible

# Blocks and marks that lie deeper than this are read as if they did not.
MAX_DEPTH = 24

# A `plain` mark changes nothing for a reader. A `note` is a footnote's mark, and a `comment` is one to Storylint.
Style = Literal["plain", "bold", "italic", "struck", "code", "link", "image", "break", "note", "comment"]


class Mark(NamedTuple):
    style: Style
    start: int
    end: int
    inner: Sequence["Visible | Mark"] = ()
    address: str = ""


Inline = Visible | Mark

Kind = Literal[
    "heading",
    "paragraph",
    "code",
    "rule",
    # Shown, but not as words: a picture, a formula, an included file.
    "picture",
    # A footnote's or a citation's text.
    "note",
    # Never shown.
    "hidden",
    "list",
    "item",
    "quote",
    "table",
    "header",
    "row",
    "cell",
    # Set apart from the story, or shown only sometimes: an admonition, a tab, a conditional.
    "container",
    # Only lays out what it holds.
    "wrapper",
    # Blocks that mean something else once parted, such as a paragraph and its attribute line.
    "bound",
]


@dataclass(slots=True, eq=False)
class Node:
    kind: Kind
    # With all its own markup, and without the white space around it.
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)
    inline: Sequence[Inline] = ()
    # Of a heading. Of a list, how far below the one before it it is nested, where the markup does not show that.
    level: int = 0
    # An item's bullet or number, and its tick box, as Markdown writes them.
    marker: str = "-"
    # Whether it is an item or a row whose number is typed inside its markup, and would move with it.
    has_fixed_number: bool = False
    # Whether it is a table whose columns are told by their place on the line.
    is_drawn: bool = False

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class Page(NamedTuple):
    root: Node
    # What the format has in place of front matter.
    fields: dict[str, Visible]
    # Where a field can be added.
    head: int


def words_of(inline: Sequence[Inline]) -> Visible:
    """What a reader sees of it."""
    return Visible.join([shown(part) for part in inline])


def shown(part: Inline) -> Visible:
    if isinstance(part, Visible):
        return part
    if part.style == "break":
        return Visible.of("\n", part.start, part.end)
    return words_of(() if part.style == "comment" else part.inner)


def stripped(words: Visible) -> Visible:
    return words.cut(len(words.text) - len(words.text.lstrip()), len(words.text.rstrip()))


def marks_of(inline: Sequence[Inline]) -> Iterator[Mark]:
    for part in inline:
        if isinstance(part, Mark):
            yield part
            yield from marks_of(part.inner)


def holding(kind: Kind, children: list[Node]) -> Node:
    return Node(kind, children[0].start, children[-1].end, children)


def comment(words: Visible, start: int, end: int) -> Node:
    """Only one that turns rules off or on matters."""
    if words.text.lstrip().startswith(("storylint-disable", "storylint-enable")):
        return Node("paragraph", start, end, inline=[Mark("comment", start, end, [words])])
    return Node("hidden", start, end)
