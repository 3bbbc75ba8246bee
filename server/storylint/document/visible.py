"""Text as a reader sees it, with the place in the source of each character."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from storylint.document.characters import INVISIBLE
from storylint.document.types import Prose, SourceMap, Span

# In a mask, stands for each character of code or of an address.
VERBATIM = "\x00"
# Beside "\n", the ways for a line to end: by a forced break, and by the end of an HTML block or a template tag.
HARD_BREAK, WALL = "\v", "\f"

_UNEVEN = re.compile(rf"{INVISIBLE}+|…|[^\W\d][\u0300-\u036f]+")
_LINE_END = re.compile(f"[\n{HARD_BREAK}{WALL}]")
_SPACING = re.compile(r"\s\s+")
_ADDRESS = re.compile(r"(?<![\w.+-])(?:(?:https?://|ftp://|www\.)[^\s<>\"]*[\w/=#]|[\w.+-]++@[\w-]++(?:\.[\w-]++)+)")
_VERBATIM_RUN = re.compile(f"{VERBATIM}+")


@dataclass(frozen=True, slots=True)
class Visible:
    text: str
    # The text with code and addresses blanked out. Patterns look here, so they never match inside code.
    mask: str
    starts: "array[int]"
    ends: "array[int]"

    @staticmethod
    def of(text: str, start: int, end: int, *, verbatim: bool = False) -> "Visible":
        """Text that stands for `source[start:end]`: character for character if it is as long, else as a whole."""
        mask = VERBATIM * len(text) if verbatim else text
        if len(text) != end - start:
            return Visible(text, mask, array("i", [start]) * len(text), array("i", [end]) * len(text))
        edges = array("i", range(start, end + 1))
        return Visible(text, mask, edges[:-1], edges[1:])

    @staticmethod
    def join(parts: list["Visible"]) -> "Visible":
        starts, ends = array("i"), array("i")
        for part in parts:
            starts += part.starts
            ends += part.ends
        return Visible("".join(part.text for part in parts), "".join(part.mask for part in parts), starts, ends)

    def cut(self, start: int, end: int) -> "Visible":
        return Visible(self.text[start:end], self.mask[start:end], self.starts[start:end], self.ends[start:end])

    def replace(self, matches: Iterable[re.Match[str]], replacement: Callable[[re.Match[str]], str]) -> "Visible":
        parts, done = [], 0
        for found in matches:
            start, end = found.span()
            new = Visible.of(
                replacement(found), self.starts[start], self.ends[end - 1], verbatim=self.mask[start] == VERBATIM
            )
            parts += [self.cut(done, start), new]
            done = end
        return Visible.join([*parts, self.cut(done, len(self.text))]) if parts else self

    def normalised(self) -> "Visible":
        """Without invisible characters, with accents composed and with addresses masked."""
        result = self if self.text.isascii() else self.replace(_UNEVEN.finditer(self.text), _even)
        if "://" not in result.mask and "www." not in result.mask and "@" not in result.mask:
            return result
        mask = _ADDRESS.sub(lambda found: VERBATIM * len(found[0]), result.mask)
        return Visible(result.text, mask, result.starts, result.ends)

    def single_spaced(self) -> "Visible":
        """Each run of white space becomes its strongest character."""
        return self.replace(_SPACING.finditer(self.text), _strongest)

    def on_one_line(self) -> "Visible":
        """With a space for each line end, and none at the edges."""
        text, mask = (_LINE_END.sub(" ", part) for part in (self.text, self.mask))
        return Visible(text, mask, self.starts, self.ends).cut(len(text) - len(text.lstrip()), len(text.rstrip()))

    def prose(self, start: int, end: int) -> Prose:
        """As prose that covers `source[start:end]`."""
        is_source = self.starts[0] == start and self.ends[-1] - start == len(self.text) and self._is_unbroken()
        return Prose(
            start,
            end,
            self.text,
            verbatim=tuple(Span(*run.span()) for run in _VERBATIM_RUN.finditer(self.mask)),
            source_map=None if is_source else SourceMap(start, self.starts, self.ends),
        )

    def _is_unbroken(self) -> bool:
        return self.starts[1:] == self.ends[:-1]


def _even(found: re.Match[str]) -> str:
    return "..." if found[0] == "…" else unicodedata.normalize("NFC", found[0][:32].strip(INVISIBLE))


def _strongest(found: re.Match[str]) -> str:
    if WALL in found[0] or found[0].count("\n") > 1:
        return WALL
    return next((space for space in (HARD_BREAK, "\n") if space in found[0]), " ")
