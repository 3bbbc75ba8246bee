"""Moves a run of sentences. A move is offered only once its result has been parsed and found to say the same."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from storylint.document.chunk_moves import moved_order
from storylint.document.containers import homes
from storylint.document.edits import apply_edits, end_of_block, insert_paragraph, merged, minimal_edits
from storylint.document.habits import Habits, count_breaks, habits_of
from storylint.document.landing import Cargo, Landing, space_after, space_before, starts_line
from storylint.document.layout import SOFT_BREAK, renumber, rewrap
from storylint.document.lines import MARKER, line_start
from storylint.document.mobility import can_move, can_reach, is_paragraph
from storylint.document.parser import parse
from storylint.document.types import Document, Edit, Gap, Under
from storylint.errors import StorylintError

_MARKER_TOKEN = re.compile(rf"(?:{MARKER})\t")


def slot_of(document: Document, place: Gap | Under) -> int:
    """The sentence that a place stands before."""
    if isinstance(place, Gap):
        return place.sentence + (place.side == "after")
    return bisect_left(document.sentences, document.headings[place.heading].start, key=lambda sentence: sentence.start)


def _arrivals(document: Document, place: Gap | Under, cargo: Cargo, habits: Habits) -> Iterator[Edit]:
    if isinstance(place, Gap):
        yield from Landing(document, place, cargo, habits).options()
    else:
        yield insert_paragraph(document, document.headings[place.heading].start, (habits.newline * 2).join(cargo.parts))


def _is_open(document: Document, first: int, last: int, gap: Gap) -> bool:
    """Whether it can take the run, and is not where the run already is."""
    if first <= gap.sentence <= last or not can_reach(document, first, gap):
        return False
    own = document.sentences[first].block, document.sentences[last].block
    return not (first <= slot_of(document, gap) <= last + 1 and document.sentences[gap.sentence].block in own)


def move(document: Document, first: int, last: int, gap: Gap | Under) -> tuple[Edit, ...] | None:
    """The edits that put sentences `first` to `last`, inclusive, at the gap. None if that is unsafe, or no change."""
    if not can_move(document, first, last) or (isinstance(gap, Gap) and not _is_open(document, first, last, gap)):
        return None
    run = range(first, last + 1)
    order = moved_order(len(document.sentences), run, slot_of(document, gap))
    host = gap.sentence if isinstance(gap, Gap) else -1
    habits = habits_of(document)
    cargo, removal = _lift(document, first, last, habits)
    for arrival in _arrivals(document, gap, cargo, habits):
        edits = merged(removal, arrival)
        moved = _checked(document, apply_edits(document.text, edits), order)
        if moved is None:
            continue
        tidying = [
            *renumber(document, moved, lambda index: host if order[index] in run else order[index]),
            *_rewrapping(document, moved, order, habits),
        ]
        tidied = apply_edits(moved.text, tidying)
        if tidied != moved.text and _checked(document, tidied, order):
            return minimal_edits(document.text, tidied) or None
        return edits if moved.text != document.text else None
    return None


def _lift(document: Document, first: int, last: int, habits: Habits) -> tuple[Cargo, Edit]:
    text, head, tail = document.text, document.sentences[first], document.sentences[last]
    blocks = document.blocks[head.block : tail.block + 1]
    if head.kind == "quote":
        start, end = blocks[0].line, end_of_block(document, tail.block)
        return Cargo((text[start:end].rstrip(),), True, head.block), _without_lines(document, start, end)
    parts = (text[max(block.start, head.start) : min(block.end, tail.end)] for block in blocks)
    lines = tuple(part if habits.sentence_a_line else SOFT_BREAK.sub(" ", part) for part in parts)
    cargo = Cargo(lines, False, head.block, is_paragraph(document, first, last))
    keeps_start = bool(text[blocks[0].start : head.start].strip("\u200b\ufeff"))
    keeps_end = bool(text[tail.end : blocks[-1].end].strip("\u200b\ufeff"))
    before, after = space_before(text, head.start, blocks[0].line), space_after(text, tail.end, blocks[-1].end)
    is_run_in = not starts_line(text, blocks[0])
    if not keeps_end:
        if keeps_start or is_run_in:
            return cargo, Edit(before, blocks[-1].end, "")
        return cargo, _without_lines(document, blocks[0].line, blocks[-1].end)
    if len(blocks) == 1:
        is_line_end = keeps_start and count_breaks(text[tail.end : after]) > count_breaks(text[before : head.start])
        return cargo, Edit(before, tail.end, "") if is_line_end else Edit(head.start, after, "")
    prefix = text[blocks[-1].line : blocks[-1].start]
    if keeps_start or is_run_in:
        return cargo, Edit(before, after, text[blocks[-2].end : blocks[-1].line] + prefix)
    return cargo, Edit(blocks[0].line, after, prefix)


def _without_lines(document: Document, start: int, end: int) -> Edit:
    """Takes whole lines out, with the narrower of the gaps above and below."""
    text = document.text
    floor = int(text.startswith("\ufeff"))
    above, below = space_before(text, start, floor), space_after(text, end, len(text))
    if below == len(text):
        return Edit(above, end, "")
    below = line_start(text, below, end)
    if above > floor and count_breaks(text[above:start]) < count_breaks(text[end:below]):
        return Edit(above, end, "")
    return Edit(start, below, "")


def _checked(document: Document, text: str, order: list[int]) -> Document | None:
    """The new text, parsed, if it reads the same, with the sentences in this order and in their own containers."""
    old, new = Counter(document.text.lstrip("\ufeff").split()), Counter(text.lstrip("\ufeff").split())
    if not all(_MARKER_TOKEN.fullmatch(word + "\t") for word in (old - new) + (new - old)):
        return None
    try:
        moved = parse(text, document.syntax)
    except StorylintError:
        # A line end or a bullet took it past a limit.
        return None
    old_homes = homes(document)
    expected = (document.sentences[index] for index in order)
    is_same = (
        [(s.text, s.kind in ("quote", "cell")) for s in moved.sentences]
        == [(s.text, s.kind in ("quote", "cell")) for s in expected]
        and [heading.text for heading in moved.headings] == [heading.text for heading in document.headings]
        and len(moved.placeholders) == len(document.placeholders)
        and len(moved.containers) == len(document.containers)
        and homes(moved) == [old_homes[index] for index in order]
    )
    return moved if is_same else None


def _rewrapping(before: Document, after: Document, order: list[int], habits: Habits) -> list[Edit]:
    """Wraps again the paragraphs and items that the move changed."""
    edits = []
    for block in after.blocks if habits.width else ():
        if block.sentences and block.kind in ("paragraph", "item"):
            old = before.blocks[before.sentences[order[block.sentences[0]]].block]
            if before.text[old.line : old.end] != after.text[block.line : block.end]:
                edits.append(rewrap(after, block, habits))
    return edits
