"""What stands around each sentence, as signals for the context stage. Fitting and checking share this.

No signal reaches far, but for the surest sentences of all, so an edit changes only the labels near it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]
Indices = NDArray[np.intp]

# How many sentences on either side are near, and how many are in reach at all.
NEAR, REACH = 4, 15
# A probability is never taken as nearer than this to 0 or 1.
_DOUBT = 0.0025


@dataclass(frozen=True)
class Layout:
    """For each sentence: numbers that rise from one block, and from one section, to the next."""

    blocks: Indices
    # -1 above the first heading.
    sections: Indices
    # Whether its heading promises each category.
    promised: Table


def _extents(numbers: Indices) -> tuple[Indices, Indices]:
    """Where the run of equal numbers that holds each one starts and ends."""
    edges = np.flatnonzero(np.diff(numbers, prepend=-2, append=-2))
    sizes = np.diff(edges)
    return np.repeat(edges[:-1], sizes), np.repeat(edges[1:], sizes)


def _surest_others(said: Table, count: int) -> Table:
    """For each category, the mean of the highest probabilities among the other sentences."""
    highest = np.sort(np.vstack([said, np.zeros((count, said.shape[1]), np.float32)]), axis=0)[-count - 1 :]
    return np.asarray((highest.sum(0) - np.maximum(said, highest[0])) / count)


def signals_of(said: Table, layout: Layout) -> dict[str, Table]:
    """`said` has each sentence's own probability of each category."""
    count, index = len(said), np.arange(len(said))
    own = np.column_stack([said, 1 - said.max(1)])
    sums = np.vstack([np.zeros(own.shape[1]), own.cumsum(0, np.float64)])

    def mean(start: Indices, end: Indices, prior: int, less: Table | int = 0) -> Table:
        """Drawn towards nothing by `prior` empty sentences, so that a few say less than many."""
        total = (sums.take(end, 0) - sums.take(start, 0)).astype(np.float32) - less
        return np.asarray(total / np.maximum(end - start + prior, 1).astype(np.float32)[:, None])

    near_start, near_end = np.maximum(index - REACH, 0), np.minimum(index + REACH + 1, count)
    (block_start, block_end), (start, end) = _extents(layout.blocks), _extents(layout.sections)
    section = mean(np.maximum(start, near_start), np.minimum(end, near_end), 1, own) * (layout.sections >= 0)[:, None]
    clipped, place = said.clip(_DOUBT, 1 - _DOUBT), (index + 0.5) / count
    return {
        "odds": np.log(clipped / (1 - clipped)) / 3,
        "own": own,
        "previous": mean(np.maximum(index - 1, start), index, 0),
        "next": mean(index + 1, np.minimum(index + 2, end), 0),
        "before": mean(np.maximum(index - NEAR, start), index, 1),
        "after": mean(index + 1, np.minimum(index + NEAR + 1, end), 1),
        "earlier": mean(near_start, index, 2),
        "later": mean(index + 1, near_end, 2),
        "block": mean(np.maximum(block_start, near_start), np.minimum(block_end, near_end), 0, own),
        "section": section,
        # A heading counts as far as the sentence, or the rest of its section, bears it out.
        "heading": layout.promised * np.sqrt(said),
        "kept_heading": layout.promised * section[:, :-1],
        "elsewhere": _surest_others(said, 3),
        "place": np.column_stack([place, place**2, 1 / (index + 1), 1 / (count - index)]).astype(np.float32),
        "bias": np.ones((count, 1), np.float32),
    }


def within_evidence(probabilities: Table, said: Table) -> Table:
    """Context invents no part: it makes no category surer than the surest sentence is by itself."""
    return np.asarray(np.minimum(probabilities, said.max(0)))
