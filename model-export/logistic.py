"""Logistic regression on a few named signals."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def fit_logistic(signals: Mapping[str, np.ndarray], truths: Sequence[bool], penalty: float) -> dict[str, float]:
    table, truth = np.column_stack(list(signals.values())), np.array(truths, float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = (np.logaddexp(0, odds) - truth * odds).sum() + penalty * weights @ weights
        return value, table.T @ (expit(odds) - truth) + 2 * penalty * weights

    fitted = minimize(loss, np.zeros(len(signals)), jac=True, method="L-BFGS-B").x
    return dict(zip(signals, fitted.round(2).tolist(), strict=True))
