"""Which sections or paragraphs to move. `model-export/fit_wholes.py` fits the weights on planted moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from storylint.document import Chunk, chunks_of, moved_order
from storylint.model.fitted import WHOLES
from storylint.ordering.proposals import Whole
from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.layout import Layout, layout_of
from storylint.ordering.wholes.shape import shift_signals
from storylint.ordering.wholes.shifts import Shift, candidate_shifts

# A longer text is a collection, with no one shape.
MAX_SENTENCES, MAX_CHUNKS = 250, 80
MAX_SHIFTS = 3
# The log-odds of some move from which the likeliest is reported, and from which it is a warning.
# The fit prints how many sound texts each of them marks.
THRESHOLD, SURE = 1.5, 4.5


@dataclass(frozen=True)
class Judge:
    """One genre's choice between leaving a story as it is and each move."""

    weights: dict[str, list[float]]

    def likeliest(self, story: Storyline, layout: Layout) -> tuple[float, Shift] | None:
        if not (shifts := candidate_shifts(story, layout)):
            return None
        odds = np.sum([rows @ self.weights[name] for name, rows in shift_signals(story, layout, shifts).items()], 0)
        return float(np.logaddexp.reduce(odds)), shifts[int(odds.argmax())]


def _planned(story: Storyline, chunks: Sequence[Chunk], judge: Judge) -> Iterator[Whole]:
    """Each is judged with those before it made, and none moves what another has."""
    layout, taken = layout_of(story, chunks), set[int]()
    for _ in range(MAX_SHIFTS):
        if not (likeliest := judge.likeliest(story, layout)) or likeliest[0] < THRESHOLD:
            return
        odds, shift = likeliest
        own, anchor = layout.chunks[shift.members].tolist(), int(layout.chunks[shift.before - shift.is_later])
        members = range(own[0], own[0] + len(own))
        if own != list(members) or not taken.isdisjoint(own) or (anchor > own[0]) != shift.is_later:
            return
        yield Whole(members, anchor, chunks, story.categories[shift.category], odds >= SURE)
        taken.update(own)
        layout = layout.reordered(moved_order(len(layout), shift.members, shift.before))


def misplaced_wholes(story: Storyline) -> list[Whole]:
    judge = story.analysis.fitted.read(WHOLES, dict[str, Judge]).get(story.profile.genre)
    if not judge or len(story) > MAX_SENTENCES or not story.is_body.any():
        return []
    chunks = chunks_of(story.analysis.document)
    return list(_planned(story, chunks, judge)) if len(chunks) <= MAX_CHUNKS else []
