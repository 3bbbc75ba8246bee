"""The signs that a sentence is a story's main problem or cause, and that another answers it."""

import math
import re
from collections import Counter
from functools import cached_property

import numpy as np

from storylint.story.analysis import Analysis
from storylint.story.sections import promised
from storylint.story.ties import Signs, roots

_CHIEF = re.compile(
    r"\b(?:main|biggest|chief|central|principal|overriding|greatest|worst|real|core|key|number one|most \w+|great"
    r"|primary"
    r"|root|underlying)(?: \w+){0,2}? (?:problem|issue|concern|worry|headache|challenge|difficulty|complaint|cause"
    r"|trouble)"
    r"|\bthe (?:problem|trouble|cause) (?:was|is)\b",
    re.IGNORECASE,
)
_LIKELY, _POSSIBLE = 0.3, 0.15
# In a very long draft, only so many of the likeliest of each are weighed.
_MOST_TROUBLES, _MOST_ANSWERS = 16, 32


class Strands:
    """The sentences that may tell of the trouble, and those that may answer it."""

    def __init__(self, analysis: Analysis, answering: str) -> None:
        self.analysis = analysis
        self.trouble, self.answering = (analysis.column(c) for c in (analysis.plot.trouble, answering))
        self.troubles = self._likeliest(self.trouble, _LIKELY, _MOST_TROUBLES)
        self.answers = self._likeliest(self.answering, _POSSIBLE, _MOST_ANSWERS)

    def _likeliest(self, odds: np.ndarray, least: float, most: int) -> list[int]:
        return sorted(index for index in np.argsort(-odds, kind="stable")[:most].tolist() if odds[index] >= least)

    def _row(self, index: int) -> list[int]:
        """The lines of its table row; or its own."""
        ledger, block = self.analysis.ledger, self.analysis.document.sentences[index].block
        row = ledger.cells[block][1].values() if block in ledger.cells else ()
        return [line.index for cell in row for line in ledger.by_block.get(cell, ())]

    def values(self, index: int) -> set[tuple[float, str]]:
        statements = [self.analysis.ledger.lines[line].statement for line in self._row(index)]
        amounts = (amount for own in statements or [self.analysis.statements[index]] for amount in own.amounts)
        return {(amount.figure.value, amount.figure.unit) for amount in amounts if amount.figure.value > 2}

    @cached_property
    def rarity(self) -> dict[str, float]:
        """A word that the whole story uses ties nothing."""
        told = {*self.troubles, *self.answers, *range(min(len(self.analysis.labels), 60))}
        uses = Counter(root for index in told for root in roots(self.analysis.statements[index]))
        return {root: 1 / math.sqrt(count - 1) for root, count in uses.items() if count > 1}

    def main_signs(self, index: int) -> Signs:
        analysis, sentence = self.analysis, self.analysis.document.sentences[index]
        heading = analysis.document.headings[sentence.heading].text if sentence.heading is not None else ""
        return {
            "category": float(self.trouble[index]),
            "is_called_chief": float(bool(_CHIEF.search(sentence.text))),
            "has_figure": float(bool(self.values(index))),
            "rank": math.log1p(self.troubles.index(index)),
            "place": index / len(analysis.labels),
            "is_under_heading": float(analysis.plot.trouble in promised(heading, analysis.profile)),
            "names_gap": analysis.labels[index].points["gap"],
            "is_central": float((analysis.meanings[self.troubles] @ analysis.meanings[index]).mean()),
            "is_prose": float(
                sentence.kind == "paragraph" and analysis.roles[index] == "body" and index not in analysis.quoted
            ),
            "length": math.log(len(sentence.text) / 100),
        }

    def answer_signs(self, troubles: list[int], answer: int) -> Signs:
        """`troubles` tell of one trouble, the chief of them first."""
        analysis, label = self.analysis, self.analysis.labels[answer]
        likeness = analysis.meanings[troubles] @ analysis.meanings[answer]
        shared = [roots(analysis.statements[index]) & roots(analysis.statements[answer]) for index in troubles]
        values = self.values(answer)
        return {
            "category": float(self.answering[answer]),
            "meaning": float(likeness[0]),
            "nearest_meaning": float(likeness.max()),
            "usual_meaning": float(likeness.mean()),
            "words": math.sqrt(sum(self.rarity.get(root, 0) for root in sorted(shared[0]))),
            "any_words": math.sqrt(sum(self.rarity.get(root, 0) for root in sorted(frozenset().union(*shared)))),
            # A problem's own figure comes back as a result's "before".
            "figure_returns": float(any(values & self.values(index) for index in troubles)),
            "has_figure": float(bool(values)),
            "prevents": label.points["prevention"],
            "is_done": label.points["done"],
            "only_readies": label.points["readiness"],
            "is_vague": label.points["vague_action"] + label.points["vague"],
        }
