"""Converts between offsets, which count code points, and lines and columns."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

NEWLINE = re.compile(r"\r\n?|\n")
_LINE_FEED = re.compile("\n")
# The characters that take more than one code unit.
_WIDE = {"utf-8": re.compile(r"[^\x00-\x7f]"), "utf-16": re.compile(r"[^\x00-\uffff]")}


def _wide_characters(text: str, encoding: str) -> list[int]:
    """Encoding the text is quicker than searching it, and most have none. Python's UTF-16 starts with a mark."""
    if encoding not in _WIDE or text.isascii():
        return []
    if encoding == "utf-16" and len(text.encode(encoding, "surrogatepass")) == 2 * len(text) + 2:
        return []
    return [found.start() for found in _WIDE[encoding].finditer(text)]


class Lines:
    """Built in one pass over the text. A conversion is then a binary search, however long its line.

    Lines and columns count from 0, and columns in the code units of `encoding`.
    """

    def __init__(self, text: str, encoding: str = "utf-32") -> None:
        # A search for one character is many times quicker than for a choice of them.
        breaks = [found.span() for found in (NEWLINE if "\r" in text else _LINE_FEED).finditer(text)]
        self._starts = [0, *(end for _, end in breaks)]
        self._ends = [*(start for start, _ in breaks), len(text)]
        self._wide = _wide_characters(text, encoding)
        extras = (len(text[at].encode(errors="surrogatepass")) - 1 if encoding == "utf-8" else 1 for at in self._wide)
        self._extra_units = [0, *accumulate(extras)]

    def _units(self, offset: int) -> int:
        return offset + self._extra_units[bisect_left(self._wide, offset)]

    def line_span(self, offset: int) -> tuple[int, int]:
        """The line that holds this offset, without its line end."""
        line = bisect_right(self._starts, offset) - 1
        return self._starts[line], self._ends[line]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, self._units(min(offset, self._ends[line])) - self._units(self._starts[line])

    def offset_at(self, line: int, column: int) -> int:
        """Past the end of a line means its end, and inside a character means its start."""
        if line >= len(self._starts):
            return self._ends[-1]
        start, end = self._starts[line], self._ends[line]
        return start + bisect_right(range(start, end + 1), self._units(start) + column, key=self._units) - 1
