"""Grades and aggregates of the densities (Pawar et al., section 5)."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from storylint.profile.types import Distribution

Grade = Literal["Good", "OK", "Bad"]
# The share of each correlation that is dropped, which keeps a covariance from few stories invertible.
SHRINKAGE = 0.05


def grade(value: float, usual: Distribution) -> Grade:
    if value < usual.p10:
        return "Bad"
    return "Good" if value >= usual.q3 and value > 0 else "OK"


def dist_mean(
    values: Mapping[str, float], usual: Mapping[str, Distribution], covariance: Sequence[Sequence[float]]
) -> float | None:
    """Equation 9, over the metrics that vary."""
    matrix = np.array(covariance, float)
    varies = np.diag(matrix) > 1e-12
    if not varies.any():
        return None
    matrix = matrix[np.ix_(varies, varies)]
    shrunk = (1 - SHRINKAGE) * matrix + SHRINKAGE * np.diag(np.diag(matrix))
    offset = np.array([values[name] - spread.mean for name, spread in usual.items()])[varies]
    return float(np.sqrt(max(0.0, offset @ np.linalg.solve(shrunk, offset))))


def z_sum(values: Mapping[str, float], usual: Mapping[str, Distribution]) -> float | None:
    """Equation 10, over the metrics that vary."""
    scaled = [
        (values[name] - spread.mean) / spread.deviation for name, spread in usual.items() if spread.deviation > 1e-6
    ]
    return sum(scaled) if scaled else None
