"""Runs of sentences that might be out of place, and the signals that say whether they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from storylint.metrics.flow import position
from storylint.ordering.cohesion import leans_back, overlap
from storylint.ordering.storyline import Storyline

LATER, EARLIER = 1, -1
MAX_RUN = 6
# Nothing nearer than this to its category's mean position, in deviations, is a candidate.
MIN_DISTANCE = 0.8


@dataclass(frozen=True, slots=True)
class Run:
    first: int
    # The last misplaced sentence, and the last of those after it that lean on it and so must go along.
    last: int
    tail: int
    # An index into the storyline's categories.
    category: int
    direction: int


def _strays(story: Storyline) -> list[tuple[int, int] | None]:
    """For each sentence that is far from its category's usual place: the category, and the way home."""
    advice = [story.analysis.profile.advice[category] for category in story.categories]
    columns = {category: column for column, category in enumerate(story.categories)}
    found: list[tuple[int, int] | None] = [None] * len(story)
    for index, label in enumerate(story.analysis.labels):
        own = [columns[category] for category in label.categories]
        is_under_own_heading = any(story.promises[index, column] for column in own)
        for column in reversed(own) if story.is_body[index] and not is_under_own_heading else ():
            distance = (position(index, len(story)) - story.means[column]) / story.deviations[column]
            reason = advice[column].too_late if distance > 0 else advice[column].too_early
            if abs(distance) >= MIN_DISTANCE and reason:
                found[index] = (column, EARLIER if distance > 0 else LATER)
    return found


def with_followers(story: Storyline, first: int, last: int, category: int, direction: int) -> Run | None:
    """None if the run cannot leave without breaking a reference."""
    sentences, tail = story.sentences, last

    def leans(index: int) -> bool:
        return sentences[index].heading == sentences[index - 1].heading and leans_back(sentences[index].text)

    while tail + 1 < len(story) and tail - first < MAX_RUN and sentences[tail + 1].kind != "item" and leans(tail + 1):
        tail += 1
    is_tied = (first > 0 and leans(first)) or tail - first >= MAX_RUN or not story.is_body[first : tail + 1].all()
    return None if is_tied else Run(first, last, tail, category, direction)


def candidate_runs(story: Storyline) -> Iterator[Run]:
    """Each stray sentence alone, and each stretch of strays of one paragraph that are going the same way."""
    strays = _strays(story)

    def stretch_of(index: int) -> tuple[int, int] | None:
        stray, sentence = strays[index], story.sentences[index]
        return stray and (stray[1], -1 - (sentence.heading or 0) if sentence.kind == "item" else sentence.block)

    for key, members in groupby(range(len(story)), stretch_of):
        indices = list(members) if key else []
        windows = {(index, index) for index in indices} | {(i, j) for i in indices[:1] for j in indices[-1:]}
        for _, alike in groupby(indices, strays.__getitem__):
            same = list(alike)
            windows.add((same[0], same[-1]))
        for first, last in sorted(windows):
            if (stray := strays[first]) and (run := with_followers(story, first, last, *stray)):
                yield run


def signals(story: Storyline, runs: Sequence[Run]) -> dict[str, NDArray[np.float64]]:
    """A value of each signal for each run. None depends on which categories the profile has."""
    size, sentences = len(story), story.sentences
    first, last, tail, category, direction = np.array(
        [(r.first, r.last, r.tail, r.category, r.direction) for r in runs]
    ).T
    later = (direction == LATER).astype(float)
    sums = np.vstack([np.zeros(len(story.categories)), story.probabilities.cumsum(0)])

    def mean(start: NDArray[np.int64] | int, end: NDArray[np.int64] | int) -> NDArray[np.float64]:
        """Of each category's probability, over a half-open range for each run."""
        low, high = np.clip(start, 0, size), np.clip(end, 0, size)
        return np.asarray((sums[high] - sums[low]) / np.maximum(high - low, 1)[:, None])

    # Categories that would be as far from home here, and those that are at home here.
    advice = [story.analysis.profile.advice[name] for name in story.categories]
    goes_later, goes_earlier = (np.array([bool(getattr(a, way)) for a in advice]) for way in ("too_early", "too_late"))
    strangers = np.where(later[:, None], goes_later, goes_earlier)
    natives = np.where(later[:, None], goes_earlier, goes_later)
    kin = np.eye(len(story.categories))[category]
    own, before, after = mean(first, last + 1), mean(first - 1, first), mean(tail + 1, tail + 2)
    around = (mean(first - 3, first) + mean(tail + 1, tail + 4)) / 2
    third = max(size // 3, 1)
    # The rest of the story on the side that it would move away from, and the stretch that it would pass first.
    behind = np.where(later[:, None], mean(0, first), mean(tail + 1, size))
    ahead = np.where(later[:, None], mean(tail + 1, tail + 1 + third), mean(first - third, first))
    place = (first + last + 1) / 2 / size

    def tie(one: int, other: int) -> float:
        return overlap(sentences[one].text, sentences[other].text) ** 0.5 if one >= 0 and other < size else 0.0

    def shares_block(one: int, other: int) -> bool:
        return one >= 0 and other < size and sentences[one].block == sentences[other].block

    def share(values: NDArray[np.float64], of: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.minimum((values * of).sum(1), 1))

    return {
        "later": later,
        "confidence": share(own, kin),
        "stranger": share(own, strangers),
        "native": share(own, natives),
        "from_edge": np.where(later, place, 1 - place),
        "from_middle": np.abs(story.means[category] - 0.5) / np.abs(story.means - 0.5).max(initial=0.01),
        "kin_before": share(before, kin),
        "kin_after": share(after, kin),
        "kin_around": share(around, kin),
        "native_before": share(before, natives),
        "native_after": share(after, natives),
        "native_around": share(around, natives),
        "native_behind": share(behind, natives),
        "stranger_behind": share(behind, strangers),
        "native_ahead": share(ahead, natives),
        "stranger_ahead": share(ahead, strangers),
        "native_heading": share(story.promises[first], natives),
        "stranger_heading": share(story.promises[first], strangers),
        "native_followers": share(mean(last + 1, tail + 1), natives),
        "followers": np.minimum(tail - last, 2).astype(float),
        "length": np.log(last - first + 1),
        "opens_story": (first == 0).astype(float),
        "tie_before": np.array([tie(r.first - 1, r.first) for r in runs]),
        "tie_after": np.array([tie(r.last, r.last + 1) for r in runs]),
        "tie_across": np.array([tie(r.first - 1, r.last + 1) for r in runs]),
        "tie_further": np.array([max(tie(r.first - 2, r.first), tie(r.last, r.last + 2)) for r in runs]),
    }
