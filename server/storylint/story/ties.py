"""Weighs the signs of a tie between sentences. `model-export/fit_ties.py` puts the weights in the model folder."""

from collections.abc import Mapping

from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import LIGHT_STEMS

Signs = dict[str, float]


def weigh(weights: Mapping[str, float], signs: Signs) -> float:
    """Log-odds, from the threshold: above 0, a rule speaks."""
    return weights["bias"] - weights["threshold"] + sum([weights.get(name, 0) * sign for name, sign in signs.items()])


@once_a_statement
def roots(statement: Statement) -> frozenset[str]:
    """Its telling words, cut short so that "correct" and "correcting" are one."""
    return frozenset(stem[:5] for stem in statement.stems - LIGHT_STEMS if len(stem) > 2)
