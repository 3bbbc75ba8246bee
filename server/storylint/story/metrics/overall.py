"""The overall score: where a story stands among the profile's own, on depth and flow, less its open points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from storylint.profile.types import Profile, Spread, metric_name

# No draft in the corpus has a score to fit to, so the weights here are judgements, which `benchmarks/overall_score.py`
# tries on damaged copies of stories. What a story tells counts for a little more than the order that it is told in.
DEPTH_SHARE = 0.6
# Within flow, order counts for about as much as keeping each kind together.
ORDER_SHARE = 0.45
# What the profile's average story gets. One that is a deviation below it gets 56.
USUAL_SCORE = 75
_AVERAGE_LOG_ODDS, _LOG_ODDS_PER_DEVIATION = math.log(USUAL_SCORE / (100 - USUAL_SCORE)), 0.85


class OpenPoints(NamedTuple):
    """How many findings of each severity are open, by their rules' weights."""

    warning: float = 0
    info: float = 0
    hint: float = 0


# The share of the score that is left after one point. A warning costs as much as two or three infos, or seven hints.
_LEFT = OpenPoints(warning=0.86, info=0.94, hint=0.98)


@dataclass(frozen=True)
class Substance:
    """What the overall score is made from: a story without its repeats and its padding."""

    # By category or marker kind.
    densities: Mapping[str, float]
    flow: float


def depth_part(densities: Mapping[str, float], profile: Profile) -> float:
    """How far each density gets towards the usual, from 0 to 1. Plenty of one thing makes up for no other."""
    total = weights = 0.0
    for subject in profile.subjects:
        usual = profile.metrics[metric_name(subject)]
        if usual.q2 > 0 or subject in profile.required:
            # A story may do without what is not required, so that counts for little.
            weight = 1.0 if subject in profile.required else 0.15
            # The usual density earns most of the credit, so padding gains little. By 1.05, a lack does not give 0.
            total += weight * math.log(1.05 - math.exp(-2 * densities[subject] / max(usual.q2, 0.05)))
            weights += weight
    return math.exp(total / weights) / 1.05 if weights else 1.0


def flow_part(probabilities: NDArray[np.float64], bands: Sequence[Spread]) -> float:
    """About 0 for sentences in random order and 1 for a perfect one, at any length.

    It averages two rates: of sentences on the right side of each other, and of sentences beside their own kind.
    `probabilities` has a row for each sentence and a column for each band.
    """
    count = len(probabilities)
    if count < 2:
        return 0.0
    places = (np.arange(count) + 0.5) / count - 0.5
    lateness = probabilities @ np.array([band.mean - 0.5 for band in bands])
    in_order = (lateness @ places) / (np.sort(lateness) @ places + 1e-3 * count)
    unusual = probabilities - probabilities.mean(0)
    together = (unusual[1:] * unusual[:-1]).sum() / ((unusual**2).sum() + 1e-3 * count) + 1 / count
    return float(ORDER_SHARE * in_order + (1 - ORDER_SHARE) * together)


def kept_order(
    probabilities: NDArray[np.float64], categories: Sequence[str], precedes: Mapping[str, Sequence[str]]
) -> float:
    """As `flow_part`, by the pairs of sentences whose categories have a usual order. Cutting a part leaves it at 1."""
    is_usual = np.array([[later in precedes.get(first, ()) for later in categories] for first in categories])
    pairs = (probabilities.cumsum(0) - probabilities).T @ probabilities
    right, wrong = pairs[is_usual].sum(), pairs[is_usual.T].sum()
    return float((right - wrong + 1e-3) / (right + wrong + 1e-3))


def _deviations(value: float, usual: Spread) -> float:
    return (value - usual.mean) / max(usual.deviation, 0.02)


def _points(deviations: float) -> int:
    return round(50 + 50 * math.tanh((_AVERAGE_LOG_ODDS + _LOG_ODDS_PER_DEVIATION * deviations) / 2))


def standing(substance: Substance, profile: Profile) -> tuple[int, int, int]:
    """The overall, depth and flow scores, from 0 to 100."""
    in_depth = _deviations(depth_part(substance.densities, profile), profile.standing["depth"])
    in_flow = _deviations(substance.flow, profile.standing["flow"])
    return _points(DEPTH_SHARE * in_depth + (1 - DEPTH_SHARE) * in_flow), _points(in_depth), _points(in_flow)


def after_points(score: int, points: OpenPoints) -> int:
    """Each point takes a share, so that mending any one shows, however many there are."""
    # One warning must take even a perfect story below the usual.
    ceiling = (USUAL_SCORE - 1) / _LEFT.warning if points.warning > 0 else 100
    return round(min(score, ceiling) * math.prod(left**count for left, count in zip(_LEFT, points, strict=True)))
