"""A Markdown draft on its way to the parser, which knows no dialect. Every rewrite keeps every offset."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters, digits
from typing import Literal, NamedTuple

from storylint.document.pictures import Pictures
from storylint.document.pieces import Leaf, Mark
from storylint.document.types import Container

# What may stand before a block on its line: indentation, quotation marks and a list marker.
MARGIN = r"^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?"
_SENTENCE = re.compile(r"\S+ \S+ \S.*[.!?]")
_SENTENCE_BREAK = re.compile(r"[.!?]\W*\s")
_WORDS = (ascii_letters + digits + " ").encode()


def _symbols_of(text: str) -> bytes:
    return text.encode().translate(None, _WORDS)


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
        # A twentieth as long, so most signs are ruled out at once.
        self._symbols = _symbols_of(self.bare)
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

    def _possible(self, signs: tuple[str, ...]) -> list[str]:
        self.settle()
        return [sign for sign in signs if sign[0] in self.bare and _symbols_of(sign) in self._symbols]

    def find(self, pattern: re.Pattern[str], *signs: str) -> Iterator[re.Match[str]]:
        """Matches outside code and earlier rewrites. Most drafts hold none of the signs, and are not searched."""
        return pattern.finditer(self.bare if any(sign in self.bare for sign in self._possible(signs)) else "")

    def find_lines(self, pattern: re.Pattern[str], *signs: str) -> list[re.Match[str]]:
        """The same, for a pattern that starts a line. Only the lines that hold a sign are tried."""
        starts = {start for sign in self._possible(signs) for start in self._lines_with(sign)}
        found: list[re.Match[str]] = []
        for start in sorted(starts):
            if (not found or found[-1].end() <= start) and (match := pattern.match(self.bare, start)):
                found.append(match)
        return found

    def _lines_with(self, sign: str) -> Iterator[int]:
        at = self.bare.find(sign)
        while at >= 0:
            yield self.bare.rfind("\n", 0, at) + 1
            end = self.bare.find("\n", at)
            at = self.bare.find(sign, end) if end >= 0 else -1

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

    def hide(self, start: int, end: int, name: Literal["Hidden", "Apart"] = "Hidden") -> None:
        """Part of a line that is no prose, with the space that it would leave before a stop or another space."""
        is_spaced = self.bare[start - 1 : start] == " " and self.bare[start - 2 : start - 1].strip(" \t\n>#*+|-") != ""
        self.rewrite(start, "," * (end - start))
        self.marks.append(Mark(start - (is_spaced and self.bare[end : end + 1] in " \n.,;:!?)"), end, name))

    def leave_out(self, start: int, end: int) -> None:
        """What belongs to no sentence, such as a comment, on lines of its own or within one."""
        margin = self.bare[max(start - 80, 0) : start].rpartition("\n")[2]
        if margin.strip(" \t>") or self.bare[end : end + 80].partition("\n")[0].strip():
            self.hide(start, end, "Apart")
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
