"""Labels in a team's own categories: by the writer's correction, else by the heading, else by what was fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from storylint.batches import for_each
from storylint.document import Document
from storylint.memory import remembered
from storylint.model.reading import Reading
from storylint.profile.types import Profile
from storylint.story.labels import Label, from_steps, in_steps
from storylint.story.own.classifier import Classifier, Floats, detects
from storylint.story.own.outline import outline_of

# Sentence -> the categories that the writer gave it.
Corrections = Mapping[int, tuple[str, ...]]
# A head that is right this often, and that much oftener than a blind guess, can bear advice on sentences.
RELIABLE, BETTER = 0.65, 0.1
# Any other labels a sentence only when it is this sure, as does a detector.
_SURE = 0.5


def has_reliable_head(profile: Profile) -> bool:
    return profile.head is not None and profile.head.accuracy >= max(RELIABLE, profile.head.baseline + BETTER)


class _OwnLabeller:
    def __init__(self, profile: Profile, model_id: str) -> None:
        self._profile, self._model_id, self._categories = profile, model_id, profile.categories
        self._least = 0.01 if has_reliable_head(profile) else _SURE
        self._classifier = profile.head and Classifier(profile.head, model_id)
        self._classes = profile.head.classes if profile.head else ()
        # After a merge, two classes add up to one category.
        self._to_columns = np.array([[own == c for c in self._categories] for own in self._classes], float)

    def _label(self, judged: tuple[Label, bytes, bool]) -> Label:
        """A label that has no categories yet is the sentence's own, and any other is read again."""
        earlier, steps, is_corrected = judged
        shares = from_steps(self._categories, steps)
        best = max(shares, key=shares.__getitem__)
        categories = tuple(c for c, share in shares.items() if share == 1) or (best,) * (shares[best] >= self._least)
        if not self._profile.is_new_genre and not set(categories) & set(self._profile.own):
            categories = earlier.categories
        alone = earlier.alone if earlier.probabilities else None
        return replace(
            earlier, categories=categories, probabilities=shares, corrected=is_corrected, before_context=alone
        )

    def _relabelled(self, labels: Sequence[Label], shares: Floats, corrections: Corrections) -> list[Label]:
        rows = enumerate(zip(labels, in_steps(shares), strict=True))
        return for_each(self._label)([(label, row, index in corrections) for index, (label, row) in rows])

    def _settled(self, document: Document, corrections: Corrections) -> Floats:
        """A row for each sentence, which is not a number where neither a heading nor the writer has settled it."""
        rows = np.full((len(document.sentences), len(self._categories)), np.nan)
        for section in outline_of(document, self._profile):
            rows[section.sentences.start : section.sentences.stop] = np.isin(self._categories, section.categories)
        for index, categories in corrections.items():
            rows[index] = [category in categories for category in self._categories]
        return rows

    def _detect(self, shares: Floats, readings: Sequence[Reading], is_open: NDArray[np.bool_]) -> None:
        for category, detector in self._profile.detectors.items():
            odds = detects(detector, self._model_id, readings)
            shares[is_open & (odds >= _SURE)] = 0
            shares[is_open, self._categories.index(category)] = np.where(odds >= _SURE, odds, 0)[is_open]

    def in_new_genre(
        self, labels: Sequence[Label], document: Document, readings: Sequence[Reading], corrections: Corrections
    ) -> list[Label]:
        settled = self._settled(document, corrections)
        is_open, alone, shares = np.isnan(settled[:, 0]), np.nan_to_num(settled), np.nan_to_num(settled)
        if self._classifier and is_open.any():
            by_class = shares @ self._to_columns.T
            known = np.where(by_class.any(1), by_class.argmax(1), -1)
            alone[is_open] = (self._classifier.alone(readings) @ self._to_columns)[is_open]
            shares[is_open] = (self._classifier.in_context(readings, known) @ self._to_columns)[is_open]
        self._detect(shares, readings, is_open)
        return self._relabelled(self._relabelled(labels, alone, corrections), shares, corrections)

    def with_added(
        self, labels: Sequence[Label], document: Document, readings: Sequence[Reading], corrections: Corrections
    ) -> list[Label]:
        """A sentence of an added category is of no other."""
        shares = np.array([[label.probabilities.get(c, 0.0) for c in self._categories] for label in labels])
        self._detect(shares, readings, np.ones(len(labels), bool))
        settled = self._settled(document, corrections)
        return self._relabelled(labels, np.where(np.isnan(settled), shares, settled), corrections)


_labeller_for = remembered(_OwnLabeller)


def in_own_categories(
    labels: Sequence[Label],
    document: Document,
    readings: Sequence[Reading],
    profile: Profile,
    model_id: str,
    corrections: Corrections,
) -> list[Label]:
    """`labels` are in the categories that the model gives, which for a new genre are none."""
    if not (profile.own and labels):
        return list(labels)
    labeller = _labeller_for(profile, model_id)
    return (labeller.in_new_genre if profile.is_new_genre else labeller.with_added)(
        labels, document, readings, corrections
    )
