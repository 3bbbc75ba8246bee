"""How likely a run is to be misplaced. `model-export/fit_order.py` fits the weights on planted moves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storylint.model.fitted import ORDER
from storylint.ordering.cues import cue_signals
from storylint.ordering.network import Network, Signals
from storylint.ordering.runs import Run
from storylint.ordering.signals import placement_signals, wording_signals
from storylint.ordering.storyline import Storyline
from storylint.ordering.subject import subject_signals
from storylint.story.analysis import Analysis

# Of a very long text's runs, only this many of the likeliest by placement have their wording weighed.
SHORTLIST = 12


def close_signals(story: Storyline, runs: Sequence[Run], reads_meaning: bool) -> Signals:
    """Those that cost more than placement does."""
    signals = wording_signals(story, runs) | cue_signals(story, runs)
    return signals | subject_signals(story, runs) if reads_meaning else signals


@dataclass(frozen=True)
class Ranker:
    reads_meaning: bool
    network: Network
    # The log-odds from which a run is reported, and from which it is a warning.
    threshold: float
    sure: float

    def misplaced(self, story: Storyline, runs: Sequence[Run]) -> list[tuple[float, Run]]:
        """The runs to report, with their log-odds."""
        if not runs:
            return []
        placement = placement_signals(story, runs)
        likeliest = np.argsort(-self.network.log_odds(placement), kind="stable")[:SHORTLIST]
        shortlist = [runs[index] for index in likeliest]
        signals = {name: values[likeliest] for name, values in placement.items()}
        scores = self.network.log_odds(signals | close_signals(story, shortlist, self.reads_meaning))
        # An incident report keeps its order more loosely, and its labels are less often right.
        least = (self.threshold + self.sure) / 2 if story.analysis.plot.is_repair else self.threshold
        return [(score, run) for score, run in zip(scores.tolist(), shortlist, strict=True) if score >= least]


def ranker_for(analysis: Analysis) -> Ranker:
    """A model with no heads gives no meanings, so it has weights of its own."""
    return next(own for own in analysis.fitted.read(ORDER, list[Ranker]) if own.reads_meaning == analysis.has_heads)
