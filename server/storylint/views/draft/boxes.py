"""The draft's blocks inside one another: lists, quotations and asides, told from each block's margin."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storylint.document.lines import MARKER
from storylint.views.draft.runs import Run

Kind = Literal[
    "root", "quote", "aside", "list", "item", "table", "row", "cell",
    "heading", "paragraph", "front", "footnote", "code", "mark", "rule",
]  # fmt: skip
_SIGN = re.compile(rf"[ \t\u00a0\u200b\ufeff]*+(?P<sign>>|{MARKER})(?:[ \t]+\[(?P<tick>[ xX])\])?")
_SPACE = re.compile(r"[ \t]*")
# As a word processor draws the second level, which a paste leaves unindented.
_INNER_BULLETS = ("o", "◦", "○")
_DEEPEST = 24


@dataclass(eq=False)
class Box:
    kind: Kind
    # Where it starts in the draft's Markdown.
    start: int
    children: list["Box"] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    # A heading's level, or an item's number.
    number: int | None = None
    # How a list counts: `1`, `a` or not at all.
    counter: str = ""
    # Whether an item's tick box is ticked; None where it has none.
    is_ticked: bool | None = None
    is_header: bool = False


class _Sign(NamedTuple):
    text: str
    column: int
    tick: str | None


class _Open(NamedTuple):
    box: Box
    # Of an item, its marker's column. Of an aside, where it ends.
    reach: int


def _column(text: str, line: int, offset: int) -> int:
    return len(text[line:offset].expandtabs(4))


def margin_of(text: str, line: int, start: int) -> tuple[list[_Sign], int]:
    """The quotation marks and list markers before a block, and the column of its text."""
    signs: list[_Sign] = []
    at = line
    while len(signs) < _DEEPEST and (found := _SIGN.match(text, at, start)):
        column = _column(text, line, found.start("sign")) + 2 * (found["sign"] in _INNER_BULLETS)
        signs.append(_Sign(found["sign"], column, found["tick"]))
        at = found.end()
    return signs, _column(text, line, space.end() if (space := _SPACE.match(text, at)) else at)


def _item(parent: Box, sign: _Sign, start: int) -> Box:
    label = sign.text.strip("(.)")
    counter = "1" if label.isdecimal() else "a" if label != sign.text else ""
    if not (parent.children and (last := parent.children[-1]).kind == "list" and last.counter == counter):
        parent.children.append(last := Box("list", start, counter=counter))
    number = int(label) if counter == "1" else ord(label) - ord("a") + 1 if counter else None
    # In Markdown every item may be written as `1.`.
    if last.children and number is not None:
        number = max(number, (last.children[-1].number or 0) + 1)
    last.children.append(Box("item", start, number=number, is_ticked=sign.tick != " " if sign.tick else None))
    return last.children[-1]


class Nest:
    def __init__(self) -> None:
        self.root = Box("root", 0)
        self._open: list[_Open] = []

    @property
    def innermost(self) -> Box:
        return self._open[-1].box if self._open else self.root

    def enter(self, signs: list[_Sign], column: int, start: int, *, is_after_gap: bool) -> None:
        """Closes what a block with this margin is outside, and opens what its margin begins."""
        for depth, (box, reach) in enumerate(self._open):
            if box.kind == "quote" and signs and signs[0].text == ">" and not is_after_gap:
                signs = signs[1:]
            elif not (
                (box.kind == "item" and (signs[0].column if signs else column) > reach + 1)
                or (box.kind == "aside" and start < reach)
            ):
                del self._open[depth:]
                break
        for sign in signs[: _DEEPEST - len(self._open)]:
            if sign.text == ">":
                self.innermost.children.append(box := Box("quote", start))
            else:
                box = _item(self.innermost, sign, start)
            self._open.append(_Open(box, sign.column))

    def open_aside(self, start: int, end: int) -> None:
        if len(self._open) < _DEEPEST:
            self.innermost.children.append(aside := Box("aside", start))
            self._open.append(_Open(aside, end))
