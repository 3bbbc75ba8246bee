"""How likely a run is to be misplaced. `model-export/fit_order.py` fits the weights on planted moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from storylint.ordering.runs import Run, signals
from storylint.ordering.storyline import Storyline

WEIGHTS_FILE = Path(__file__).parent / "ranker.json"


@dataclass(frozen=True)
class Ranker:
    """Logistic regression, with one set of weights for runs that come too early and one for those too late."""

    too_early: dict[str, float]
    too_late: dict[str, float]
    # The log-odds from which a run is reported.
    threshold: float

    def log_odds(self, story: Storyline, runs: Sequence[Run]) -> NDArray[np.float64]:
        values = signals(story, runs) | {"bias": np.ones(len(runs))}
        early, late = (sum(w * values[name] for name, w in side.items()) for side in (self.too_early, self.too_late))
        return np.where(values["later"], early, late)


@cache
def bundled_ranker() -> Ranker:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Ranker)
