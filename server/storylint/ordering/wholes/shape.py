"""What a move does to the shape of a story: what is told by each point, what follows what, and under what heading."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.document import moved_order
from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.layout import Layout, Rows, governors
from storylint.ordering.wholes.shifts import Shift

# A category is well on its way to being told after this many sentences.
TOLD = 1.5


def _pairs(one: Rows, other: Rows) -> Rows:
    """For each order, a sum over its rows for each pair of columns."""
    return (one.transpose(0, 2, 1) @ other).reshape(len(one), -1)


def _shape(layout: Layout, columns: NDArray[np.int64], orders: NDArray[np.int64]) -> dict[str, Rows]:
    """For each signal, a row for each order."""
    each, rows = np.arange(len(orders))[:, None], np.arange(len(layout))
    sizes, is_prose = layout.sizes[orders], layout.sizes[orders] > 0
    masses = np.column_stack([layout.masses[:, columns], layout.plans])[orders]
    totals, means = masses[0].sum(0), masses / np.maximum(sizes, 1)[..., None]
    shares, before = masses / (totals + 1), masses.cumsum(1) - masses

    latest = np.maximum.accumulate(np.where(is_prose, rows, -1), axis=1)
    previous = np.column_stack([np.full(len(orders), -1), latest[:, :-1]])
    follows = is_prose & (previous >= 0)
    first, last = orders[each[:, 0], is_prose.argmax(1)], orders[each[:, 0], latest[:, -1]]
    likeness = (layout.subjects @ layout.subjects.T)[orders, orders[each, previous]]
    positions = (sizes.cumsum(1) - sizes / 2) / sizes[0].sum() - 0.5
    places = layout.places / np.maximum(layout.sizes, 1)[:, None]

    levels, promises = layout.levels[orders], layout.promises[:, columns][orders]
    above = governors(levels)
    promised = promises[each, above] * (above >= 0)[..., None]
    is_bare = (promises.sum(2) > 0) & ~is_prose & (np.column_stack([levels[:, 1:], np.ones(len(orders))]) > 0)
    # A part's heading comes before another's, however many subsections each has.
    headed = promises / np.maximum(promises[0].sum(0), 1)
    return {
        "told_before": _pairs(1 - np.exp(-before / TOLD), shares),
        "told_after": _pairs(1 - np.exp(-(totals - before - masses) / TOLD), shares),
        "share_before": _pairs(before / (totals + 1), shares),
        "next_to": _pairs(means[each, previous] * follows[..., None], means),
        "opens": means[each[:, 0], is_prose.argmax(1)],
        "closes": means[each[:, 0], latest[:, -1]],
        "heading_before": _pairs(headed.cumsum(1) - headed, headed),
        "promise_kept": (promised * means[..., :-1]).sum(1),
        "worded": np.column_stack(
            [
                layout.openings[first],
                layout.leans[first],
                np.log(places[first, 0] + 0.02),
                np.log(places[last, -1] + 0.02),
                100
                * ((layout.places @ np.linspace(-0.5, 0.5, places.shape[1]))[orders] * positions).sum(1)
                / sizes[0].sum(),
                4 * (likeness * follows).sum(1),
            ]
        ),
        "headed": np.column_stack(
            [is_bare.sum(1), (promised.any(2) & is_prose).sum(1), 2 * (promised * means[..., :-1]).sum((1, 2))]
        ),
    }


def shift_signals(story: Storyline, layout: Layout, shifts: Sequence[Shift]) -> dict[str, Rows]:
    """For each signal, a row for each shift. Categories are in alphabetical order, which no profile changes."""
    orders = np.array([range(len(layout)), *(moved_order(len(layout), s.members, s.before) for s in shifts)])
    shapes = _shape(layout, np.argsort(story.categories), orders)
    kinds = []
    for shift in shifts:
        start, _, stop = shift.swapped
        is_section = layout.levels[shift.members.start] > 0
        crosses = not is_section and layout.levels[start:stop].any()
        size = layout.sizes[shift.members.start : shift.members.stop].sum()
        passed = layout.sizes[start:stop].sum() - size
        kinds.append(
            [1, is_section, crosses, np.log(stop - start), 2 / size, 2 / (passed + 1), np.log(len(layout) / 6)]
        )
    return {name: rows[1:] - rows[0] for name, rows in shapes.items()} | {"move": np.array(kinds, float)}
