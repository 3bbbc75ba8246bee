"""How near each sentence is to the title, to the main trouble and to the rest: a main point is echoed elsewhere."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.facts.statement import Statement
from storylint.model.encoder import load_model
from storylint.story.analysis import Analysis
from storylint.story.ties import roots
from storylint.summary.draft.pool import Candidate
from storylint.threads.measures import measures
from storylint.threads.weave import TOLD_IN, by_fit, by_importance, kind_of, strands_of

_Table = NDArray[np.float64]


def _values(statement: Statement) -> set[object]:
    return {(a.figure.value, a.figure.unit) for a in statement.amounts if a.figure.value > 2 and not a.is_frame}


def _units(statement: Statement) -> set[object]:
    return {a.figure.unit for a in statement.amounts if a.figure.unit and not a.is_frame}


def _sharing(sets: Sequence[set[object]]) -> _Table:
    """For each pair, what they have in common. The rarer a thing is, the more it counts."""
    uses = Counter(item for own in sets for item in own)
    columns = {item: place for place, item in enumerate(item for item, count in uses.items() if count > 1)}
    held = np.zeros((len(sets), len(columns)))
    for row, own in enumerate(sets):
        for item in own & columns.keys():
            held[row, columns[item]] = (uses[item] - 1) ** -0.25
    return np.sqrt(held @ held.T)


def _threads(analysis: Analysis) -> dict[str, dict[int, float]]:
    """By sentence, from 0 to 1: how like the main trouble it is, and how well it answers that."""
    if not analysis.has_heads:
        return {"main trouble": {}, "answers it": {}}
    strands, kind = strands_of(analysis), kind_of(analysis)
    troubles = by_importance(strands, analysis.ties[f"main_{kind}"])
    told = [index for _, index in troubles[:TOLD_IN]]
    fits = by_fit(strands, told, analysis.ties[f"{kind}_answer"]) if told else []
    ranked = {"main trouble": troubles, "answers it": fits}
    return {name: {index: math.exp((odds - own[0][0]) / 2) for odds, index in own} for name, own in ranked.items()}


def _likeness(analysis: Analysis, indices: list[int], title: str) -> _Table:
    if not analysis.has_heads:
        return np.zeros((len(indices) + 1,) * 2)
    meanings = analysis.meanings[indices]
    meant = load_model(analysis.settings.model).read_all([title])[0].meaning if title else None
    rows = np.vstack([meanings, np.zeros_like(meanings[0]) if meant is None else meant]).astype(float)
    return np.asarray(3 * rows @ rows.T)


def kinship_of(analysis: Analysis, pool: Sequence[Candidate], title: Statement) -> list[dict[str, float]]:
    """The signs of each candidate."""
    indices, statements = [one.index for one in pool], [*(one.statement for one in pool), title]
    ties = {
        "meaning": _likeness(analysis, indices, title.terms.text),
        "words": _sharing([set(roots(one)) for one in statements]),
        "measure": _sharing([set(measures(one)) for one in statements]),
        "value": _sharing([_values(one) for one in statements]),
        "unit": _sharing([_units(one) for one in statements]),
    }
    threads = _threads(analysis)
    signs = {name: np.array([own.get(index, 0.0) for index in indices]) for name, own in threads.items()}
    others = {category: analysis.column(category)[indices] ** 2 for category in analysis.profile.categories}
    others["the main trouble"] = signs["main trouble"] ** 3
    for tie, table in ties.items():
        signs[f"{tie} of the title"] = table[-1, :-1]
        for name, weights in others.items():
            # A sentence does not echo itself.
            shares = weights * (1 - np.eye(len(pool)))
            weighed = table[:-1, :-1] * shares
            signs[f"{tie} of {name}"] = weighed.sum(axis=1) / (shares.sum(axis=1) + 0.2)
            if tie in ("meaning", "words"):
                signs[f"nearest {tie} of {name}"] = weighed.max(axis=1) / 2
    return [{name: float(column[row]) for name, column in signs.items()} for row in range(len(pool))]
