"""Moves one entry of a list, a table, or a run of headings or paragraphs, with all that hangs below it."""

import re
from collections.abc import Sequence

from storylint.document.containers import can_trade_places
from storylint.document.edits import apply_edits, end_of_block
from storylint.document.lines import line_start
from storylint.document.native.nodes import entries_at
from storylint.document.parser import parse
from storylint.document.types import Document, Edit, Span

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NUMBER = re.compile(r"[ \t>]*(\d{1,9})[.)][ \t]")


def _last_end(document: Document, first: int) -> int:
    """Of an entry with no other after it."""
    text, blocks, block = document.text, document.blocks, document.blocks[first]
    if block.kind == "heading":
        heading = next(heading for heading in document.headings if heading.start >= block.line)
        last = max(index for index in range(first, len(blocks)) if blocks[index].start < heading.section_end)
        return end_of_block(document, last)
    last, depth = first, len(text[block.line : block.start]) - len(text[block.line : block.start].lstrip(" \t>"))
    while block.kind == "item" and last + 1 < len(blocks):
        margin = text[blocks[last + 1].line : blocks[last + 1].start]
        if len(margin) - len(margin.lstrip(" \t>")) <= depth:
            break
        last += 1
    rest = _REST_OF_LINE.match(text, blocks[last].end)
    return rest.end() if rest else blocks[last].end


def _extents(document: Document, firsts: Sequence[int], count: int) -> list[Span]:
    text = document.text
    starts = [line_start(text, document.blocks[first].start) for first in firsts]
    ends = [*starts[1:], _last_end(document, firsts[-1])]
    return [
        Span(start, start + len(text[start:end].rstrip())) for start, end in zip(starts[:count], ends, strict=False)
    ]


def _renumbered(entry: str, model: str) -> str:
    own, wanted = _NUMBER.match(entry), _NUMBER.match(model)
    return entry[: own.start(1)] + wanted[1] + entry[own.end(1) :] if own and wanted else entry


def _rotated(document: Document, extents: Sequence[Span], *, is_first_moved: bool) -> tuple[Edit, ...]:
    old = [document.text[extent.start : extent.end] for extent in extents]
    new = [*old[1:], old[0]] if is_first_moved else [old[-1], *old[:-1]]
    edits = tuple(Edit(e.start, e.end, _renumbered(text, was)) for e, text, was in zip(extents, new, old, strict=True))
    return edits if not document.containers or _keeps_walls(document, extents, edits) else ()


def _keeps_walls(document: Document, extents: Sequence[Span], edits: Sequence[Edit]) -> bool:
    if not can_trade_places(document, extents):
        return False
    return len(parse(apply_edits(document.text, edits), document.syntax).containers) == len(document.containers)


def _target(source: int, anchor: int, *, after: bool) -> int:
    return anchor + (anchor < source) if after else anchor - (anchor > source)


def move_inline(
    document: Document, entries: Sequence[Span], moved: int, anchor: int, *, after: bool
) -> tuple[Edit, ...]:
    """Among the entries of one block, of which `moved` and `anchor` are two. What parts them stays where it is."""
    low, high = sorted((moved, _target(moved, anchor, after=after)))
    return _rotated(document, entries[low : high + 1], is_first_moved=moved == low) if low < high else ()


def move_entry(document: Document, firsts: Sequence[int], moved: int, anchor: int, *, after: bool) -> tuple[Edit, ...]:
    """`firsts` are the first blocks of the entries, and `moved` and `anchor` two of them. A list keeps its numbers.

    No edit where anything but entries lies between the two, such as a heading that gives the next day.
    """
    source = firsts.index(moved)
    low, high = sorted((source, _target(source, firsts.index(anchor), after=after)))
    markdown = document.as_markdown
    extents = _extents(markdown, firsts[low : high + 2], high - low + 1)
    if (kind := document.blocks[moved].kind) != "heading":
        # Whatever follows the last of them is no part of it.
        extents[-1] = Span(extents[-1].start, min(extents[-1].end, _last_end(markdown, firsts[high])))
    between = document.blocks[firsts[low] : firsts[high] + 1]
    is_plain = kind == "heading" or all(block.kind == kind for block in between)
    if not is_plain or len({extent.start for extent in extents}) < len(extents) or low == high:
        return ()
    extents = entries_at(document, extents) if document.twin else extents
    return _rotated(document, extents, is_first_moved=source == low) if extents else ()
