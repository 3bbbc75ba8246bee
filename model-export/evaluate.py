"""Scores an exported model on the validation sentences, and chooses its thresholds there."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from corpus import CATEGORIES, GROUP_GENRES, MARKER_KINDS, OUTPUTS, Example
from numpy.typing import NDArray

from storylint.model.reading import Reading
from storylint.story.labels import categories_of
from storylint.story.markers.finder import MarkerFinder

Pair = tuple[Example, Reading]
Thresholds = dict[str, dict[str, float]]
CANDIDATE_THRESHOLDS = np.linspace(0.2, 0.6, 17).tolist()
USUAL_THRESHOLD = 0.4
# On one half of the validation documents, thresholds chosen on the other did best at about this share of their shift.
TRUST = 0.4
CANDIDATE_BIASES = np.linspace(-1.5, 1.5, 7).tolist()


def _f1(hits: float, predicted_and_true: float) -> float:
    return 2 * hits / predicted_and_true if predicted_and_true else 0.0


def _column(pairs: Sequence[Pair], genre: str, category: str) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    column = OUTPUTS.index((genre, category))
    own = [(example, reading) for example, reading in pairs if example.genre == genre]
    return np.array([r.categories[column] for _, r in own]), np.array([category in e.categories for e, _ in own], bool)


def _near_best(candidates: Sequence[float], scores: Sequence[float], usual: float) -> float:
    """The candidates' mean, weighted towards the best and drawn towards the usual: the very best is mostly luck."""
    best = float(np.average(candidates, weights=np.exp((np.array(scores) - max(scores)) / 0.01)))
    return round(usual + TRUST * (best - usual), 2)


def _best_threshold(probabilities: NDArray[np.float32], truth: NDArray[np.bool_]) -> float:
    predictions = (probabilities >= threshold for threshold in CANDIDATE_THRESHOLDS)
    scores = [_f1((truth & predicted).sum(), truth.sum() + predicted.sum()) for predicted in predictions]
    return _near_best(CANDIDATE_THRESHOLDS, scores, USUAL_THRESHOLD)


def choose_thresholds(pairs: Sequence[Pair]) -> Thresholds:
    return {
        genre: {c: _best_threshold(*_column(pairs, genre, c)) for c in names} for genre, names in CATEGORIES.items()
    }


def category_scores(pairs: Sequence[Pair], thresholds: Thresholds) -> dict[str, dict[str, float]]:
    """F1 by category, micro and macro, for each group of the corpus."""
    scores = {}
    for group, genre in GROUP_GENRES.items():
        hits, sizes = Counter[str](), Counter[str]()
        for example, reading in (pair for pair in pairs if pair[0].group == group):
            probabilities = {c: float(reading.categories[OUTPUTS.index((genre, c))]) for c in CATEGORIES[genre]}
            predicted = categories_of(probabilities, thresholds[genre])
            hits.update(set(predicted) & set(example.categories))
            sizes.update([*predicted, *example.categories])
        each = {category: _f1(hits[category], sizes[category]) for category in CATEGORIES[genre]}
        whole = {"micro": _f1(hits.total(), sizes.total()), "macro": sum(each.values()) / len(each)}
        scores[group] = {name: round(f1, 3) for name, f1 in (each | whole).items()}
    return scores


def _is_match(found: tuple[int, int], true: tuple[int, int]) -> bool:
    """Two spans match when they share at least half of what either covers."""
    return 2 * (min(found[1], true[1]) - max(found[0], true[0])) >= max(found[1], true[1]) - min(found[0], true[0])


def marker_scores(pairs: Sequence[Pair], biases: dict[str, float]) -> dict[str, float]:
    finder = MarkerFinder(biases, {}, frozenset(), frozenset())
    marked = [(example.markers, finder.find(reading)) for example, reading in pairs if example.markers is not None]
    scores = {}
    for kind in MARKER_KINDS:
        hits = size = 0
        for true_markers, found_markers in marked:
            true = [(start, end) for name, start, end in true_markers if name == kind]
            found = [(marker.start, marker.end) for marker in found_markers if marker.kind == kind]
            hits += sum(any(_is_match(span, other) for other in true) for span in found)
            size += len(true) + len(found)
        scores[kind] = round(_f1(hits, size), 3)
    return scores


def choose_biases(pairs: Sequence[Pair]) -> dict[str, float]:
    scores = [marker_scores(pairs, dict.fromkeys(MARKER_KINDS, bias)) for bias in CANDIDATE_BIASES]
    return {kind: _near_best(CANDIDATE_BIASES, [score[kind] for score in scores], 0.0) for kind in MARKER_KINDS}
