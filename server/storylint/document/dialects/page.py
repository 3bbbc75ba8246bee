"""A Markdown draft on its way to the parser, which knows no dialect. Every rewrite keeps every offset."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from storylint.document.pictures import Pictures
from storylint.document.pieces import Leaf, Mark
from storylint.document.types import Container

# What may stand before a block on its line: indentation, quotation marks and a list marker.
MARGIN = r"^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?"
_SENTENCE = re.compile(r"\S+ \S+ \S.*[.!?]")
_SENTENCE_BREAK = re.compile(r"[.!?]\W*\s")


class _Rewrite(NamedTuple):
    start: int
    text: str


def _rewritten(source: str, rewrites: list[_Rewrite]) -> str:
    parts, done = [], 0
    for start, text in sorted(rewrites):
        if start >= done:
            parts += [source[done:start], text]
            done = start + len(text)
    return "".join(parts) + source[done:]


class Page:
    def __init__(self, pictures: Pictures, source: str) -> None:
        # Offsets are into the text without its pictures' data.
        self.pictures, self.text = pictures, pictures.rest
        # What the parser will read; and what dialects search, in which code is blanked and lines end in LF.
        self.source = source
        self.bare = source.replace("\r", " ")
        # Only these have offsets into the whole text.
        self.containers: list[Container] = []
        self.comments: list[re.Match[str]] = []
        # Stretches of a line that are not plain words.
        self.marks: list[Mark] = []
        # Where a list item or a quotation starts that is really an aside, holding plain paragraphs.
        self.shells: set[int] = set()
        # What a dialect has read for itself, by the end of the block that stands in for it.
        self.leaves: dict[int, list[Leaf]] = {}
        self._rewrites: list[_Rewrite] = []
        self._blanks: list[_Rewrite] = []

    def find(self, pattern: re.Pattern[str], *signs: str) -> Iterator[re.Match[str]]:
        """Matches outside code and earlier rewrites. Most drafts hold none of the signs, and are not searched."""
        self.settle()
        return pattern.finditer(self.bare if any(sign in self.bare for sign in signs) else "")

    def settle(self) -> None:
        if self._rewrites or self._blanks:
            self.source = _rewritten(self.source, self._rewrites)
            self.bare = _rewritten(self.bare, self._rewrites + self._blanks)
            self._rewrites, self._blanks = [], []

    def finish(self) -> None:
        """Puts the marks in order, without those that another hides."""
        self.settle()
        marks, self.marks = sorted(self.marks, key=lambda mark: (mark.start, -mark.end)), []
        for mark in marks:
            if not self.marks or self.marks[-1].end <= mark.start:
                self.marks.append(mark)

    def rewrite(self, start: int, text: str) -> None:
        self._rewrites.append(_Rewrite(start, text))

    def blank(self, start: int, end: int, filler: str) -> None:
        """Keeps code from the dialects that follow."""
        self._blanks.append(_Rewrite(start, filler * (end - start)))

    def trimmed(self, start: int, end: int) -> int:
        return start + len(self.bare[start:end].rstrip())

    def set_aside(self, start: int, end: int) -> None:
        """Whole lines that are no prose. The parser sees a rule, which ends a paragraph and takes up room."""
        end = self.trimmed(start, end)
        if end - start < len("___"):
            self.hide(start, end)
        else:
            self.rewrite(start, "_" * (end - start))

    def hide(self, start: int, end: int) -> None:
        """Part of a line that is no prose, with the space that it would leave before a stop or another space."""
        is_spaced = self.bare[start - 1 : start] == " " and self.bare[start - 2 : start - 1].strip(" \t\n>#*+|-") != ""
        self.rewrite(start, "," * (end - start))
        self.marks.append(Mark(start - (is_spaced and self.bare[end : end + 1] in " \n.,;:!?)"), end, "Hidden"))

    def leave_out(self, start: int, end: int) -> None:
        """A comment, on lines of its own or within one."""
        margin = self.bare[max(start - 80, 0) : start].rpartition("\n")[2]
        if margin.strip(" \t>") or self.bare[end : end + 80].partition("\n")[0].strip():
            self.hide(start, end)
        else:
            self.set_aside(start, end)

    def unwrap(self, outer: tuple[int, int], inner: tuple[int, int], *, verbatim: bool = False) -> None:
        """Marks on both sides of some words."""
        for start, end in ((outer[0], inner[0]), (inner[1], outer[1])):
            self.rewrite(start, "," * (end - start))
            self.marks.append(Mark(start, end, "Hidden"))
        if verbatim:
            self.rewrite(inner[0], "," * (inner[1] - inner[0]))
            self.marks.append(Mark(*inner, "Verbatim"))
        elif _SENTENCE_BREAK.search(self.bare, *inner):
            self.contain(*outer)

    def open_with(self, start: int, title: int, end: int) -> None:
        """The first line of an aside. What follows its mark is a title, unless it is a sentence."""
        if _SENTENCE.fullmatch(self.bare[title:end].strip()[:1000]):
            self.hide(start, title)
        else:
            self.set_aside(start, end)

    def contain(self, start: int, end: int, *, is_fenced: bool = False) -> None:
        self.containers.append(Container(self.pictures.placed(start), self.pictures.placed(end), is_fenced))

    def contain_branches(self, starts: list[int], end: int) -> None:
        """A wrapper, and each branch of it if it has several."""
        self.contain(starts[0], end, is_fenced=True)
        for branch in pairwise([*starts, end]) if len(starts) > 1 else ():
            self.contain(*branch, is_fenced=True)
