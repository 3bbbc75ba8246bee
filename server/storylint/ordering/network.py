"""A perceptron with one hidden layer, over named signals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Signals = dict[str, NDArray[np.float64]]


@dataclass(frozen=True)
class Network:
    # For each signal: its usual value, its direct weight, and then its weight in each hidden unit.
    inputs: dict[str, list[float]]
    # The output's bias, and then each hidden unit's.
    biases: list[float]
    outputs: list[float]

    @cached_property
    def _rows(self) -> dict[str, NDArray[np.float64]]:
        return {name: np.array(row) for name, row in self.inputs.items()}

    def log_odds(self, signals: Signals) -> NDArray[np.float64]:
        """A signal that is not given is taken to have its usual value."""
        rows = np.array([self._rows[name] for name in signals])
        sums = (np.array(list(signals.values())).T - rows[:, 0]) @ rows[:, 1:] + self.biases
        return np.asarray(sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.outputs)
