"""A sentence that says again what was just said."""

import math
import re
from collections.abc import Iterator

import numpy as np

from storylint.facts.statement import Statement, once_a_statement
from storylint.story.analysis import Analysis
from storylint.story.ties import Signs, roots, weigh

# How many sentences back it looks, and how alike in meaning two must be to be weighed at all.
REACH, _ALIKE = 6, 0.35
_FEWEST_ROOTS, _MOST_WEIGHED = 3, 120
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


def _topic(analysis: Analysis, first: int, second: int) -> frozenset[str]:
    """The words of the sentences around them. Two that share only those are merely on one subject."""
    around = (
        index
        for index in range(max(first - 3, 0), min(second + 4, len(analysis.labels)))
        if index not in (first, second)
    )
    return frozenset().union(*(roots(analysis.statements[index]) for index in around))


def repeat_signs(analysis: Analysis, first: int, second: int) -> Signs:
    sentences, (one, other) = analysis.document.sentences, (analysis.statements[first], analysis.statements[second])
    a, b = roots(one), roots(other)
    new = _particulars(other) - _particulars(one) - {word.key for word in one.words}
    onward = {word.lower() for word in _GOES_ON.findall(sentences[second].text)}
    return {
        "meaning": float(analysis.meanings[first] @ analysis.meanings[second]),
        "covered": len(a & b) / max(len(b), 1),
        "covers": len(a & b) / max(len(a), 1),
        "new_words": math.log1p(len(b - a)),
        "new_particulars": min(len(new), 2),
        "same_particulars": min(len(_particulars(other) & _particulars(one)), 1),
        "goes_on": float(bool(onward - {word.key for word in one.words})),
        "restates": float(bool(_RESTATES.match(sentences[second].text))),
        "other_category": float(np.abs(analysis.probabilities[first] - analysis.probabilities[second]).sum()),
        "length": math.log(len(sentences[second].text) / len(sentences[first].text)),
        "is_topic": len(a & b & _topic(analysis, first, second)) / max(len(b), 1),
        "distance": math.log(second - first),
        "other_paragraph": float(sentences[first].block != sentences[second].block),
    }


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
    for place in places[np.argsort(-likeness.flat[places], kind="stable")[:_MOST_WEIGHED]].tolist():
        gap, second = divmod(place, len(meanings))
        first = second - gap - 1
        if (
            sentences[first].heading == sentences[second].heading
            and _is_prose(analysis, first)
            and _is_prose(analysis, second)
        ):
            yield first, second


def repeats(analysis: Analysis) -> list[tuple[int, int]]:
    """Each as the earlier sentence and the later."""
    found: dict[int, int] = {}
    for first, second in candidates(analysis):
        if second not in found and weigh(analysis.ties["repeats"], repeat_signs(analysis, first, second)) > 0:
            found[second] = first
    return [(first, second) for second, first in found.items()]
