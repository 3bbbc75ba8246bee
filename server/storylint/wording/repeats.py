"""A sentence that says again what was just said."""

import math
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from storylint.facts.statement import Statement, once_a_statement
from storylint.memory import remembered
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
from storylint.story.ties import Signs, roots, weigh

# How many sentences back it looks, and how alike in meaning two must be to be weighed at all.
REACH, _ALIKE = 6, 0.35
_FEWEST_ROOTS, _MOST_WEIGHED = 3, 120
# How many sentences on either side give the topic.
_AROUND = 3
_RESTATES = re.compile(
    r"(?:in other words|that is|put (?:simply|another way)|to put it|this means|in short|simply put)\b", re.IGNORECASE
)
_GOES_ON = re.compile(
    r"\b(?:also|then|next|after(?:wards)?|later|now|but|however|instead|second|another|other|too|again|until|before"
    r"|still|first|will|would|should)\b",
    re.IGNORECASE,
)


@once_a_statement
def _particulars(statement: Statement) -> frozenset[object]:
    """Its figures, times and names."""
    values = (amount.figure.value for amount in statement.amounts if amount.figure.value != 1)
    times = (statement.terms.text[stamp.start : stamp.end] for stamp in statement.stamps)
    names = (word.key for word in statement.words[1:] if word.is_name_like)
    return frozenset((*values, *times, *names))


class _Told(NamedTuple):
    text: str
    statement: Statement
    label: Label


@remembered
def _signs(first: _Told, second: _Told, around: tuple[Statement, ...], distance: int, is_parted: bool) -> Signs:
    one, other = first.statement, second.statement
    a, b, keys = roots(one), roots(other), {word.key for word in one.words}
    new = _particulars(other) - _particulars(one) - keys
    onward = {word.lower() for word in _GOES_ON.findall(second.text)}
    # Two that share only the words of the sentences around them are merely on one subject.
    topic = frozenset().union(*map(roots, around))
    odds, other_odds = (np.array([*own.label.probabilities.values()]) for own in (first, second))
    return {
        "meaning": float(np.asarray(first.label.meaning, np.float32) @ np.asarray(second.label.meaning, np.float32)),
        "covered": len(a & b) / max(len(b), 1),
        "covers": len(a & b) / max(len(a), 1),
        "new_words": math.log1p(len(b - a)),
        "new_particulars": min(len(new), 2),
        "same_particulars": min(len(_particulars(other) & _particulars(one)), 1),
        "goes_on": float(bool(onward - keys)),
        "restates": float(bool(_RESTATES.match(second.text))),
        "other_category": float(np.abs(odds - other_odds).sum()),
        "length": math.log(len(second.text) / len(first.text)),
        "is_topic": len(a & b & topic) / max(len(b), 1),
        "distance": math.log(distance),
        "other_paragraph": float(is_parted),
    }


def repeat_signs(analysis: Analysis, first: int, second: int) -> Signs:
    """They rest on the two sentences and their neighbours, so an edit elsewhere costs nothing."""
    sentences, statements = analysis.document.sentences, analysis.statements
    one, other = (_Told(sentences[i].text, statements[i], analysis.labels[i]) for i in (first, second))
    before, after = statements[max(first - _AROUND, 0) : first], statements[second + 1 : second + 1 + _AROUND]
    around = (*before, *statements[first + 1 : second], *after)
    return dict(_signs(one, other, around, second - first, sentences[first].block != sentences[second].block))


def _is_prose(analysis: Analysis, index: int) -> bool:
    """Lists and tables are parallel on purpose, and a summary repeats on purpose."""
    sentence = analysis.document.sentences[index]
    is_told = sentence.kind == "paragraph" and analysis.roles[index] == "body" and sentence.text.endswith((".", "!"))
    return is_told and index not in analysis.quoted and len(roots(analysis.statements[index])) >= _FEWEST_ROOTS


def candidates(analysis: Analysis) -> Iterator[tuple[int, int]]:
    """Pairs of one section that are alike in meaning, the likest first."""
    meanings, sentences = analysis.meanings, analysis.document.sentences
    likeness = np.zeros((REACH, len(meanings)), np.float32)
    for gap in range(1, min(REACH + 1, len(meanings))):
        likeness[gap - 1, gap:] = np.einsum("ij,ij->i", meanings[gap:], meanings[:-gap])
    places = np.flatnonzero(likeness >= _ALIKE)
    is_prose = cache(partial(_is_prose, analysis))
    for place in places[np.argsort(-likeness.flat[places], kind="stable")[:_MOST_WEIGHED]].tolist():
        gap, second = divmod(place, len(meanings))
        first = second - gap - 1
        if sentences[first].heading == sentences[second].heading and is_prose(first) and is_prose(second):
            yield first, second


def repeats(analysis: Analysis) -> Iterator[tuple[int, int]]:
    """Each as the earlier sentence and the later."""
    found = set()
    for first, second in candidates(analysis):
        if second not in found and weigh(analysis.ties["repeats"], repeat_signs(analysis, first, second)) > 0:
            found.add(second)
            yield first, second
