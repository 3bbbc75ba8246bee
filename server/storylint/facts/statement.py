"""All that one sentence states, read once."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, wraps
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from storylint.document import Prose, Span, overlaps
from storylint.facts.amounts import find_amounts
from storylint.facts.entries import Entry, entries_of
from storylint.facts.names import acronyms
from storylint.facts.roles import cast
from storylint.facts.stamps import find_stamps
from storylint.facts.terms import read
from storylint.facts.words import Word
from storylint.memory import recall

T = TypeVar("T")
# A "sentence" with more figures than this is a dump of data, and nothing is reckoned from it.
MOST_FIGURES = 40


class Statement:
    """Offsets are into the sentence's own text."""

    def __init__(self, text: str, verbatim: Sequence[Span] = (), points_group: bool = False) -> None:
        self.terms = read(text, points_group=points_group)
        amounts, stamps = list(find_amounts(self.terms)), find_stamps(self.terms)
        is_data = len(amounts) + len(stamps) > MOST_FIGURES
        # Code is quoted and not claimed, unless it is only a time set in code type.
        self.amounts = tuple(a for a in amounts if not (is_data or any(overlaps(a.figure, code) for code in verbatim)))
        self.stamps = tuple(
            stamp
            for stamp in stamps
            if not (is_data or any(overlaps(stamp, c) and c.end - c.start > stamp.end - stamp.start for c in verbatim))
        )
        self.changes = cast(self.amounts, self.terms.text)
        self.notes: dict[object, Any] = {}

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Every figure, date and name. An amount's figure has the unit and the period that its sentence implies."""
        figures = {amount.figure.start: amount.figure for amount in self.amounts}
        return tuple(entries_of(self.terms.with_figures(figures)))

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(term for term in self.terms.terms if isinstance(term, Word))

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of its content words."""
        return frozenset(word.stem for word in self.words if not word.is_stop)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word's key and stem, and every name's acronym."""
        names = [entry for entry in self.entries if isinstance(entry.what, tuple)]
        short = (acronyms(entry.what) | {entry.identity} for entry in names if isinstance(entry.what, tuple))
        return frozenset().union((word.key for word in self.words), (word.stem for word in self.words), *short)


# While a report holds a statement, whatever works on that report gets the same one.
_held: WeakValueDictionary[object, Statement] = WeakValueDictionary()
_lock = threading.Lock()


def _statement(key: tuple[str, tuple[Span, ...]] | tuple[str, tuple[Span, ...], bool]) -> Statement:
    if (statement := _held.get(key)) is None:
        statement = Statement(*key)
        with _lock:
            _held[key] = statement
    return statement


def statement_of(text: str, verbatim: tuple[Span, ...] = (), points_group: bool = False) -> Statement:
    return recall(_statement)((text, verbatim, True) if points_group else (text, verbatim))


def statements_of(passages: Iterable[Prose]) -> list[Statement]:
    return list(map(recall(_statement), map(attrgetter("text", "verbatim"), passages)))


def once_a_statement(work: Callable[[Statement], T]) -> Callable[[Statement], T]:
    """Keeps the result with the statement, so that a keystroke works only on the sentence that changed."""

    @wraps(work)
    def remembered(statement: Statement) -> T:
        try:
            result: T = statement.notes[work]
        except KeyError:
            result = statement.notes[work] = work(statement)
        return result

    return remembered
