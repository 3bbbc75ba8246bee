"""The moves of sections and paragraphs that have a reason to give."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.layout import Layout, Rows

# No more paragraphs, or sections, than this move as one, unless each paragraph is one sentence.
LONGEST, LONGEST_OF_LINES = 4, 12
# The share of what moves that must be of one category, and the sentences' worth of what it must pass.
PURITY, PASSED = 0.35, 0.6
# A heading counts as this share of its section.
HEADING_SHARE = 0.6
# This many sentences' worth of a category on each side make two rounds of a story, or a lede and its retelling.
ROUND = 0.8
# Only this many, those that most improve the usual order, are weighed.
SHORTLIST = 40


@dataclass(frozen=True, slots=True)
class Shift:
    # Rows of the layout, and the one that they would stand before.
    members: range
    before: int
    # An index into the storyline's categories.
    category: int

    @property
    def is_later(self) -> bool:
        return self.before > self.members.start

    @property
    def swapped(self) -> tuple[int, int, int]:
        """Every move swaps two neighbouring stretches: where they start, meet and end."""
        start, stop = self.members.start, self.members.stop
        return (start, stop, self.before) if self.is_later else (self.before, start, stop)


def governors(levels: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row, along the last axis, the nearest heading at or above it; -1 for none."""
    return np.maximum.accumulate(np.where(levels > 0, np.arange(levels.shape[-1]), -1), axis=-1)


def section_moves(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """The start and stop of some sections, and each edge of their siblings."""
    levels = layout.levels.tolist()
    families: list[list[int]] = []
    open_families: dict[int, list[int]] = {}
    for row, level in enumerate(levels):
        if level:
            for deeper in [depth for depth in open_families if depth > level]:
                families.append([*open_families.pop(deeper), row])
            open_families.setdefault(level, []).append(row)
    for edges in [*families, *([*starts, len(levels)] for starts in open_families.values())]:
        for index, start in enumerate(edges):
            for stop in edges[index + 1 : index + 1 + LONGEST]:
                if layout.is_told[start]:
                    yield from ((start, stop, before) for before in edges if not start <= before <= stop)


def paragraph_moves(layout: Layout) -> Iterator[tuple[int, int, int]]:
    """The start and stop of some paragraphs of one section, and each place in the telling that is open."""
    above, sizes = governors(layout.levels), layout.sizes.tolist()
    is_open = np.concatenate([[layout.levels[0] == 0], (above < 0) | layout.is_told[above]])
    is_open[1:-1] &= ~(layout.leans & (layout.levels == 0))[1:]
    slots = np.flatnonzero(is_open).tolist()
    for is_prose, group in groupby(range(len(layout)), lambda row: sizes[row] > 0 and layout.levels[row] == 0):
        rows = list(group)
        for start in rows if is_prose else ():
            for stop in range(start + 1, min(start + LONGEST_OF_LINES, rows[-1] + 1) + 1):
                size = sum(sizes[start:stop])
                if size > 1 and (stop - start <= LONGEST or size == stop - start):
                    yield from ((start, stop, before) for before in slots if not start <= before <= stop)


def _sums(masses: Rows) -> Rows:
    return np.vstack([np.zeros(masses.shape[1]), masses.cumsum(0)])


def _reasoned(story: Storyline, layout: Layout, of_sections: bool) -> Iterator[tuple[float, Shift]]:
    """Each with how much nearer it brings the story to its usual order."""
    moves = np.array(list(section_moves(layout) if of_sections else paragraph_moves(layout)), int).reshape(-1, 3)
    start, stop, before = moves.T
    rows, later = np.arange(len(moves)), before > start
    low, high = np.where(later, stop, before), np.where(later, before, start)
    promises = np.vstack([layout.promises, np.zeros(len(story.categories))])[governors(layout.levels)]
    believed = HEADING_SHARE * of_sections * promises / np.maximum(promises.sum(1), 1)[:, None]
    masses = layout.masses * (1 - believed.sum(1))[:, None] + believed * layout.sizes[:, None]
    sums = _sums(masses)
    counts, barriers = _sums(np.column_stack([layout.sizes, layout.is_barrier])).T
    own, passed = sums[stop] - sums[start], sums[high] - sums[low]
    size, passed_size = counts[stop] - counts[start], counts[high] - counts[low]
    category = np.argmax(own * np.where(later[:, None], story.goes_later, story.goes_earlier), axis=1)

    # What it must pass: a required part that should come first, or else one that should wait.
    is_required = np.isin(story.categories, story.analysis.profile.required)
    is_sooner = np.arange(len(story.categories)) < category[:, None]
    rivals = passed * np.where(later[:, None], is_sooner & is_required, story.goes_later)
    rival = rivals.argmax(1)
    top, seam = np.minimum(start, before), np.where(later, stop, start)
    first, second = np.where(later, category, rival), np.where(later, rival, category)
    themes = _sums(masses * (masses > PURITY * layout.sizes[:, None]))
    is_retold = (themes[-1] - themes[seam])[rows, first] >= ROUND
    is_round = is_retold & (themes[seam][rows, second] >= ROUND)
    outcome = story.categories.index(story.analysis.plot.outcome)
    is_outweighed = sums[seam, outcome] < sums[-1, outcome] / 2
    is_lede = (first == outcome) & (counts[top] == 0) & (is_outweighed | (is_retold & (not of_sections)))
    has_reason = (rivals.sum(1) >= PASSED) & ~is_round & ~is_lede
    if not of_sections:
        here, there = promises[start], promises[np.maximum(before - 1, 0)] * (before > 0)[:, None]
        is_promised = there[rows, category] > 0
        is_prose = np.concatenate([layout.levels == 0, [False]])
        empties = (start > 0) & ~is_prose[start - 1] & ~is_prose[stop] & ~layout.is_barrier[start - 1]
        is_unwelcome = there.any(1) & (here != there).any(1)
        has_reason = (is_promised & here.any(1)) | (has_reason & (is_promised | ~(empties | is_unwelcome)))
        breaks_tie = np.concatenate([layout.leans, [False]])[stop] & is_prose[stop] & later
        has_reason &= (here[rows, category] == 0) & ~breaks_tie

    lateness = story.means - 0.5
    gain = np.where(later, 1, -1) * (own @ lateness * passed_size - passed @ lateness * size)
    is_pure = own[rows, category] > PURITY * size
    is_free = (barriers[np.maximum(stop, before)] == barriers[np.minimum(start, before)]) & (gain >= 0)
    for row in np.flatnonzero(has_reason & is_pure & is_free).tolist():
        yield float(gain[row]), Shift(range(start[row], stop[row]), int(before[row]), int(category[row]))


def candidate_shifts(story: Storyline, layout: Layout) -> list[Shift]:
    """Where either of two stretches could be the one that moves, it is the shorter."""
    found = [*_reasoned(story, layout, of_sections=True), *_reasoned(story, layout, of_sections=False)]
    shifts: dict[tuple[int, int, int], Shift] = {}
    for _, shift in sorted(found, key=lambda pair: (-round(pair[0], 6), len(pair[1].members), not pair[1].is_later)):
        shifts.setdefault(shift.swapped, shift)
    return list(shifts.values())[:SHORTLIST]
