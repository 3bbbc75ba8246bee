"""How a writer lays out a file, so that an edit can look like their own typing."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from storylint.document.types import Document
from storylint.positions import NEWLINE as NEWLINE

_WIDTHS = range(16, 131)


@dataclass(frozen=True, slots=True)
class Habits:
    newline: str
    paragraph_break: str
    # The column that paragraphs are hard-wrapped at, if they are.
    width: int | None
    sentence_a_line: bool
    sentence_a_paragraph: bool


def newline_of(text: str) -> str:
    crlf = text.count("\r\n")
    counts = {"\n": text.count("\n") - crlf, "\r\n": crlf, "\r": text.count("\r") - crlf}
    return max(counts, key=counts.__getitem__)


def count_breaks(text: str) -> int:
    return len(NEWLINE.findall(text))


def habits_of(document: Document) -> Habits:
    text, newline = document.text, newline_of(document.text)
    within = Counter(
        count_breaks(text[a.end : b.start]) > 0 for a, b in pairwise(document.sentences) if a.block == b.block
    )
    between = Counter(
        count_breaks(text[a.end : b.line])
        for a, b in pairwise(document.blocks)
        if b.kind in ("paragraph", "heading") and a.kind == "paragraph"
    )
    paragraphs = sum(block.kind == "paragraph" for block in document.blocks)
    return Habits(
        newline,
        paragraph_break=newline * (1 if between[1] > between.total() / 2 else 2),
        width=_wrap_width(document),
        sentence_a_line=within[True] > 2 * within[False],
        sentence_a_paragraph=not within and paragraphs > 1,
    )


def _wrap_width(document: Document) -> int | None:
    text = document.text
    wrapped = {s.block for s in document.sentences if NEWLINE.search(text, s.start, s.end)}
    lines = [
        line.rstrip()
        for block in (document.blocks[index] for index in wrapped)
        for line in NEWLINE.split(text[block.line : block.end])
        if len(line.lstrip(" >-*").split()) > 1
    ]
    # Writers let a link overshoot the margin.
    width = max(map(len, [line for line in lines if "://" not in line] or lines), default=0)
    unwrapped = sum(
        block.kind == "paragraph"
        and block.end - block.line > width + 20
        and not NEWLINE.search(text, block.start, block.end)
        for block in document.blocks
    )
    return width if width in _WIDTHS and len(wrapped) >= unwrapped else None
