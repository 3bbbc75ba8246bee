"""What one pass of the encoder says about a sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# The second head counts for more: a teacher has tempered it, and the encoder is too sure of what it was trained on.
_SECOND_SHARE = 0.7


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Reading:
    text: str
    # In the order of the manifest's thresholds and genres.
    categories: NDArray[np.float32]
    genres: NDArray[np.float32]
    # How likely it is to come from each fifth of a story, judged by its words alone.
    places: NDArray[np.float32]
    # For each word: its start and end, and the probability of each tag for each marker kind.
    words: NDArray[np.int32]
    tags: NDArray[np.float16]
    # Of unit length.
    embedding: NDArray[np.float16]
    # From the heads, where the model has them. For each of an editor's points: its probability, and the offset of
    # the word that speaks most for it. And what the sentence is about, of unit length.
    points: NDArray[np.float32] | None = None
    foci: NDArray[np.int32] | None = None
    meaning: NDArray[np.float16] | None = None
    # The categories again, with the second head's opinion weighed in. The context stage starts from these.
    considered: NDArray[np.float32] | None = None


def weigh_opinions(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.float32]:
    """The weighted mean of their log-odds."""
    both = np.stack([first, second]).clip(1e-4, 1 - 1e-4)
    log_odds = np.array([1 - _SECOND_SHARE, _SECOND_SHARE]) @ np.log(both / (1 - both))
    return np.asarray(1 / (1 + np.exp(-log_odds)), np.float32)
