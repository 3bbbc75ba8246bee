"""A figure that its own terms do not give."""

from typing import NamedTuple

from storylint.document import Span
from storylint.facts.lines import Cited


class Source(NamedTuple):
    span: Span
    text: str


class WrongFigure(NamedTuple):
    stated: Cited
    # In the base of the stated figure's unit, and for its period.
    right: float
    # Such as "120 to 90 is a fall of", which the right figure completes.
    working: str
    sources: tuple[Source, ...]
    to_correct: str = "this figure, or those that give it"


def sources(*terms: Cited) -> tuple[Source, ...]:
    return tuple(Source(term.span, term.text) for term in terms)
