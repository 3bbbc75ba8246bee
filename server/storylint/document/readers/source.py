"""A source's lines, and the inline markup in a run of them, for the formats that are written by line."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from storylint.document.characters import COLOUR_CODE, INVISIBLE
from storylint.document.readers.tree import Inline, Mark, Style
from storylint.document.visible import Visible

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_EDGE = " \t\f\v\u200b\ufeff"


class Line(NamedTuple):
    """Without the white space around it."""

    column: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int, end: int | None = None) -> "Line":
        part = self.text[start:end]
        margin = part[: len(part) - len(part.lstrip(_EDGE))]
        width = len((" " * (self.column % 8) + self.text[:start] + margin).expandtabs()) if "\t" in margin else None
        column = self.column // 8 * 8 + width if width else self.column + start + len(margin) - margin.count("\u200b")
        return Line(column, self.start + start + len(margin), part.strip(_EDGE))


def _line(found: re.Match[str]) -> Line:
    """Copied text may have no-break spaces in its markup, and a terminal's colour codes around it."""
    text = COLOUR_CODE.sub(lambda code: INVISIBLE * len(code[0]), found[1]).replace("\u00a0", " ")
    return Line(0, found.start(), text).cut(0)


def lines_of(text: str, start: int) -> list[Line]:
    return [_line(found) for found in _LINE.finditer(text, start)]


def trimmed(lines: Sequence[Line]) -> Sequence[Line]:
    """Without blank lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else ()


def joined(lines: Sequence[Line]) -> Visible:
    parts = []
    for line in lines:
        parts += [Visible.of(line.text, line.start, line.end), Visible.of("\n", line.end, line.end)]
    return Visible.join(parts[:-1])


def marked(
    style: Style, words: Visible, span: tuple[int, int], inner: Sequence[Inline] = (), address: str = ""
) -> Mark:
    """A mark that is typed as that span of the words."""
    return Mark(style, words.starts[span[0]], words.ends[span[1] - 1], inner, address)


def scan(
    words: Visible, opener: re.Pattern[str], read: Callable[[re.Match[str]], tuple[Inline, int] | None]
) -> list[Inline]:
    """`read` gives what starts at an opener and where that ends, or None if it is only text."""
    parts: list[Inline] = []
    done = at = 0
    while found := opener.search(words.text, at):
        at = found.end()
        if result := read(found):
            parts += [words.cut(done, found.start()), result[0]]
            done = at = result[1]
    return [*parts, words.cut(done, len(words.text))]


class Closers:
    """Finds what closes a mark. A search that failed is not made again, which keeps the time linear."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._missing: set[re.Pattern[str]] = set()

    def after(self, at: int, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = None if pattern in self._missing else pattern.search(self._text, at)
        if not found:
            self._missing.add(pattern)
        return found
