"""What a run is about. A misplaced one is unlike its neighbours and like a far part; a mislabelled one is not."""

from collections.abc import Sequence

import numpy as np

from storylint.ordering.network import Signals
from storylint.ordering.runs import NEAR, Run, witnesses
from storylint.ordering.storyline import Storyline

# How strongly the likest sentences outvote the rest on where a run belongs.
SHARPNESS = 10


def subject_signals(story: Storyline, runs: Sequence[Run]) -> Signals:
    """These need a model with heads."""
    indices, size = witnesses(story, runs), len(story)
    meanings = story.analysis.meanings[indices]
    first, last, direction = np.array([(run.first, run.last, run.direction) for run in runs]).T
    edges = [first, last, np.maximum(first - 1, 0), np.minimum(last + 1, size - 1)]
    rows, (head, tail, before, after) = np.arange(len(runs)), np.searchsorted(indices, edges)
    likeness = ((meanings[head] + meanings[tail]) / 2 @ meanings.T).astype(float)
    # In sentences from the run: 0 inside it, and positive on the side that it would move to.
    offsets = (indices - np.clip(indices, first[:, None], last[:, None])) * direction[:, None]
    outside = offsets != 0
    usual = (likeness * outside).sum(1) / np.maximum(outside.sum(1), 1)
    excess = (likeness - usual[:, None]) * outside
    near, far = outside & (np.abs(offsets) <= NEAR), offsets > max(0.3 * size, NEAR)
    mates = outside & (story.blocks[indices] == story.blocks[first, None])
    kin = story.probabilities[indices][:, [run.category for run in runs]].T * (offsets > NEAR)
    votes = np.exp(SHARPNESS * excess) * outside
    is_between = (first > 0) & (last + 1 < size)
    signals = {
        "like_all": usual,
        "like_before": excess[rows, before],
        "like_after": excess[rows, after],
        "like_across": ((meanings[before] * meanings[after]).sum(1) - usual) * is_between,
        "like_paragraph": (excess * mates).sum(1) / np.maximum(mates.sum(1), 1),
        "like_kin": (excess * kin).max(1),
        "like_near": (excess * near).sum(1) / np.maximum(near.sum(1), 1),
        "likest_near": (excess * near).max(1),
        "likest_far": (excess * far).max(1),
        "pull": (votes * offsets).sum(1) / np.maximum(votes.sum(1), 1e-9) / size,
    }
    # Likenesses differ by little, and the fit's penalty would take small signals for weak ones.
    return {name: 4 * values for name, values in signals.items()}
