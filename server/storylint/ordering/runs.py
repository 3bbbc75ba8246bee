"""Runs of sentences that might be out of place."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from storylint.metrics.flow import position
from storylint.ordering.cohesion import leans_back, opens_with_pronoun
from storylint.ordering.storyline import Storyline

LATER, EARLIER = 1, -1
MAX_RUN = 6
# Nothing nearer than this to its category's mean position, in deviations, is a candidate.
MIN_DISTANCE = 0.8
# A sentence whose usual place is this far from the middle belongs to that end of the story.
AT_HOME = 0.08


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

    def follows(index: int) -> bool:
        """ "Its depots..." after a stray result speaks of the client before it, if it is itself in the right place."""
        is_at_home = direction * (0.5 - story.lateness[index]) > AT_HOME
        is_interrupted = first > 0 and sentences[first - 1].block == sentences[index].block
        stays = is_at_home and is_interrupted and opens_with_pronoun(sentences[index].text)
        return sentences[index].kind != "item" and leans(index) and not stays

    while tail + 1 < len(story) and tail - first < MAX_RUN and follows(tail + 1):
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
