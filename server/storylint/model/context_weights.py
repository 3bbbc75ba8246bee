"""`context.json`: the fitted numbers of the stage that reads each sentence again among its neighbours."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from storylint.files import read_json
from storylint.model.manifest import CONTEXT, CURE, FORMAT

Matrix = list[list[float]]


@dataclass(frozen=True, eq=False)
class ContextWeights:
    """A linear model of a genre's categories, with a small hidden layer beside it. They have the manifest's order."""

    # A row for each column of a signal: what it adds to each category's log-odds, and then to each hidden unit.
    signals: dict[str, Matrix]
    # A row for each hidden unit.
    hidden: Matrix

    @cached_property
    def _layers(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return np.vstack(list(self.signals.values())).astype(np.float32), np.array(self.hidden, np.float32)

    def probabilities(self, signals: Mapping[str, NDArray[np.float32]]) -> NDArray[np.float32]:
        first, second = self._layers
        direct, hidden = np.hsplit(np.hstack([signals[name] for name in self.signals]) @ first, [second.shape[1]])
        return np.asarray(1 / (1 + np.exp(-(direct + np.maximum(hidden, 0) @ second))))


@dataclass(frozen=True)
class ContextFile:
    format: int
    genres: dict[str, ContextWeights]


def read_context_weights(folder: Path) -> dict[str, ContextWeights]:
    """By genre."""
    return read_json(folder / CONTEXT, ContextFile, FORMAT, CURE).genres
