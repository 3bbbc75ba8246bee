"""The moves of sections and paragraphs that have a reason to give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from storylint.ordering.runs import LEDE
from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.layout import Layout, Rows, governors
from storylint.ordering.wholes.stretches import paragraph_moves, section_moves

Flags = NDArray[np.bool_]
Indices = NDArray[np.int64]
# A stretch tells a category that makes up this share of it. It is about one that also makes up this share of its
# sentences whose categories have a usual place.
THEME, PURITY = 0.25, 0.38
# What moves later tells no more than this much of the trouble, beside its own category.
TROUBLE = 0.7
# The sentences' worth of another part that a move must pass.
PASSED = 0.6
# A heading counts as this share of its section.
HEADING_SHARE = 0.6
# A part is told again where this many sentences' worth of it stand together.
RETOLD = 0.8
# Paragraphs that make up this share of a section go with their heading, or not at all.
BULK = 0.6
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


def _sums(rows: Rows | Flags) -> Rows:
    """Of the rows before each index."""
    return np.concatenate([np.zeros((1, *rows.shape[1:])), rows.cumsum(0)])


class _Moves:
    """Many moves of one kind, with a row of each array for each."""

    def __init__(self, story: Storyline, layout: Layout, moves: Iterable[tuple[int, int, int]], belief: float) -> None:
        """`belief` is how far a heading's promise stands in for what is under it."""
        self.story, self.layout = story, layout
        self.is_required = np.isin(story.categories, story.profile.required)
        table = np.fromiter(chain.from_iterable(moves), int).reshape(-1, 3)
        self.start, self.stop, self.before = table.T
        self.top, self.seam, self.bottom = np.sort(table).T
        self.rows, self.later = np.arange(len(table)), self.before > self.start
        self.promises = np.vstack([layout.promises, np.zeros(len(story.categories))])[governors(layout.levels)]
        # "What went wrong" may open a report or close it, so only what is under it can say which.
        is_clear = self.promises @ story.goes_later * (self.promises @ (self.is_required & ~story.goes_later)) == 0
        believed = self.promises * (belief * is_clear / np.maximum(self.promises.sum(1), 1))[:, None]
        self.masses = layout.masses * (1 - believed.sum(1))[:, None] + believed * layout.sizes[:, None]
        self.own, self.size = self._moved(self.masses), self._moved(layout.sizes)
        self.category = np.argmax(self.own * np.where(self.later[:, None], story.goes_later, story.goes_earlier), 1)

    def _moved(self, rows: Rows) -> Rows:
        sums = _sums(rows)
        return np.asarray(sums[self.stop] - sums[self.start])

    def _passed(self, rows: Rows | Flags) -> Rows:
        sums = _sums(rows)
        return np.asarray(
            sums[np.where(self.later, self.before, self.start)] - sums[np.minimum(self.stop, self.before)]
        )

    def _is_meant(self, first: Indices, second: Indices, themes: Rows) -> Flags:
        """Whether the category that now comes first rightly does: the story has several rounds, or an appendix."""
        is_retold = (themes[-1] - themes[self.seam])[self.rows, first] >= RETOLD
        is_round = is_retold & (themes[self.seam][self.rows, second] >= RETOLD)
        if not self.story.analysis.plot.is_repair:
            return np.asarray(is_round)
        # Once a report has told what happened, anything may follow its actions, unless a heading says otherwise.
        headed = _sums(self.promises)
        is_told = themes[self.top] @ self.is_required >= RETOLD
        is_named = (headed[self.seam] - headed[self.top])[self.rows, first] > 0
        is_appended = (headed[self.bottom] - headed[self.seam])[self.rows, second] == 0
        return np.asarray(is_round | (is_told & is_named & is_appended))

    def _is_lede(self, first: Indices, themes: Rows, *, at_any_length: bool) -> Flags:
        """Whether it opens the story with results, and more of them follow."""
        outcome = self.story.categories.index(self.story.analysis.plot.outcome)
        outcomes, counts = _sums(self.layout.masses[:, outcome]), _sums(self.layout.sizes)
        is_taster = (counts[self.seam] <= LEDE + 1) & (outcomes[self.seam] < outcomes[-1] / 2)
        is_retold = at_any_length & (themes[-1, outcome] - themes[self.seam, outcome] >= RETOLD)
        return np.asarray((first == outcome) & (counts[self.top] < LEDE - 1) & (is_taster | is_retold))

    def mends_inversion(self, *, may_be_lede: bool) -> Flags:
        """It passes a rival: a required part that should come first, or else a part that should wait."""
        story, layout, promises = self.story, self.layout, self.promises
        is_sooner = np.arange(len(story.categories)) < self.category[:, None]
        is_rival = np.where(self.later[:, None], is_sooner & self.is_required, story.goes_later)
        is_theme = self.masses > THEME * layout.sizes[:, None]
        rivals = self._passed(self.masses * np.where(promises.any(1, keepdims=True), promises, is_theme)) * is_rival
        takes_rival = (self._moved(layout.promises) * is_rival).any(1)

        first, second = np.where(self.later, [self.category, rivals.argmax(1)], [rivals.argmax(1), self.category])
        is_written = np.append(layout.sizes[1:] > 0, False)[:, None]
        themes = _sums(self.masses * is_theme + layout.promises * is_written)
        is_sound = self._is_meant(first, second, themes) | self._is_lede(first, themes, at_any_length=may_be_lede)
        return np.asarray((rivals.sum(1) >= PASSED) & ~takes_rival & ~is_sound)

    def suits_headings(self, mends_inversion: Flags) -> Flags:
        """A paragraph goes to a heading that promises it, and never leaves one, or one that may be its own."""
        layout, rows, above = self.layout, self.rows, governors(self.layout.levels)
        here, there = self.promises[self.start], self.promises[self.before - 1] * (self.before > 0)[:, None]
        crosses = self._passed(layout.levels > 0) > 0
        section_sizes = np.bincount(above + 1, layout.sizes)[above[self.start] + 1]
        has_heading = (above[self.start] >= 0) & ~layout.is_barrier[above[self.start]]
        is_bulk = has_heading & (self.size >= BULK * section_sizes)
        is_promised = there[rows, self.category] > 0
        is_free = ~crosses | is_promised | ~(is_bulk | there.any(1))
        has_reason = (is_promised & here.any(1)) | (mends_inversion & is_free)
        return np.asarray(has_reason & (here[rows, self.category] == 0))

    def shifts(self, has_reason: Flags) -> Iterator[tuple[float, Shift]]:
        """Each with how much nearer it brings the story to its usual order, so that moves come to an end."""
        lateness, layout = self.story.means - 0.5, self.layout
        excess = self.own @ lateness * self._passed(layout.sizes) - self._passed(self.masses) @ lateness * self.size
        gain, barriers = np.where(self.later, excess, -excess), _sums(layout.is_barrier)
        kin, trouble = self.own[self.rows, self.category], self.story.categories.index(self.story.analysis.plot.trouble)
        placed = self.own @ (self.story.goes_later | self.story.goes_earlier)
        is_pure = (kin > np.maximum(PURITY * placed, THEME * self.size)) & ~(
            self.later & (self.own[:, trouble] > TROUBLE * kin)
        )
        is_allowed = has_reason & is_pure & (gain >= 0) & (barriers[self.bottom] == barriers[self.top])
        likeliest = np.argsort(-gain, kind="stable")
        for row in likeliest[is_allowed[likeliest]][: 2 * SHORTLIST].tolist():
            members = range(self.start[row], self.stop[row])
            yield round(float(gain[row]), 6), Shift(members, int(self.before[row]), int(self.category[row]))


def candidate_shifts(story: Storyline, layout: Layout) -> list[Shift]:
    """Where either of two stretches could be the one that moves, it is the shorter."""
    found: list[tuple[float, Shift]] = []
    if moves := list(section_moves(layout)):
        sections = _Moves(story, layout, moves, HEADING_SHARE)
        found += sections.shifts(sections.mends_inversion(may_be_lede=False))
    if moves := list(paragraph_moves(layout)):
        paragraphs = _Moves(story, layout, moves, 0)
        found += paragraphs.shifts(paragraphs.suits_headings(paragraphs.mends_inversion(may_be_lede=True)))
    shifts: dict[tuple[int, int, int], Shift] = {}
    for _, shift in sorted(found, key=lambda pair: (-pair[0], len(pair[1].members), not pair[1].is_later)):
        shifts.setdefault(shift.swapped, shift)
    return list(shifts.values())[:SHORTLIST]
