"""The signs that a sentence is a story's main problem or cause, and that another answers it."""

import math
import re
from collections import Counter
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from storylint.facts.statement import Statement
from storylint.facts.units import CURRENCIES
from storylint.memory import remembered
from storylint.profile.genre import Pair
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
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
# How likely a sentence must be: to settle a thread by its measure alone; to be a trouble; to be weighed as an answer.
# The last is lowest, since an answer that is overlooked makes a false finding.
_SURE, _LIKELY, _POSSIBLE = 0.5, 0.3, 0.15
# In a very long draft, only so many of the likeliest of each are weighed.
_MOST_TROUBLES, _MOST_ANSWERS = 16, 32


class _Told(NamedTuple):
    label: Label
    statement: Statement
    # With their units; in a table, those of its whole row.
    values: frozenset[tuple[float, str]]


def _only_money_in_common(trouble: _Told, answer: _Told) -> bool:
    """What an outage costs sounds like any other saving, and is not answered by one."""
    told, answering = trouble.statement, answer.statement
    is_priced = all(any(a.figure.unit in CURRENCIES for a in own.amounts) for own in (told, answering))
    is_of_another = bool(measures(told)) and measures(told).isdisjoint(measures(answering))
    return is_priced and is_of_another and trouble.values.isdisjoint(answer.values)


@remembered
def _tie(troubles: tuple[_Told, ...], answer: _Told) -> tuple[Signs, list[str], list[str]]:
    """The signs that rest on these sentences alone; the words that it shares with the chief trouble, and with any."""
    meanings = np.array([own.label.meaning for own in troubles], np.float32)
    likeness = meanings @ np.asarray(answer.label.meaning, np.float32)
    likeness *= [0.5 if _only_money_in_common(trouble, answer) else 1 for trouble in troubles]
    shared = [roots(trouble.statement) & roots(answer.statement) for trouble in troubles]
    measured, points = measures(answer.statement), answer.label.points
    named = Counter(measure for trouble in troubles for measure in measures(trouble.statement))
    signs = {
        "meaning": float(likeness[0]),
        "nearest_meaning": float(likeness.max()),
        "usual_meaning": float(likeness.mean()),
        # A problem's own figure comes back as a result's "before".
        "figure_returns": float(any(answer.values & trouble.values for trouble in troubles)),
        "measure_returns": max((named[measure] for measure in measured), default=0),
        "measure_is_dropped": 0 if measured & set(named) else max(named.values(), default=0),
        "has_figure": float(bool(answer.values)),
        "prevents": points["prevention"],
        "is_done": points["done"],
        "only_readies": points["readiness"],
        "is_vague": points["vague_action"] + points["vague"],
    }
    return signs, sorted(shared[0]), sorted(frozenset().union(*shared))


@remembered
def _rarity(statements: tuple[Statement, ...]) -> dict[str, float]:
    """A word that the whole story uses ties nothing."""
    uses = Counter(chain.from_iterable(map(roots, statements)))
    return {root: 1 / math.sqrt(count - 1) for root, count in uses.items() if count > 1}


@remembered
def _is_called_chief(text: str) -> bool:
    return bool(_CHIEF.search(text))


class Strands:
    """The sentences that may tell of the trouble, and those that may answer it."""

    def __init__(self, analysis: Analysis, pair: Pair) -> None:
        self.analysis, self.pair = analysis, pair
        self.trouble, self.answering = analysis.column(pair.trouble), analysis.column(pair.answer)
        self.troubles = self._likeliest(self.trouble, _LIKELY, _MOST_TROUBLES)
        self.answers = self._likeliest(self.answering, _POSSIBLE, _MOST_ANSWERS)
        self._told = {index: self._telling(index) for index in (*self.troubles, *self.answers)}

    def _likeliest(self, odds: np.ndarray, least: float, most: int) -> list[int]:
        return sorted(index for index in np.argsort(-odds, kind="stable")[:most].tolist() if odds[index] >= least)

    def _row(self, index: int) -> list[int]:
        """The lines of its table row; or its own."""
        ledger, block = self.analysis.ledger, self.analysis.document.sentences[index].block
        row = ledger.cells[block][1].values() if block in ledger.cells else ()
        return [line.index for cell in row for line in ledger.by_block.get(cell, ())]

    def _telling(self, index: int) -> _Told:
        analysis = self.analysis
        statements = [analysis.ledger.lines[line].statement for line in self._row(index)]
        figures = (amount.figure for own in statements or [analysis.statements[index]] for amount in own.amounts)
        values = frozenset((figure.value, figure.unit) for figure in figures if figure.value > 2)
        return _Told(analysis.alone[index], analysis.statements[index], values)

    def told(self, index: int) -> _Told:
        return self._told.get(index) or self._telling(index)

    @cached_property
    def rarity(self) -> dict[str, float]:
        told = {*self.troubles, *self.answers, *range(min(len(self.analysis.labels), 60))}
        return _rarity(tuple([self.analysis.statements[index] for index in sorted(told)]))

    @cached_property
    def _trouble_meanings(self) -> np.ndarray:
        return self.analysis.meanings[self.troubles]

    def main_signs(self, index: int) -> Signs:
        analysis, sentence = self.analysis, self.analysis.document.sentences[index]
        heading = analysis.document.headings[sentence.heading].text if sentence.heading is not None else ""
        return {
            "category": float(self.trouble[index]),
            "is_called_chief": float(_is_called_chief(sentence.text)),
            "has_figure": float(bool(self.told(index).values)),
            "rank": math.log1p(self.troubles.index(index)),
            "place": index / len(analysis.labels),
            "is_under_heading": float(self.pair.trouble in promised(heading, analysis.profile)),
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
        return next((index for index in sure if named & measures(statements[index]) and self.told(index).values), None)

    def answer_signs(self, troubles: list[int], answer: int) -> Signs:
        """`troubles` tell of one trouble, the chief of them first."""
        signs, with_chief, with_any = _tie(tuple(map(self.told, troubles)), self.told(answer))
        return {
            "category": float(self.answering[answer]),
            "words": math.sqrt(sum(self.rarity.get(root, 0) for root in with_chief)),
            "any_words": math.sqrt(sum(self.rarity.get(root, 0) for root in with_any)),
            **signs,
        }
