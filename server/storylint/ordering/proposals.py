"""A move that the order rule proposes: of sentences, or of whole chunks."""

from collections.abc import Sequence
from dataclasses import dataclass

from storylint.document import Chunk, Gap, Under


@dataclass(frozen=True)
class Move:
    first: int
    last: int
    category: str
    is_early: bool
    # None when there is no safe place; only the paper's rule reports such a sentence.
    gap: Gap | Under | None
    is_sure: bool = True
    # The words, if any, that point back at something not yet introduced.
    pointer: str = ""
    # Whether its only fault is that a section waits for it.
    is_awaited: bool = False
    # Why, where the category's advice does not say.
    reason: str = ""

    @property
    def sentences(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True)
class Whole:
    """Chunks that move together."""

    # Indices among the document's chunks: theirs, and that of the one that they go straight after, or before.
    members: range
    anchor: int
    chunks: Sequence[Chunk]
    category: str
    is_sure: bool
    # Why, where the category's advice does not say.
    reason: str = ""

    @property
    def is_early(self) -> bool:
        return self.anchor > self.members.start

    @property
    def sentences(self) -> range:
        return range(self.chunks[self.members.start].sentences.start, self.chunks[self.members[-1]].sentences.stop)

    @property
    def stirred(self) -> range:
        """Its sentences, and those that it would pass."""
        passed = self.chunks[self.anchor].sentences
        return range(min(self.sentences.start, passed.start), max(self.sentences.stop, passed.stop))
