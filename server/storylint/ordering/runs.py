"""Runs of sentences that might be out of place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from storylint.ordering.cohesion import is_caption, opens_with_pronoun
from storylint.ordering.pointers import points_back
from storylint.ordering.storyline import Storyline

LATER, EARLIER = 1, -1
MAX_RUN = 6
# In a very long text, only this many of the farthest and surest sentences are looked at.
MAX_SUSPECTS = 30
# Nothing nearer than this to its category's mean position, in deviations, is a candidate.
MIN_DISTANCE = 0.8
# A sentence whose usual place is this far from the middle belongs to that end of the story.
AT_HOME = 0.08
# A result among this many opening sentences is a lede.
LEDE = 3
# A run's neighbours are within this many sentences of it.
NEAR = 3
MAX_WITNESSES = 120


@dataclass(frozen=True, slots=True)
class Run:
    first: int
    # The last misplaced sentence, and the last of those after it that lean on it and so must go along.
    last: int
    tail: int
    # An index into the storyline's categories.
    category: int
    direction: int


def is_exempt(story: Storyline, index: int) -> bool:
    sentence = story.sentences[index]
    is_lede = index < story.opening + LEDE and story.analysis.plot.outcome in story.labels[index].categories
    # One that points back has a rule of its own, whose moves must not be undone.
    return is_lede or is_caption(sentence) or points_back(sentence.text)


def _strays(story: Storyline) -> dict[int, tuple[int, int]]:
    """For each sentence that is far from its category's usual place: the category, and the way home."""
    columns = {category: column for column, category in enumerate(story.categories)}
    distances = (np.arange(1, len(story) + 1)[:, None] / len(story) - story.means) / story.deviations
    has_reason = np.where(distances > 0, story.goes_earlier, story.goes_later)
    is_far = has_reason & (np.abs(distances) >= MIN_DISTANCE) & story.is_body[:, None]
    # What may be a problem never goes on, towards the results.
    is_far &= (distances > 0) | ~story.may_be_trouble[:, None]
    suspicion = (is_far * np.abs(distances) * story.probabilities * (1 - story.promises)).max(1)
    found = {}
    for index in sorted(np.argsort(-suspicion, kind="stable")[:MAX_SUSPECTS].tolist()):
        own = [columns[category] for category in story.labels[index].categories]
        far = [column for column in own if is_far[index, column]]
        if far and not any(story.promises[index, column] for column in own) and not is_exempt(story, index):
            found[index] = (far[0], EARLIER if distances[index, far[0]] > 0 else LATER)
    return found


def witnesses(story: Storyline, runs: Sequence[Run]) -> NDArray[np.int64]:
    """The sentences that runs are compared with: all, or in a very long text their neighbours and an even sample."""
    is_kept = np.arange(len(story)) % (len(story) // MAX_WITNESSES + 1) == 0
    for run in runs:
        is_kept[max(run.first - NEAR, 0) : run.last + NEAR + 1] = True
    return np.flatnonzero(is_kept)


def with_followers(story: Storyline, first: int, last: int, category: int, direction: int) -> Run | None:
    """None if the run cannot leave without breaking a reference."""
    sentences, tail = story.sentences, last

    def leans(index: int) -> bool:
        return sentences[index].heading == sentences[index - 1].heading and bool(story.leans[index])

    def follows(index: int) -> bool:
        """ "Its depots..." after a stray result speaks of the client before it, if it is itself in the right place."""
        is_at_home = direction * (0.5 - story.lateness[index]) > AT_HOME
        is_interrupted = first > 0 and sentences[first - 1].block == sentences[index].block
        is_pronoun_at_home = is_at_home and opens_with_pronoun(sentences[index].text)
        stays = is_interrupted and (is_pronoun_at_home or (direction == LATER and story.may_be_trouble[index]))
        return sentences[index].kind != "item" and leans(index) and not stays

    while tail + 1 < len(story) and tail - first < MAX_RUN and follows(tail + 1):
        tail += 1
    is_tied = (first > 0 and leans(first)) or tail - first >= MAX_RUN or not story.is_body[first : tail + 1].all()
    takes_trouble = (
        direction == LATER and not story.may_be_trouble[first] and story.may_be_trouble[last + 1 : tail + 1].any()
    )
    return None if is_tied or takes_trouble else Run(first, last, tail, category, direction)


def candidate_runs(story: Storyline) -> Iterator[Run]:
    """Each stray sentence alone, and each stretch of strays of one paragraph that are going the same way."""
    strays = _strays(story)

    def stretch_of(numbered: tuple[int, int]) -> tuple[int, int, int]:
        """Strays that follow one another are the same number of places ahead of their rank."""
        rank, index = numbered
        sentence = story.sentences[index]
        return (
            index - rank,
            strays[index][1],
            -1 - (sentence.heading or 0) if sentence.kind == "item" else sentence.block,
        )

    for _, members in groupby(enumerate(strays), stretch_of):
        indices = [index for _, index in members]
        windows = {(index, index) for index in indices} | {(indices[0], indices[-1])}
        for _, alike in groupby(indices, strays.__getitem__):
            same = list(alike)
            windows.add((same[0], same[-1]))
        for first, last in sorted(windows):
            if run := with_followers(story, first, last, *strays[first]):
                yield run
