"""Fits a detector to a few example sentences, against the statistics of ordinary ones.

It is a linear discriminant: the way from an ordinary sentence to the examples, less the ways in which ordinary
sentences vary anyway. Scores are in standard deviations of ordinary sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storylint.errors import StorylintError
from storylint.library.genre.fitting import as_row
from storylint.model.fitted import ORDINARY, Fitted
from storylint.model.reading import Reading
from storylint.profile.head import Detector
from storylint.story.own.classifier import Floats, signals_of

FEWEST_EXAMPLES = 2
# A sentence must stand out this far, and by this share of how far each example does when the others are the examples.
LOWEST_BAR, SHARE_OF_EXAMPLES = 3.75, 0.8
# Examples that are nearly the same sentence would otherwise put the bar out of reach.
HIGHEST_BAR = 5.5
ODDS_PER_DEVIATION = 2


@dataclass(frozen=True)
class _Ordinary:
    """How the signals of ordinary sentences vary. `model-export/fit_ordinary.py` writes it."""

    model: str
    mean: Floats
    scales: Floats
    # The principal axes of the scaled signals, as rows of unit length, and the variance along each.
    axes: Floats
    variances: Floats

    def discriminant(self, way: Floats) -> Floats:
        """Along the other axes the variance is taken to be the least of the known ones, which errs towards caution."""
        along, least = self.axes @ way, self.variances[-1]
        rest, along = way - along @ self.axes, along * least / self.variances
        deviation = np.sqrt(along**2 @ self.variances + rest @ rest * least)
        return np.asarray((rest + along @ self.axes) / max(deviation, 1e-9))


def _ordinary(fitted: Fitted) -> _Ordinary:
    with np.load(fitted.path(ORDINARY)) as stored:
        mean, scales, axes, variances = (stored[key].astype(float) for key in ("mean", "scales", "axes", "variances"))
        return _Ordinary(str(stored["model"]), mean, scales, axes / np.linalg.norm(axes, axis=1)[:, None], variances)


def fit_detector(examples: Sequence[Reading], fitted: Fitted) -> Detector:
    """`detects` passes 0.5 at the bar."""
    ordinary, model_id = _ordinary(fitted), fitted.manifest.id
    signals = [signals_of(example) for example in {example.text: example for example in examples}.values()]
    if len(signals) < FEWEST_EXAMPLES:
        raise StorylintError(f"A category needs at least {FEWEST_EXAMPLES} different example sentences.")
    if model_id != ordinary.model or len(signals[0]) != len(ordinary.mean):
        raise StorylintError(
            f"This model has no {ORDINARY} of its own, so it cannot learn a category from example sentences. "
            "Remove the `model` setting, or give the category's headings."
        )
    ways = (np.array(signals) - ordinary.mean) * ordinary.scales
    whole = ways.sum(0)
    usual = np.median([way @ ordinary.discriminant(whole - way) for way in ways])
    bar = np.clip(SHARE_OF_EXAMPLES * usual, LOWEST_BAR, HIGHEST_BAR)
    weights = as_row(ODDS_PER_DEVIATION * ordinary.discriminant(whole) * ordinary.scales)
    return Detector(model_id, weights, round(float(-ordinary.mean @ weights - ODDS_PER_DEVIATION * bar), 3))
