"""Moves paragraphs or sections whole. A move is offered only once its result has been parsed and found the same."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from storylint.document.containers import containers_around
from storylint.document.edits import apply_edits, minimal_edits
from storylint.document.habits import newline_of
from storylint.document.outline import Chunk, chunks_of
from storylint.document.parser import parse
from storylint.document.types import Document, Edit

_NUMBER = re.compile(r"\d\d?(?=[.):]?\s|\.\d)")


def moved_order(size: int, members: range, before: int) -> list[int]:
    """Old indices in their new order, once `members` stand before the one that was at `before`."""
    others = [index for index in range(size) if index not in members]
    at = before - len(members) * (before > members.start)
    return [*others[:at], *members, *others[at:]]


def move_chunks(document: Document, members: range, before: int) -> tuple[Edit, ...] | None:
    """The edits that put these chunks before another, or at the end. None if that is unsafe, or no change."""
    chunks = chunks_of(document)
    if members.start <= before <= members.stop:
        return None
    order = [chunks[index] for index in moved_order(len(chunks), members, before)]
    for seams in _seam_choices(document, chunks, order):
        edits = tuple(sorted(_edits(document.text, chunks, members, before, seams), key=lambda edit: edit.start))
        moved = parse(apply_edits(document.text, edits), document.syntax)
        if _is_same(document, moved, order):
            numbers = list(renumbering(document, moved))
            return minimal_edits(document.text, apply_edits(moved.text, numbers)) if numbers else edits
    return None


def _seam_choices(document: Document, chunks: Sequence[Chunk], order: Sequence[Chunk]) -> Iterator[list[str]]:
    """What might stand between each chunk and the next in the new order, best first."""
    text, blank = document.text, newline_of(document.text) * 2

    def kinds(upper: Chunk, lower: Chunk) -> tuple[bool, int]:
        level = 0 if lower.heading is None else document.headings[lower.heading].level
        return document.blocks[upper.blocks[-1]].kind == "heading", level

    old = {pair: text[pair[0].end : pair[1].start] for pair in pairwise(chunks)}
    habits = Counter((kinds(*pair), seam) for pair, seam in old.items())
    usual = {kind: seam for (kind, seam), _ in reversed(habits.most_common())}
    yield [old.get(pair) or usual.get(kinds(*pair), blank) for pair in pairwise(order)]
    # A rule that is no habit must not be lost or doubled, and some neighbours run together without a blank line.
    freed = iter([seam for pair, seam in old.items() if pair not in set(pairwise(order))])
    yield [old.get(pair) or _if_ruled(next(freed, "")) or blank for pair in pairwise(order)]


def _if_ruled(seam: str) -> str:
    return "" if seam.isspace() else seam


def _edits(text: str, chunks: Sequence[Chunk], members: range, before: int, seams: Sequence[str]) -> Iterator[Edit]:
    """One edit lifts the chunks out and one puts them down, so that an editor can follow them."""
    first, last = chunks[members.start], chunks[members[-1]]
    is_later = before > members.start
    at = before - len(members) * is_later
    if members.start == 0:
        yield Edit(first.start, chunks[members.stop].start, "")
    elif members.stop == len(chunks):
        yield Edit(chunks[members.start - 1].end, last.end, "")
    else:
        closed = seams[(members.start if is_later else members.stop) - 1]
        yield _narrowed(text, Edit(chunks[members.start - 1].end, chunks[members.stop].start, closed))
    cargo = text[first.start : last.end]
    if before == 0:
        yield Edit(chunks[0].start, chunks[0].start, cargo + seams[len(members) - 1])
    elif before == len(chunks):
        yield Edit(chunks[-1].end, chunks[-1].end, seams[at - 1] + cargo)
    else:
        padded = seams[at - 1] + cargo + seams[at + len(members) - 1]
        yield _narrowed(text, Edit(chunks[before - 1].end, chunks[before].start, padded))


def _narrowed(text: str, edit: Edit) -> Edit:
    """Leaves alone the gap that it would only write again."""
    old = text[edit.start : edit.end]
    if edit.text.startswith(old):
        return Edit(edit.end, edit.end, edit.text[len(old) :])
    return replace(edit, start=edit.start + len(edit.text), text="") if old.startswith(edit.text) else edit


def _walls(document: Document, offset: int) -> list[int]:
    """How long each container around an offset is."""
    return [container.end - container.start for container in containers_around(document, offset + 1)]


def _shape(document: Document, chunk: Chunk) -> tuple[object, ...]:
    heading = None if chunk.heading is None else document.headings[chunk.heading]
    return (
        document.text[chunk.start : chunk.end],
        heading and (heading.text, heading.level),
        [document.blocks[index].kind for index in chunk.blocks if document.blocks[index].line < chunk.end],
        [document.sentences[index].text for index in chunk.sentences],
        [_walls(document, document.sentences[index].start) for index in chunk.sentences],
    )


def _is_same(document: Document, moved: Document, order: Sequence[Chunk]) -> bool:
    has_same_words = sorted(document.text.lstrip("\ufeff").split()) == sorted(moved.text.lstrip("\ufeff").split())
    return has_same_words and [_shape(moved, c) for c in chunks_of(moved)] == [_shape(document, c) for c in order]


def _numbers(document: Document) -> list[tuple[int, re.Match[str]]]:
    found = ((index, _NUMBER.match(heading.text)) for index, heading in enumerate(document.headings))
    return [(index, number) for index, number in found if number]


def renumbering(before: Document, after: Document) -> Iterator[Edit]:
    """Sections that counted up still do, and "2.1" follows its "2"."""
    old, new = [int(number[0]) for _, number in _numbers(before)], _numbers(after)
    if old == sorted(old):
        wanted = dict(zip(dict.fromkeys(int(number[0]) for _, number in new), dict.fromkeys(old), strict=True))
        for index, number in new:
            if wanted[int(number[0])] != int(number[0]):
                span = after.headings[index].source_span(*number.span())
                yield Edit(span.start, span.end, str(wanted[int(number[0])]).zfill(len(number[0])))
