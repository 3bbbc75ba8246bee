"""Converts between code-point offsets and the protocol's positions."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol.types import Position

from storylint.lsp import Json

_LINE_END, _LINE_FEED = re.compile(r"\r\n?|\n"), re.compile("\n")
# The characters that take more than one code unit.
_WIDE = {"utf-8": re.compile(r"[^\x00-\x7f]"), "utf-16": re.compile(r"[^\x00-\uffff]")}


def _narrow_bytes(characters: int, encoding: str) -> int:
    """The size of a text with no wide character. Python's UTF-16 starts with a byte order mark."""
    return 2 * characters + 2 if encoding == "utf-16" else characters


class LineIndex:
    """Built in one pass over the text. A conversion is then a binary search, however long its line."""

    def __init__(self, text: str, encoding: str) -> None:
        # A search for one character is many times quicker than for a choice of them.
        breaks = [found.span() for found in (_LINE_END if "\r" in text else _LINE_FEED).finditer(text)]
        self._starts = [0, *(end for _, end in breaks)]
        self._ends = [*(start for start, _ in breaks), len(text)]
        has_wide = encoding in _WIDE and len(text.encode(encoding, "surrogatepass")) > _narrow_bytes(
            len(text), encoding
        )
        self._wide = [found.start() for found in _WIDE[encoding].finditer(text)] if has_wide else []
        extras = (len(text[at].encode(errors="surrogatepass")) - 1 if encoding == "utf-8" else 1 for at in self._wide)
        self._extra_units = [0, *accumulate(extras)]

    def _units(self, offset: int) -> int:
        return offset + self._extra_units[bisect_left(self._wide, offset)]

    def line_span(self, offset: int) -> tuple[int, int]:
        """The line that holds this offset, without its line end."""
        line = bisect_right(self._starts, offset) - 1
        return self._starts[line], self._ends[line]

    def position(self, offset: int) -> Json:
        line = bisect_right(self._starts, offset) - 1
        return {"line": line, "character": self._units(min(offset, self._ends[line])) - self._units(self._starts[line])}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def offset(self, position: Position) -> int:
        """Past the end of a line means its end, and inside a character means its start."""
        if position.line >= len(self._starts):
            return self._ends[-1]
        start, end = self._starts[position.line], self._ends[position.line]
        wanted = self._units(start) + position.character
        return start + bisect_right(range(start, end + 1), wanted, key=self._units) - 1
