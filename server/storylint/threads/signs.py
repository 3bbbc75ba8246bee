"""The signs that a sentence is a story's main problem or cause, and that another answers it."""

import math
import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import CURRENCIES
from storylint.story.analysis import Analysis
from storylint.story.sections import promised
from storylint.story.ties import Signs, roots
from storylint.threads.measures import measures

_CHIEF = re.compile(
    r"\b(?:main|biggest|chief|central|principal|overriding|greatest|worst|real|core|key|number one|most \w+|great"
    r"|primary"
    r"|root|underlying)(?: \w+){0,2}? (?:problem|issue|concern|worry|headache|challenge|difficulty|complaint|cause"
    r"|trouble)"
    r"|\bthe (?:problem|trouble|cause) (?:was|is)\b",
    re.IGNORECASE,
)
_SURE, _LIKELY, _POSSIBLE = 0.5, 0.3, 0.15
# In a very long draft, only so many of the likeliest of each are weighed.
_MOST_TROUBLES, _MOST_ANSWERS = 16, 32


@once_a_statement
def _is_priced(statement: Statement) -> bool:
    return any(amount.figure.unit in CURRENCIES for amount in statement.amounts)


@lru_cache(maxsize=16 * _MOST_TROUBLES)
def _is_called_chief(text: str) -> bool:
    return bool(_CHIEF.search(text))


class Strands:
    """The sentences that may tell of the trouble, and those that may answer it."""

    def __init__(self, analysis: Analysis, answering: str) -> None:
        self.analysis = analysis
        self.trouble, self.answering = (analysis.column(c) for c in (analysis.plot.trouble, answering))
        self.troubles = self._likeliest(self.trouble, _LIKELY, _MOST_TROUBLES)
        self.answers = self._likeliest(self.answering, _POSSIBLE, _MOST_ANSWERS)
        self._values: dict[int, set[tuple[float, str]]] = {}

    def _likeliest(self, odds: np.ndarray, least: float, most: int) -> list[int]:
        return sorted(index for index in np.argsort(-odds, kind="stable")[:most].tolist() if odds[index] >= least)

    def _row(self, index: int) -> list[int]:
        """The lines of its table row; or its own."""
        ledger, block = self.analysis.ledger, self.analysis.document.sentences[index].block
        row = ledger.cells[block][1].values() if block in ledger.cells else ()
        return [line.index for cell in row for line in ledger.by_block.get(cell, ())]

    def values(self, index: int) -> set[tuple[float, str]]:
        if index not in self._values:
            statements = [self.analysis.ledger.lines[line].statement for line in self._row(index)]
            figures = (a.figure for own in statements or [self.analysis.statements[index]] for a in own.amounts)
            self._values[index] = {(figure.value, figure.unit) for figure in figures if figure.value > 2}
        return self._values[index]

    @cached_property
    def _uses(self) -> Counter[str]:
        told = {*self.troubles, *self.answers, *range(min(len(self.analysis.labels), 60))}
        return Counter(chain.from_iterable(roots(self.analysis.statements[index]) for index in told))

    @cached_property
    def _trouble_meanings(self) -> np.ndarray:
        return self.analysis.meanings[self.troubles]

    def _rarity(self, shared: frozenset[str]) -> float:
        """A word that the whole story uses ties nothing."""
        return math.sqrt(sum(1 / math.sqrt(self._uses[root] - 1) for root in sorted(shared) if self._uses[root] > 1))

    def main_signs(self, index: int) -> Signs:
        analysis, sentence = self.analysis, self.analysis.document.sentences[index]
        heading = analysis.document.headings[sentence.heading].text if sentence.heading is not None else ""
        return {
            "category": float(self.trouble[index]),
            "is_called_chief": float(_is_called_chief(sentence.text)),
            "has_figure": float(bool(self.values(index))),
            "rank": math.log1p(self.troubles.index(index)),
            "place": index / len(analysis.labels),
            "is_under_heading": float(analysis.plot.trouble in promised(heading, analysis.profile)),
            "names_gap": analysis.labels[index].points["gap"],
            "is_central": float((self._trouble_meanings @ analysis.meanings[index]).sum() / len(self.troubles)),
            "is_prose": float(
                sentence.kind == "paragraph" and analysis.roles[index] == "body" and index not in analysis.quoted
            ),
            "length": math.log(len(sentence.text) / 100),
        }

    def same_measure(self, troubles: list[int]) -> int | None:
        """The first sure result that puts a figure on what the trouble is measured by, in whichever words."""
        statements = self.analysis.statements
        named = measures(statements[troubles[0]]) or frozenset().union(*(measures(statements[i]) for i in troubles))
        sure = (index for index in self.answers if index not in troubles and self.answering[index] >= _SURE)
        return next((index for index in sure if named & measures(statements[index]) and self.values(index)), None)

    def _only_money_in_common(self, trouble: int, answer: int) -> bool:
        """What an outage costs sounds like any other saving, and is not answered by one."""
        told, answering = self.analysis.statements[trouble], self.analysis.statements[answer]
        if not (_is_priced(told) and _is_priced(answering)):
            return False
        is_of_another = bool(measures(told)) and measures(told).isdisjoint(measures(answering))
        return is_of_another and self.values(trouble).isdisjoint(self.values(answer))

    def answer_signs(self, troubles: list[int], answer: int) -> Signs:
        """`troubles` tell of one trouble, the chief of them first."""
        analysis, label = self.analysis, self.analysis.labels[answer]
        likeness = analysis.meanings.take(troubles, 0) @ analysis.meanings[answer]
        for place, index in enumerate(troubles):
            if self._only_money_in_common(index, answer):
                likeness[place] /= 2
        shared = [roots(analysis.statements[index]) & roots(analysis.statements[answer]) for index in troubles]
        values, measured = self.values(answer), measures(analysis.statements[answer])
        named = Counter(measure for index in troubles for measure in measures(analysis.statements[index]))
        return {
            "category": float(self.answering[answer]),
            "meaning": float(likeness[0]),
            "nearest_meaning": max(likeness.tolist()),
            "usual_meaning": float(likeness.sum() / len(troubles)),
            "words": self._rarity(shared[0]),
            "any_words": self._rarity(frozenset().union(*shared)),
            # A problem's own figure comes back as a result's "before".
            "figure_returns": float(any(values & self.values(index) for index in troubles)),
            "measure_returns": max((named[measure] for measure in measured), default=0),
            "measure_is_dropped": 0 if measured & set(named) else max(named.values(), default=0),
            "has_figure": float(bool(values)),
            "prevents": label.points["prevention"],
            "is_done": label.points["done"],
            "only_readies": label.points["readiness"],
            "is_vague": label.points["vague_action"] + label.points["vague"],
        }
