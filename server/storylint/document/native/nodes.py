"""Finds the blocks at a place in a draft, and puts blocks in and takes them out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from storylint.document.habits import NEWLINE, count_breaks, newline_of
from storylint.document.landing import space_after, space_before
from storylint.document.lines import line_start
from storylint.document.readers import page_of, reader_of
from storylint.document.readers.projection import placed_span
from storylint.document.readers.tree import Node
from storylint.document.types import Document, Edit, Span

_WALLS = ("wrapper", "container", "bound", "cell")
_WORD = re.compile(r"\w")
_TYPED_NUMBER = re.compile(r"\(?\w")


class Run(NamedTuple):
    """Blocks that follow one another in one parent."""

    parent: Node
    nodes: Sequence[Node]

    @property
    def start(self) -> int:
        return self.nodes[0].start

    @property
    def end(self) -> int:
        return self.nodes[-1].end

    @property
    def is_all(self) -> bool:
        return len(self.nodes) == len(self.parent.children)


def path_to(document: Document, start: int, end: int) -> list[Node]:
    """The blocks that hold all of this stretch, outermost first."""
    path = [page_of(document.text, document.syntax).root]
    while inner := next((n for n in path[-1].children if n.start <= start < n.end and end <= n.end), None):
        path.append(inner)
    return path


def wall_of(path: Sequence[Node]) -> int:
    """The index of the innermost block that nothing leaves or enters."""
    return max(index for index, node in enumerate(path) if node.kind in _WALLS)


def run_over(document: Document, start: int, end: int) -> Run | None:
    """The outermost blocks that hold this stretch and no other block."""
    path = path_to(document, start, end)
    nodes = [node for node in path[-1].children if node.start < end and start < node.end]
    run = Run(path.pop(), nodes)
    while run.is_all and path:
        run = Run(path.pop(), [run.parent])
    return run if run.nodes else None


def entries_at(document: Document, extents: Sequence[Span]) -> list[Span]:
    """The source of these parts of its Markdown. Nothing, unless they are whole blocks that could change places."""
    assert document.origins
    spans = (placed_span(document.origins, extent.start, extent.end) for extent in extents)
    runs = [run for span in spans if (run := run_over(document, span.start, span.end))]
    are_siblings = len(runs) == len(extents) and all(
        upper.parent is lower.parent
        and upper.end <= lower.start
        and not _WORD.search(document.text, upper.end, lower.start)
        for upper, lower in pairwise(runs)
    )
    would_miscount = any(node.has_fixed_number for run in runs for node in run.nodes)
    return [Span(run.start, run.end) for run in runs] if are_siblings and not would_miscount else []


def margin_of(text: str, node: Node) -> str | None:
    """Its indentation, or None if it does not start its line."""
    margin = text[line_start(text, node.start, max(node.start - 200, 0)) : node.start].lstrip("\ufeff")
    return None if margin.strip() else margin


def laid_out(document: Document, beside: Node, blocks: Sequence[str]) -> str:
    """New blocks, with the line ends and the indentation of one that is there."""
    margin = newline_of(document.text) + (margin_of(document.text, beside) or "")
    return gap_at(document, beside).join(margin.join(NEWLINE.split(block)) for block in blocks)


def gap_at(document: Document, node: Node) -> str:
    """What parts it from a block that is put beside it."""
    margin, newline = margin_of(document.text, node), newline_of(document.text)
    if not reader_of(document.syntax).has_lines:
        return "" if margin is None else newline + margin
    return newline * (1 if node.kind == "item" else 2) + (margin or "")


def put_beside(document: Document, node: Node, source: str, *, after: bool) -> Edit:
    text, gap = document.text, gap_at(document, node)
    at = node.end if after else node.start
    far = text[at : space_after(text, at, len(text))] if after else text[space_before(text, at, 0) : at]
    is_edge = at + len(far) == len(text) if after else at - len(far) <= 1
    pad = newline_of(text) if count_breaks(far) < count_breaks(gap) > 1 and not is_edge else ""
    return Edit(at, at, gap + source + pad if after else pad + source + gap)


def without(document: Document, run: Run) -> Edit:
    """Takes the blocks out, with the narrower of the gaps above and below."""
    text = document.text
    above, below = space_before(text, run.start, 0), space_after(text, run.end, len(text))
    is_first, is_last = run.nodes[0] is run.parent.children[0], run.nodes[-1] is run.parent.children[-1]
    if not is_last and (is_first or count_breaks(text[above : run.start]) > count_breaks(text[run.end : below])):
        return Edit(run.start, min(below, run.parent.children[run.parent.children.index(run.nodes[-1]) + 1].start), "")
    return Edit(above, run.end, "")


def is_numbered(document: Document, item: Node) -> bool:
    """Whether its number or letter is typed, so that the items after it would have to change."""
    return item.has_fixed_number or _TYPED_NUMBER.match(document.text, item.start) is not None
