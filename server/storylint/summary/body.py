"""What a story's body states, arranged for setting a summary against it."""

import re
from collections import defaultdict
from functools import cached_property

from storylint.coverage.words import Word
from storylint.summary.cast import Character, cast_of
from storylint.summary.claims import Placed, statement_of
from storylint.summary.halves import Halves

# How surely a claim in the body is about the same thing as one in the summary, from 0 if it is; and that claim.
Rival = tuple[float, Placed]


class Body:
    def __init__(self, halves: Halves) -> None:
        self.by_kind: dict[str, list[Placed]] = defaultdict(list)
        self.vocabulary: set[str] = set()
        for prose in halves.body:
            statement = statement_of(prose.text)
            self.vocabulary |= statement.vocabulary
            for claim in statement.claims:
                self.by_kind[claim.kind].append(Placed(prose, claim))
        self._proses = halves.body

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
