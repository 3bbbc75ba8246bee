"""Summaries of samples, rounded as a profile stores them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from storylint.profile.types import Distribution, Spread

DIGITS = 4


def spread(sample: ArrayLike) -> Spread:
    values = np.asarray(sample, float)
    return Spread(round(float(values.mean()), DIGITS), round(float(values.std(ddof=int(len(values) > 1))), DIGITS))


def distribution(sample: ArrayLike) -> Distribution:
    usual = spread(sample)
    # Not rounded up or down: a story that sits exactly on a quartile must get that quartile's grade.
    quantiles = np.percentile(np.asarray(sample, float), (10, 25, 50, 75))
    return Distribution(usual.mean, usual.deviation, *(np.floor(quantiles * 10**DIGITS + 1e-6) / 10**DIGITS).tolist())


def covariance(rows: ArrayLike) -> tuple[tuple[float, ...], ...]:
    values = np.asarray(rows, float)
    return tuple(map(tuple, np.cov(values, rowvar=False, ddof=int(len(values) > 1)).round(8).tolist()))


class RunningSpread:
    """For samples too many to keep."""

    def __init__(self) -> None:
        self._count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, values: Sequence[float]) -> None:
        self._count += len(values)
        self._sum += sum(values)
        self._squares += sum(value * value for value in values)

    def spread(self) -> Spread:
        """With nothing to go on, a band that holds every position."""
        if self._count < 2:
            return Spread(0.5, 0.5)
        mean = self._sum / self._count
        variance = max(self._squares - self._count * mean * mean, 0) / (self._count - 1)
        return Spread(round(mean, DIGITS), round(variance**0.5, DIGITS))
