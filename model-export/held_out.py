"""Judging a fit on sources that it never saw."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from corpus import digest
from logistic import choose_threshold

from storylint.story.ties import Signs, weigh

FOLDS = 5


def fold_of(source: str) -> int:
    return int(digest(source), 16) % FOLDS


class Suspected(Protocol):
    """A text, with the signs of each suspect in it."""

    @property
    def source(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def signs(self) -> Sequence[Signs]: ...


C = TypeVar("C", bound=Suspected)


def fit_with_threshold(cases: Sequence[C], fit: Callable[[Sequence[C]], Signs], findings: float) -> Signs:
    """The threshold, and the figures that are printed, come from sources that the weights never saw."""
    folds = [fit([case for case in cases if fold_of(case.source) != fold]) for fold in range(FOLDS)]
    odds: dict[str, list[float]] = {}
    for case in cases:
        weights = folds[fold_of(case.source)]
        odds.setdefault(case.kind, []).append(max((weigh(weights, signs) for signs in case.signs), default=-99))
    return fit(cases) | {"threshold": choose_threshold(odds, findings)}
