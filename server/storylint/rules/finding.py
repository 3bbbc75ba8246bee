"""What a rule reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from storylint.document import Edit, Fix
from storylint.story.settings import Severity

__all__ = ["Edit", "Finding", "Fix", "Related"]


@dataclass(frozen=True, slots=True)
class Related:
    start: int
    end: int
    message: str


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    start: int
    end: int
    message: str
    # What "Ignore this" remembers it by: a sentence or a word, or nothing when it is about the whole story.
    subject: str = ""
    # The figure behind it, for the hover.
    detail: str = ""
    related: tuple[Related, ...] = ()
    # Built on request, since most findings are never acted on.
    fixes: Callable[[], Sequence[Fix]] = field(default=tuple, repr=False)

    @property
    def family(self) -> str:
        return self.rule.partition("/")[0]
