"""How well a sentence would tell a part of a summary, by the weights that `model-export/fit_picks.py` learns."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from storylint.files import read_json
from storylint.model.encoder import load_model
from storylint.model.manifest import BUNDLED, CURE

FORMAT = 1
# In a model folder. The one beside this file reads no embedding, and so serves any encoder.
FILE = "picks.json"
PLAIN = Path(__file__).with_name(FILE)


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


@lru_cache(maxsize=2)
def load_ranker(folder: Path | None) -> Ranker:
    path = (folder or BUNDLED) / FILE
    if path.is_file() and (ranker := read_json(path, Ranker, FORMAT, CURE)).model == load_model(folder).manifest.id:
        return ranker
    return read_json(PLAIN, Ranker, FORMAT, CURE)
