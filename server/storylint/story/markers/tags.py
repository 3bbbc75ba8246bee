"""Spans from the tagging head's probabilities."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from storylint.model.tokens import BEGIN, INSIDE, OUTSIDE

# From the tag of one word (row) to the tag of the next: a span cannot start in its middle.
_ALLOWED = np.zeros((3, 3), np.float32)
_ALLOWED[OUTSIDE, INSIDE] = -np.inf


def _likeliest_path(scores: NDArray[np.float32]) -> list[int]:
    best, steps = _ALLOWED[OUTSIDE] + scores[0], []
    for row in scores[1:]:
        paths = best[:, None] + _ALLOWED
        steps.append(paths.argmax(0))
        best = paths.max(0) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]


def decode_spans(tags: NDArray[np.float16], bias: float) -> list[tuple[int, int]]:
    """The likeliest well-formed spans of one kind, as half-open ranges of words (Viterbi)."""
    scores = np.log(tags.astype(np.float32) + 1e-6)
    scores[:, OUTSIDE] -= bias
    path = scores.argmax(1).tolist()
    # Mostly each word's likeliest tag is well formed as it stands.
    if (OUTSIDE, INSIDE) in pairwise([OUTSIDE, *path]):
        path = _likeliest_path(scores)
    spans: list[tuple[int, int]] = []
    for word, tag in enumerate(path):
        if tag == BEGIN:
            spans.append((word, word + 1))
        elif tag == INSIDE:
            spans[-1] = (spans[-1][0], word + 1)
    return spans
