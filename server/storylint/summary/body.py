"""What a story's body states, arranged for setting a summary against it. Each part is built when first asked for."""

import re
from collections.abc import Iterator
from functools import cached_property

from storylint.facts.entries import Entry
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import Word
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


class Body:
    def __init__(self, halves: Halves, fitted: Fitted) -> None:
        self.halves, self.ledger, self.fitted = halves, halves.ledger, fitted
        self._stating = [(line, found) for line in halves.body if (found := entries_by_kind(line.statement))]
        self._by_kind: dict[str, list[Mention]] = {}

    def of_kind(self, kind: str) -> list[Mention]:
        if kind not in self._by_kind:
            stating = ((line, found[kind]) for line, found in self._stating if kind in found)
            self._by_kind[kind] = [Mention(line, entry) for line, entries in stating for entry in entries]
        return self._by_kind[kind]

    def nearest(self, entry: Entry) -> list[Mention]:
        """The figures of its kind, or of very many those that share its value or the most words with it."""
        alike, words, value = self.of_kind(entry.kind), frozenset(entry.around), getattr(entry.what, "value", None)
        if len(alike) <= _SHORTLIST:
            return alike
        merits = [
            len(words.intersection(told.around)) + len(words) * (getattr(told.what, "value", None) == value)
            for _, told in alike
        ]
        return [alike[index] for index in sorted(range(len(alike)), key=merits.__getitem__, reverse=True)[:_SHORTLIST]]

    def measuring(self, stems: frozenset[str]) -> Iterator[Line]:
        """The lines that have an amount and one of these words."""
        return (line for line, _ in self._stating if line.statement.amounts and stems & line.statement.stems)

    @cached_property
    def _vocabularies(self) -> list[frozenset[str]]:
        return [_vocabulary(line.statement) for line in self.halves.body]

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
