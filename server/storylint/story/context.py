"""Labels in context: each sentence is judged again, with its neighbours, its heading and its place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from storylint.batches import by_batch, for_each, places_where
from storylint.document import Document
from storylint.memory import remembered
from storylint.model.context_weights import ContextWeights
from storylint.model.encoder import Model
from storylint.model.manifest import Manifest
from storylint.profile.types import Profile
from storylint.story.labels import Label, categories_of, from_steps, in_steps
from storylint.story.sections import promised
from storylint.story.substance import tool_lists
from storylint.story.surroundings import Indices, Layout, Table, signals_of, within_evidence

_corrected = places_where(attrgetter("corrected"))


def promises_of(titles: Sequence[str], categories: Sequence[str], profile: Profile) -> Table:
    """A row for each heading, and a last one for no heading."""
    table = np.zeros((len(titles) + 1, len(categories)), np.float32)
    for row, title in enumerate(titles):
        for category in promised(title, profile):
            table[row, categories.index(category)] = 1
    return table


def blocks_and_sections(document: Document) -> tuple[Indices, Indices]:
    """Of each sentence. Above the first heading, its section is -1."""
    blocks = [sentence.block for sentence in document.sentences]
    sections = [-1 if sentence.heading is None else sentence.heading for sentence in document.sentences]
    return np.array(blocks, np.intp), np.array(sections, np.intp)


def _layout(document: Document, is_told: NDArray[np.bool_], categories: Sequence[str], profile: Profile) -> Layout:
    blocks, sections = blocks_and_sections(document)
    promises = promises_of([heading.text for heading in document.headings], categories, profile)
    return Layout(blocks[is_told], sections[is_told], promises[sections[is_told]])


@by_batch
def _considered(labels: tuple[Label, ...]) -> Table:
    return np.array([label.considered for label in labels], np.float32)


class _Rereader:
    def __init__(self, weights: ContextWeights, manifest: Manifest, profile: Profile) -> None:
        self._weights, self._profile, self._thresholds = weights, profile, manifest.thresholds[profile.genre]
        self._categories = list(self._thresholds)
        self._columns = [manifest.outputs.index((profile.genre, category)) for category in self._categories]

    def _said(self, labels: Sequence[Label]) -> Table:
        said = np.concatenate(_considered(labels))[:, self._columns]
        for index in _corrected(labels):
            said[index] = [labels[index].probabilities[category] for category in self._categories]
        return said

    def _label(self, judged: tuple[Label, bytes]) -> Label:
        alone, steps = judged
        if alone.corrected:
            return alone
        by_category = from_steps(self._categories, steps)
        probabilities = {category: by_category[category] for category in alone.probabilities}
        categories = categories_of(probabilities, self._thresholds)
        return replace(alone, categories=categories, probabilities=probabilities, before_context=alone)

    def reread(self, document: Document, labels: Sequence[Label]) -> list[Label]:
        said, texts = self._said(labels), map(attrgetter("text"), document.sentences)
        originals = np.fromiter(map(dict[str, int]().setdefault, texts, count()), np.intp)
        is_told = (originals == np.arange(len(labels))) & ~tool_lists(labels)
        if is_told.any():
            signals = signals_of(said[is_told], _layout(document, is_told, self._categories, self._profile))
            said[is_told] = within_evidence(self._weights.probabilities(signals), said[is_told])
        return for_each(self._label)(zip(labels, in_steps(said[originals]), strict=True))


_rereader_for = remembered(_Rereader)


def in_context(labels: Sequence[Label], document: Document, model: Model, profile: Profile) -> list[Label]:
    """A label that the writer corrected stays, and informs the others. Padding and copies sway no other label.

    A model with no such stage changes none.
    """
    weights = model.context_weights.get(profile.genre)
    if weights is None or not labels:
        return list(labels)
    return _rereader_for(weights, model.manifest, profile).reread(document, labels)
