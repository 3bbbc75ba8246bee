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


def fit_signs(examples: Sequence[tuple[Mapping[str, float], bool]], penalty: float) -> dict[str, float]:
    """Weights for `storylint.story.ties.weigh`, with a threshold of 0. A sign that an example lacks is 0."""
    names = dict.fromkeys(name for own, _ in examples for name in own)
    signs = {name: np.array([own.get(name, 0) for own, _ in examples], float) for name in names}
    weights = fit_logistic(signs | {"bias": np.ones(len(examples))}, [truth for _, truth in examples], penalty)
    return weights | {"threshold": 0.0}


def choose_threshold(odds: Mapping[str, Sequence[float]], findings: float) -> float:
    """One that marks this share of the `sound` cases. It prints how many of each kind that marks."""
    threshold = round(float(np.quantile(odds["sound"], 1 - findings)), 2)
    for kind, own in odds.items():
        print(f"{kind}: {sum(one > threshold for one in own)} of {len(own)} marked")
    return threshold
