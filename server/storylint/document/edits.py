"""Applies, derives and makes simple edits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from storylint.document.containers import aside_around
from storylint.document.habits import NEWLINE, count_breaks, habits_of
from storylint.document.layout import fill
from storylint.document.lines import line_start
from storylint.document.mobility import is_group_edge
from storylint.document.types import Document, Edit

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_UNTIL_BLANK_LINE = re.compile(r"[^\r\n]*(?:(?:\r\n?|\n)[ \t]*\S[^\r\n]*)*+")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n?|\n))*+")
_UNDERLINE = re.compile(r"[ \t]*(?:\r\n?|\n)([-=])\1+[ \t]*(?![^\r\n])")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits are on the original offsets, in any order, and do not overlap."""
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(parts) + text[done:]


def merged(*edits: Edit) -> tuple[Edit, ...]:
    """Edits that touch become one, since editors differ on the order to apply them in."""
    one, other = sorted(edits, key=lambda edit: (edit.start, edit.end))
    if one.end < other.start:
        return one, other
    return (replace(one, end=max(one.end, other.end), text=one.text + other.text),)


def minimal_edits(before: str, after: str) -> tuple[Edit, ...]:
    """Edits of whole lines that turn one text into the other."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    offsets = [0, *accumulate(map(len, old))]
    return tuple(
        Edit(offsets[old_start], offsets[old_end], "".join(new[new_start:new_end]))
        for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if change != "equal"
    )


def end_of_block(document: Document, index: int) -> int:
    """Where its last line ends, counting what hangs below it, such as an underline or a lone `>`."""
    text, blocks = document.text, document.blocks
    limit = blocks[index + 1].line if index + 1 < len(blocks) else len(text)
    found = _UNTIL_BLANK_LINE.match(text, blocks[index].end, max(limit, blocks[index].end))
    return found.end() if found else blocks[index].end


def insert_paragraph(document: Document, offset: int, text: str, *, before: bool = False) -> Edit:
    """Puts `text` after, or before, the top-level block that holds `offset`, and never above front matter."""
    source, blocks, habits = document.text, document.blocks, habits_of(document)
    lines = (
        line if line.startswith(("#", "|", ">")) else fill(line, 0, "", habits) for line in NEWLINE.split(text.strip())
    )
    text = habits.newline.join(lines)
    apart = habits.paragraph_break
    if not blocks:
        kept = source.rstrip()
        if not kept.strip("\ufeff"):
            return Edit(len(kept), len(source), text + habits.newline)
        return Edit(len(kept), len(kept), habits.newline * 2 + text)
    index, at = _seam(document, offset, -1 if before else 1)
    if blocks[index].kind not in ("paragraph", "heading") or "\n" in text or "\r" in text:
        apart = habits.newline * 2
    if before:
        above = (
            end_of_block(document, index - 1) if index else document.front_matter.end if document.front_matter else None
        )
        return Edit(at, at, ("" if above is None else _lacking(apart, source[above:at], habits.newline)) + text + apart)
    below = _BLANK_LINES.match(source, at)
    is_last = below is None or below.end() == len(source)
    return Edit(at, at, apart + text + ("" if is_last or not below else _lacking(apart, below[0], habits.newline)))


def _seam(document: Document, offset: int, step: int) -> tuple[int, int]:
    """The nearest place above (-1) or below (1) that is outside every list and aside, and the block beside it."""
    blocks = document.blocks
    index = max(bisect_right(blocks, offset, key=lambda block: block.line) - 1, 0)
    while True:
        while not is_group_edge(document, index, step) or _shares_line(document, index, step):
            index += step
        at = end_of_block(document, index) if step > 0 else blocks[index].line
        if (aside := aside_around(document, at, offset)) is None:
            return index, at
        if step > 0:
            edge = bisect_left(blocks, aside.end, key=lambda block: block.line) - 1
        else:
            edge = bisect_right(blocks, aside.start, key=lambda block: block.end)
        if (edge - index) * step <= 0:
            return index, aside.end if step > 0 else line_start(document.text, aside.start)
        index = edge


def _lacking(wanted: str, present: str, newline: str) -> str:
    return newline * (count_breaks(wanted) - count_breaks(present))


def _shares_line(document: Document, index: int, step: int) -> bool:
    """A run-in label and its paragraph are two blocks on one line."""
    upper = min(index, index + step)
    blocks = document.blocks
    return 0 <= upper < len(blocks) - 1 and not NEWLINE.search(document.text, blocks[upper].end, blocks[upper + 1].line)


def heading_markup(document: Document, title: str) -> str:
    """A section heading, written as the document's own are."""
    headings = document.headings
    has_title = bool(headings) and headings[0].level == 1 and all(heading.level > 1 for heading in headings[1:])
    model = min(headings[has_title:], key=lambda heading: heading.level, default=None)
    if model is None:
        return f"## {title}" if document.syntax == "markdown" else title
    text = document.text
    if model.text.isupper() and all(
        heading.text.isupper() for heading in headings[has_title:] if heading.level == model.level
    ):
        title = title.upper()
    if text[max(model.start - 8, 0) : model.start].rstrip(" \t").endswith("#"):
        return f"{'#' * model.level} {title}"
    if underline := _UNDERLINE.match(text, model.end):
        return f"{title}\n{underline[1] * max(len(title), 3)}"
    words = model.source_span(0, len(model.text))
    return text[model.start : words.start] + title + text[words.end : model.end]
