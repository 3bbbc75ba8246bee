"""How well a sentence would tell a part of a summary, by the weights that `model-export/fit_picks.py` learns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from storylint.model.fitted import PICKS, PLAIN_PICKS, Fitted

FORMAT = 1


@dataclass(frozen=True)
class Weights:
    bias: float
    signs: dict[str, float]
    embedding: tuple[float, ...] = ()

    def odds(self, signs: dict[str, float], embedding: NDArray[np.float16]) -> float:
        """The log-odds of this sentence against none at all."""
        meaning = float(np.dot(self.embedding, embedding)) if self.embedding else 0.0
        return self.bias + meaning + sum(self.signs.get(name, 0) * value for name, value in signs.items())


@dataclass(frozen=True)
class Ranker:
    format: int
    # The id of the model whose embeddings it reads, if any.
    model: str
    parts: dict[str, Weights]


def ranker_of(fitted: Fitted) -> Ranker:
    ranker = fitted.read(PICKS, Ranker)
    return ranker if ranker.model == fitted.manifest.id else fitted.read(PLAIN_PICKS, Ranker)
