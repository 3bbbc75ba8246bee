"""Spans from the tagging head's probabilities."""

from itertools import pairwise
from math import inf

import numpy as np
from numpy.typing import NDArray

from storylint.model.tokens import BEGIN, INSIDE, OUTSIDE


def _likeliest_path(scores: list[list[float]]) -> list[int]:
    """A span cannot start in its middle. With three tags, plain Python is far quicker than numpy."""
    best, steps = [0.0, -inf, -inf], []
    for outside, begin, inside in scores:
        any_tag, in_span = best.index(max(best)), INSIDE if best[INSIDE] > best[BEGIN] else BEGIN
        steps.append((any_tag, any_tag, in_span))
        best = [best[any_tag] + outside, best[any_tag] + begin, best[in_span] + inside]
    path = [best.index(max(best))]
    for step in reversed(steps[1:]):
        path.append(step[path[-1]])
    return path[::-1]


def decode_spans(tags: NDArray[np.float16], bias: float) -> list[tuple[int, int]]:
    """The likeliest well-formed spans of one kind, as half-open ranges of words (Viterbi)."""
    scores = np.log(tags.astype(np.float32) + 1e-6)
    scores[:, OUTSIDE] -= bias
    if not any(path := scores.argmax(1).tolist()):
        return []
    # Mostly each word's likeliest tag is well formed as it stands.
    if (OUTSIDE, INSIDE) in pairwise([OUTSIDE, *path]):
        path = _likeliest_path(scores.tolist())
    spans: list[tuple[int, int]] = []
    for word, tag in enumerate(path):
        if tag == BEGIN:
            spans.append((word, word + 1))
        elif tag == INSIDE:
            spans[-1] = (spans[-1][0], word + 1)
    return spans
