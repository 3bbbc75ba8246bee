"""What one pass of the encoder says about a sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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
