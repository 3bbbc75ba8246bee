"""How likely a run is to be misplaced. `model-export/fit_order.py` fits the weights on planted moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from storylint.ordering.cues import cue_signals
from storylint.ordering.runs import LATER, Run
from storylint.ordering.signals import Signals, placement_signals, wording_signals
from storylint.ordering.storyline import Storyline
from storylint.ordering.subject import subject_signals

WEIGHTS_FILE = Path(__file__).parent / "ranker.json"
# Of a very long text's runs, only this many of the likeliest by placement have their wording weighed.
SHORTLIST = 12


def close_signals(story: Storyline, runs: Sequence[Run], reads_meaning: bool) -> Signals:
    """Those that cost more than placement does."""
    signals = wording_signals(story, runs) | cue_signals(story, runs)
    return signals | subject_signals(story, runs) if reads_meaning else signals


@dataclass(frozen=True)
class Ranker:
    """Logistic regression, with one set of weights for runs that come too early and one for those too late."""

    reads_meaning: bool
    too_early: dict[str, float]
    too_late: dict[str, float]
    # The log-odds from which a run is reported, and from which it is a warning.
    threshold: float
    sure: float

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
        scores = by_placement[likeliest] + self._weigh(shortlist, close_signals(story, shortlist, self.reads_meaning))
        # An incident report keeps its order more loosely, and its labels are less often right.
        least = self.sure if story.analysis.plot.is_repair else self.threshold
        return [(score, run) for score, run in zip(scores.tolist(), shortlist, strict=True) if score >= least]


@cache
def bundled_ranker(reads_meaning: bool) -> Ranker:
    """A model with no heads gives no meanings, so it has weights of its own."""
    rankers = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=list[Ranker])
    return next(ranker for ranker in rankers if ranker.reads_meaning == reads_meaning)
