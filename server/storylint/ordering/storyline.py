"""A story as arrays, for the order rule's arithmetic."""

from functools import lru_cache

import numpy as np

from storylint.ordering.cohesion import leans_back
from storylint.story.analysis import Analysis
from storylint.story.sections import promised, title_of


class Storyline:
    def __init__(self, analysis: Analysis) -> None:
        profile, document = analysis.profile, analysis.document
        self.analysis = analysis
        self.sentences = document.sentences
        self.categories = profile.categories
        self.means = np.array([profile.positions[c].mean for c in self.categories])
        self.deviations = np.array([max(profile.positions[c].deviation, 0.05) for c in self.categories])
        self.probabilities = analysis.probabilities
        self.blocks = np.array([sentence.block for sentence in self.sentences])
        self.leans = np.array([leans_back(sentence.text) for sentence in self.sentences])
        # How late in a story each sentence usually comes; a sentence of no category is neutral.
        self.lateness = 0.5 + self.probabilities @ (self.means - 0.5) / np.maximum(self.probabilities.sum(1), 1)
        self.is_body = np.array(
            [role == "body" and s.kind != "cell" for role, s in zip(analysis.roles, self.sentences, strict=True)]
        )
        # For each sentence, the categories that its section's heading promises.
        title, promises, until = title_of(document), np.zeros((len(document.headings) + 1, len(self.categories))), 0
        for index, heading in enumerate(document.headings):
            if own := () if heading is title else promised(heading.text, profile):
                promises[index], until = [c in own for c in self.categories], heading.section_end
            elif heading.start < until:
                promises[index] = promises[index - 1]
        self.promises = promises[[-1 if s.heading is None else s.heading for s in self.sentences]]

    def __len__(self) -> int:
        return len(self.sentences)


# Several rules ask for the same story's in turn.
storyline_of = lru_cache(maxsize=1)(Storyline)
