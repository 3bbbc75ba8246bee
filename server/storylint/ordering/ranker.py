"""How likely a run is to be misplaced. `model-export/fit_order.py` fits the weights on planted moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from storylint.ordering.runs import LATER, Run
from storylint.ordering.signals import Signals, placement_signals, wording_signals
from storylint.ordering.storyline import Storyline

WEIGHTS_FILE = Path(__file__).parent / "ranker.json"
# Of a very long text's runs, only this many of the likeliest by placement have their wording weighed.
SHORTLIST = 20


@dataclass(frozen=True)
class Ranker:
    """Logistic regression, with one set of weights for runs that come too early and one for those too late."""

    too_early: dict[str, float]
    too_late: dict[str, float]
    # The log-odds from which a run is reported.
    threshold: float

    def _weigh(self, runs: Sequence[Run], signals: Signals) -> NDArray[np.float64]:
        table = np.array(list(signals.values()))
        early, late = (np.array([side[name] for name in signals]) @ table for side in (self.too_early, self.too_late))
        return np.asarray(np.where([run.direction == LATER for run in runs], early, late))

    def misplaced(self, story: Storyline, runs: Sequence[Run]) -> list[tuple[float, Run]]:
        """The runs to report, with their log-odds."""
        if not runs:
            return []
        by_placement = self._weigh(runs, placement_signals(story, runs))
        likeliest = np.argsort(-by_placement, kind="stable")[:SHORTLIST]
        shortlist = [runs[index] for index in likeliest]
        scores = by_placement[likeliest] + self._weigh(shortlist, wording_signals(story, shortlist))
        return [(score, run) for score, run in zip(scores.tolist(), shortlist, strict=True) if score >= self.threshold]


@cache
def bundled_ranker() -> Ranker:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Ranker)
