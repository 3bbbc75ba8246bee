"""Every way to move some sections, or some paragraphs: where they start and stop, and the row to stand before."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from storylint.ordering.wholes.layout import Layout, governors

# No more paragraphs, or sections, than this move as one, unless each paragraph is one sentence.
LONGEST, LONGEST_OF_LINES = 4, 12


def _families(levels: list[int]) -> Iterator[list[int]]:
    """Where each of some sibling sections starts, and where the last ends."""
    starts: dict[int, list[int]] = {}
    for row, level in enumerate(levels):
        if level:
            yield from ([*starts.pop(deeper), row] for deeper in list(starts) if deeper > level)
            starts.setdefault(level, []).append(row)
    yield from ([*rows, len(levels)] for rows in starts.values())


def section_moves(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """A section stays among its siblings."""
    for edges in _families(layout.levels.tolist()):
        for index, start in enumerate(edges[:-1]):
            for stop in edges[index + 1 : index + 1 + LONGEST] if layout.is_told[start] else ():
                yield from ((start, stop, before) for before in edges if not start <= before <= stop)


def paragraph_moves(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """A paragraph may go anywhere in the telling. One sentence alone is left to the ranker of sentences."""
    above, sizes = governors(layout.levels), layout.sizes.tolist()
    slots = np.flatnonzero([layout.levels[0] == 0, *((above < 0) | layout.is_told[above])]).tolist()
    for is_prose, group in groupby(range(len(layout)), layout.is_prose.tolist().__getitem__):
        rows = list(group)
        for start in rows if is_prose else ():
            for stop in range(start + 1, min(start + LONGEST_OF_LINES, rows[-1] + 1) + 1):
                size = sum(sizes[start:stop])
                if size > 1 and (stop - start <= LONGEST or size == stop - start):
                    yield from ((start, stop, before) for before in slots if not start <= before <= stop)
