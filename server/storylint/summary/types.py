"""The key facts of a story, and whether its summary keeps them."""

from dataclasses import dataclass

from storylint.coverage.types import Status
from storylint.document.types import Span


@dataclass(frozen=True, slots=True)
class KeyFact:
    # Its name in the Elementary Scenario Component Metric, such as `Protagonist`.
    component: str
    # The same in a writer's words, such as "who".
    question: str
    value: str
    status: Status
    # Where the body states it.
    span: Span | None


@dataclass(frozen=True, slots=True)
class Checklist:
    # From 0 to 100; None when the body yields no key fact.
    score: float | None
    facts: tuple[KeyFact, ...]
