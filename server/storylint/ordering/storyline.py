"""A story as arrays, for the order rule's arithmetic. It holds what each sentence says alone, before any context."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from storylint.batches import for_each
from storylint.ordering.cohesion import is_caption, leans_back
from storylint.ordering.promises import heading_promises
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.context import blocks_and_sections
from storylint.story.labels import probabilities_of
from storylint.story.sections import Role, end_of_telling, section_roles
from storylint.story.surroundings import Indices

# From this probability a sentence may tell the story's trouble.
MAYBE = 0.35
_leaning = for_each(leans_back)


class Frame(NamedTuple):
    """The part of a storyline that needs no labels."""

    opening: int
    blocks: Indices
    leans: NDArray[np.bool_]
    end: int
    is_body: NDArray[np.bool_]
    heading_promises: NDArray[np.float64]
    promises: NDArray[np.float64]


@once_an_analysis
def frame_of(analysis: Analysis) -> Frame:
    document, sentences = analysis.document, analysis.document.sentences
    opening = next((index for index, sentence in enumerate(sentences) if not is_caption(sentence)), 0)
    (blocks, sections), end = blocks_and_sections(document), end_of_telling(document)
    told = zip(analysis.roles, sentences, strict=True)
    is_body = np.array([role == "body" and own.kind != "cell" and own.start < end for role, own in told], bool)
    promises = heading_promises(document, analysis.profile.modelled, end)
    return Frame(opening, blocks, np.array(_leaning(analysis.texts)), end, is_body, promises, promises[sections])


class Storyline:
    def __init__(self, analysis: Analysis) -> None:
        profile, document = analysis.profile.modelled, analysis.document
        self.analysis, self.profile = analysis, profile
        self.sentences = document.sentences
        self.labels = analysis.alone
        self.categories = profile.categories
        self.means = np.array([profile.positions[c].mean for c in self.categories])
        self.deviations = np.array([max(profile.positions[c].deviation, 0.05) for c in self.categories])
        # The categories that can come too early, and those that can come too late.
        self.goes_later = np.array([bool(profile.advice[c].too_early) for c in self.categories])
        self.goes_earlier = np.array([bool(profile.advice[c].too_late) for c in self.categories])
        self.probabilities = probabilities_of(self.labels, len(self.categories))
        self.may_be_trouble = self.probabilities[:, self.categories.index(analysis.plot.trouble)] >= MAYBE
        # How late in a story each sentence usually comes; a sentence of no category is neutral.
        self.lateness = 0.5 + self.probabilities @ (self.means - 0.5) / np.maximum(self.probabilities.sum(1), 1)
        frame = frame_of(analysis)
        # The first sentence that is no kicker, nor a line of a box of facts; and the offset at which the telling ends.
        self.opening, self.end = frame.opening, frame.end
        self.blocks, self.leans, self.is_body = frame.blocks, frame.leans, frame.is_body
        for category in analysis.profile.own:
            self.is_body = self.is_body & (analysis.column(category) < 0.5)
        self.heading_promises, self.promises = frame.heading_promises, frame.promises

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def heading_roles(self) -> list[Role]:
        return section_roles(self.analysis.document)


# Several rules ask for the same story's in turn.
storyline_of = once_an_analysis(Storyline)
