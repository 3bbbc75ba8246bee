"""What a story's body states, arranged for setting a summary against it. Each part is built when first asked for."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import compress
from operator import itemgetter

from storylint.batches import by_batch, for_each
from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import Word
from storylint.memory import remembered
from storylint.model.fitted import Fitted
from storylint.summary.cast import Cast
from storylint.summary.halves import Halves
from storylint.summary.mentions import Mention, entries_by_kind, mentions_in

# Of a very long body's figures of one kind, a summary's figure is weighed against this many.
_SHORTLIST = 40
_NAME_START = re.compile(r"[A-Z][a-z]+(?=[A-Z])")


@once_a_statement
def _vocabulary(statement: Statement) -> frozenset[str]:
    """With the start of each longer name: Binder in BinderHub."""
    starts = [found[0].lower() for word in statement.words if (found := _NAME_START.match(word.text))]
    return statement.vocabulary.union(starts) if starts else statement.vocabulary


@by_batch
def _vocabularies(statements: tuple[Statement, ...]) -> frozenset[str]:
    return frozenset().union(*map(_vocabulary, statements))


@remembered
def _merit_beside(words: frozenset[str], value: object) -> Callable[[Entry], int]:
    """One function for each of a summary's figures, so that what it gives can be remembered."""
    return lambda told: len(words.intersection(told.around)) + len(words) * (getattr(told.what, "value", None) == value)


_kinds = for_each(entries_by_kind)


class Body:
    def __init__(self, halves: Halves, fitted: Fitted) -> None:
        self.halves, self.ledger, self.fitted = halves, halves.ledger, fitted
        self._statements = [line.statement for line in halves.body]
        self._kinds = _kinds(self._statements)
        self._by_kind: dict[str, list[tuple[Line, Entry]]] = {}
        self._mentions: dict[str, list[Mention]] = {}

    def _placed(self, kind: str) -> list[tuple[Line, Entry]]:
        if kind not in self._by_kind:
            lines = zip(self.halves.body, self._kinds, strict=True)
            self._by_kind[kind] = [(line, entry) for line, found in lines if kind in found for entry in found[kind]]
        return self._by_kind[kind]

    def of_kind(self, kind: str) -> list[Mention]:
        if kind not in self._mentions:
            self._mentions[kind] = list(map(Mention._make, self._placed(kind)))
        return self._mentions[kind]

    def nearest(self, entry: Entry) -> list[Mention]:
        """The figures of its kind, or of very many those that share its value or the most words with it."""
        if len(alike := self._placed(entry.kind)) <= _SHORTLIST:
            return self.of_kind(entry.kind)
        merit = _merit_beside(frozenset(entry.around), getattr(entry.what, "value", None))
        merits = for_each(merit)(map(itemgetter(1), alike))
        best = sorted(range(len(alike)), key=merits.__getitem__, reverse=True)[:_SHORTLIST]
        return [Mention(*alike[index]) for index in best]

    def measuring(self, stems: frozenset[str]) -> Iterator[Line]:
        """The lines that have an amount and one of these words."""
        stating = compress(self.halves.body, self._kinds)
        return (line for line in stating if line.statement.amounts and stems & line.statement.stems)

    @cached_property
    def _vocabularies(self) -> list[frozenset[str]]:
        return _vocabularies(self._statements)

    def has(self, *forms: str) -> bool:
        return not all(map(frozenset(forms).isdisjoint, self._vocabularies))

    def uses(self, word: Word) -> bool:
        """In any form."""
        return self.has(word.key, word.stem, word.key.removesuffix("s"))

    @cached_property
    def cast(self) -> Cast:
        titled = (name for name in mentions_in(filter(None, [self.halves.title])) if name.entry.kind == "name")
        return Cast((*self.of_kind("name"), *titled), self.halves.body)

    @cached_property
    def opening(self) -> frozenset[str]:
        """The words that the story opens with. The title tells who it is about, though it proves no fact."""
        lines = [self.halves.title] if self.halves.title else self.halves.body[:2]
        return frozenset().union(*(line.statement.vocabulary for line in lines))

    @cached_property
    def subject(self) -> set[str]:
        """The first words of the names that the body keeps using, out of those that it opens with."""
        cast = self.cast
        opened = (cast.character(identity) for identity, words in cast.words.items() if words[0].key in self.opening)
        return {found.words[0].key for found in opened if found and found.prominence > 1 and not found.sort}
