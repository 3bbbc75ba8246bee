"""The commonest edit, typing within one line of a paragraph, changes that paragraph and only shifts what follows.

Each condition here rules out a way in which such an edit could reach further. Any other edit is parsed in full.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from storylint.document.containers import nested
from storylint.document.dialects.page import Page
from storylint.document.leaves import lone_leaf
from storylint.document.limits import MAX_SENTENCES
from storylint.document.lines import Context
from storylint.document.passages import Content, read_leaf
from storylint.document.pieces import Leaf, Piece
from storylint.document.shifting import Part, shifted
from storylint.document.types import Block, Document, Heading

# Up to its first letter. A line that opens so is the same part of the same block, whatever follows.
_OPENING = re.compile(r"""[ \t>*_"“,(.)\d+-]*+[A-Za-z]""")
# Tables, HTML, templates and formulas may reach out of their paragraph.
_REACHING = re.compile(r"[|<{$]|-->")
# Whether this makes a heading of the words above it depends on how they end.
_UNDERLINE = re.compile(r"\n[ \t>]*+[-=]++[ \t\r]*+$", re.MULTILINE)


class Parsed(NamedTuple):
    document: Document
    # What the Markdown parser read.
    source: str
    # How each block was read that `is_paragraph`, by its index.
    paragraphs: Mapping[int, tuple[tuple[Piece, ...], Context]]


def is_plain(page: Page) -> bool:
    """Whether its source alone decides its leaves, and none of them defines a link or a footnote for the others."""
    is_defining = "]" in page.source and "]:" in page.source
    return not (page.marks or page.shells or page.leaves or page.pictures.cuts or is_defining)


def is_paragraph(leaf: Leaf, content: Content) -> bool:
    """Whether it is one block of sentences and nothing else, be it in a list or a quotation."""
    if leaf.role not in ("paragraph", "item", "quote") or leaf.by_line or len(content.passages) > 1:
        return False
    [own] = content.passages
    return own.kind != "heading" and bool(own.prose) and not (own.line or own.scrap or content.directives)


def _first_difference(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one.startswith(other[low:middle], low) else (low, middle - 1)
    return low


def _line_end(source: str, at: int) -> int:
    end = source.find("\n", at)
    return end if end >= 0 else len(source)


def _is_rest_of_line(before: str, after: str, line: int, end: int) -> bool:
    """Whether they differ only between the opening of a line and its end, which are offsets into `before`."""
    opening = _OPENING.match(before, line, end)
    return (
        opening is not None
        and "\r" not in before[line : end - 1] + after[line : end - 1 + len(after) - len(before)]
        and after.startswith(before[: opening.end()])
        and after[_line_end(after, line) :] == before[end:]
    )


def retyped(earlier: Parsed, page: Page) -> Parsed | None:
    """What a full parse of a page that `is_plain` would give, if its front matter and syntax are the earlier one's."""
    old, shift = earlier.document, len(page.text) - len(earlier.document.text)
    at = _first_difference(old.text, page.text)
    index = bisect_right(old.blocks, at, key=attrgetter("line")) - 1
    if index not in earlier.paragraphs:
        return None
    (pieces, context), block = earlier.paragraphs[index], old.blocks[index]
    start, end = block.line, _line_end(earlier.source, block.line + pieces[-1][2])
    line = earlier.source.rfind("\n", 0, at) + 1, _line_end(earlier.source, at)
    pairs = (old.text, page.text), (earlier.source, page.source)
    if at > end or _UNDERLINE.match(earlier.source, end) or not all(_is_rest_of_line(*pair, *line) for pair in pairs):
        return None
    texts = old.text[start:end], page.text[start : end + shift]
    was = lone_leaf(texts[0], earlier.source[start:end], old.syntax)
    leaf = lone_leaf(texts[1], page.source[start : end + shift], old.syntax)
    if not (was and leaf and was.pieces == pieces) or any(map(_REACHING.search, texts)):
        return None
    content = read_leaf(texts[1][: leaf.end], leaf.pieces, context)
    if not is_paragraph(leaf, content) or content.passages[0].kind != block.kind:
        return None
    document = _with_paragraph(old, page, index, end, content)
    paragraphs = {**earlier.paragraphs, index: (leaf.pieces, context)}
    return Parsed(document, page.source, paragraphs) if len(document.sentences) <= MAX_SENTENCES else None


def _with_paragraph(old: Document, page: Page, index: int, end: int, content: Content) -> Document:
    """`content` takes the place of a block, whose last line ended at `end`."""
    block, [passage], shift = old.blocks[index], content.passages, len(page.text) - len(old.text)
    base, first, last = block.line, block.sentences.start, block.sentences.stop
    own = tuple(
        replace(
            old.sentences[first],
            start=base + part.start,
            end=base + part.end,
            text=part.text,
            tied_before=tied_before,
            tied_after=tied_after,
            verbatim=part.verbatim,
            source_map=part.source_map,
        )
        for part, tied_before, tied_after in passage.prose
    )
    more = len(own) - len(block.sentences)
    block = block._replace(start=base + passage.start, end=base + passage.end, sentences=range(first, last + more))
    later = [
        Block(kind, line + shift, start + shift, stop + shift, group, _later(held, more) if more else held)
        for kind, line, start, stop, group, held in old.blocks[index + 1 :]
    ]
    return replace(
        old,
        text=page.text,
        headings=_headings_after(old.headings, base, shift),
        sentences=(*old.sentences[:first], *own, *shifted(old.sentences[last:], shift)),
        placeholders=_spliced(old.placeholders, base, end, shift, shifted(content.placeholders, base)),
        directives=_spliced(old.directives, base, end, shift),
        blocks=(*old.blocks[:index], block, *later),
        scraps=_spliced(old.scraps, base, end, shift),
        containers=nested(page.containers),
    )


def _later(indices: range, more: int) -> range:
    return range(indices.start + more, indices.stop + more)


def _headings_after(headings: Sequence[Heading], edit: int, shift: int) -> tuple[Heading, ...]:
    above = bisect_right(headings, edit, key=attrgetter("start"))
    before = [h if h.section_end <= edit else replace(h, section_end=h.section_end + shift) for h in headings[:above]]
    return (*before, *shifted(headings[above:], shift))


def _spliced(items: Sequence[Part], start: int, end: int, shift: int, own: Sequence[Part] = ()) -> tuple[Part, ...]:
    before = [item for item in items if item.start < start]
    after = [item for item in items if item.start >= end]
    return tuple(before + list(own) + shifted(after, shift))
