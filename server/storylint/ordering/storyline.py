"""A story as arrays, for the order rule's arithmetic. It holds what each sentence says alone, before any context."""

from functools import cached_property

import numpy as np

from storylint.batches import for_each
from storylint.ordering.cohesion import is_caption, leans_back
from storylint.ordering.promises import heading_promises
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.labels import probabilities_of
from storylint.story.sections import Role, end_of_telling, section_roles

# From this probability a sentence may tell the story's trouble.
MAYBE = 0.35
_leaning = for_each(leans_back)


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
        # The first sentence that is no kicker, nor a line of a box of facts.
        self.opening = next((i for i, sentence in enumerate(self.sentences) if not is_caption(sentence)), 0)
        self.blocks = np.array([sentence.block for sentence in self.sentences])
        self.leans = np.array(_leaning(analysis.texts))
        # How late in a story each sentence usually comes; a sentence of no category is neutral.
        self.lateness = 0.5 + self.probabilities @ (self.means - 0.5) / np.maximum(self.probabilities.sum(1), 1)
        self.end = end = end_of_telling(document)
        self.is_body = np.array(
            [
                role == "body" and sentence.kind != "cell" and sentence.start < end
                for role, sentence in zip(analysis.roles, self.sentences, strict=True)
            ]
        )
        for category in analysis.profile.own:
            self.is_body &= analysis.column(category) < 0.5
        self.heading_promises = heading_promises(document, profile, end)
        self.promises = self.heading_promises[[-1 if s.heading is None else s.heading for s in self.sentences]]

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def heading_roles(self) -> list[Role]:
        return section_roles(self.analysis.document)


# Several rules ask for the same story's in turn.
storyline_of = once_an_analysis(Storyline)
