"""What a story's body states, arranged for setting a summary against it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from storylint.facts.entries import HEADLINE_KINDS, Entry, Placed
from storylint.facts.figures import Figure
from storylint.facts.statement import statement_of
from storylint.facts.words import Word
from storylint.summary.cast import Character, cast_of
from storylint.summary.halves import Halves

# How surely a claim in the body is about the same thing as one in the summary, from 0 if it is; and that claim.
Rival = tuple[float, Placed]
# Of a very long body's figures of one kind, a summary's figure is weighed against this many.
_SHORTLIST = 40
# And only this many of each kind are reckoned with.
_MOST_PAIRS = 300


def _worked_out(by_kind: Mapping[str, list[Placed]]) -> Iterator[Figure]:
    """What a writer may reckon from the body: "from 40 to 10" is 30 fewer, a fall of 75%, and four times less."""
    for kind in HEADLINE_KINDS | {""}:
        for first, second in pairwise(by_kind[kind][:_MOST_PAIRS]):
            a, b = first.entry.what, second.entry.what
            if first.prose is second.prose and isinstance(a, Figure) and isinstance(b, Figure) and a.value and b.value:
                gap = abs(a.value - b.value)
                yield Figure(0, 0, "", gap, a.unit)
                yield Figure(0, 0, "", max(a.value / b.value, b.value / a.value), "times")
                start = b.value if {"from", "of"} & set(second.entry.before[:2]) else a.value
                yield Figure(0, 0, "", 100 * gap / start, "%")
    for _, entry in by_kind["times"]:
        if isinstance(entry.what, Figure):
            yield Figure(0, 0, "", 100 * (entry.what.value - 1), "%")


class Body:
    def __init__(self, halves: Halves) -> None:
        self.by_kind: dict[str, list[Placed]] = defaultdict(list)
        for prose in halves.body:
            for entry in statement_of(prose.text).entries:
                self.by_kind[entry.kind].append(Placed(prose, entry))
        self._proses = halves.body

    @cached_property
    def vocabulary(self) -> set[str]:
        return set().union(*(statement_of(prose.text).vocabulary for prose in self._proses))

    @cached_property
    def worked_out(self) -> list[Figure]:
        return list(_worked_out(self.by_kind))

    def nearest(self, entry: Entry) -> list[Placed]:
        """The figures of its kind, or of very many those that share its value or the most words with it."""
        alike, words, value = self.by_kind[entry.kind], frozenset(entry.around), getattr(entry.what, "value", None)
        if len(alike) <= _SHORTLIST:
            return alike
        merits = [
            len(words.intersection(told.around)) + len(words) * (getattr(told.what, "value", None) == value)
            for _, told in alike
        ]
        return [alike[index] for index in sorted(range(len(alike)), key=merits.__getitem__, reverse=True)[:_SHORTLIST]]

    @cached_property
    def _name_starts(self) -> set[str]:
        return {found[0] for name in self.by_kind["name"] if (found := re.match(r"[A-Z][a-z]+(?=[A-Z])", name.text))}

    def uses(self, word: Word) -> bool:
        """In any form, or as the start of a longer name: Binder in BinderHub."""
        forms = word.key, word.stem, word.key.removesuffix("s")
        return not self.vocabulary.isdisjoint(forms) or word.text in self._name_starts

    @cached_property
    def cast(self) -> dict[str, Character]:
        return cast_of(self.by_kind["name"], {word for prose in self._proses for word in prose.text.split()})

    @cached_property
    def subject(self) -> set[str]:
        """The first words of the names that the body keeps using, out of those that it opens with."""
        opening = {key for prose in self._proses[:2] for key in statement_of(prose.text).vocabulary}
        return {c.words[0].key for c in self.cast.values() if c.prominence > 1 and not c.sort} & opening
