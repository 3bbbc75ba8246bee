"""The weights with which a profile labels sentences in categories that the encoder was never taught."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

MAX_WEIGHT = 1e4
# Odds beyond this between neighbours could leave a document with no possible labelling.
MAX_TRANSITION = 20.0
# A position is a blend of this many evenly spaced points, and whether it is one of these sentences.
POINTS = 5
EDGES = (0, 1, -2, -1)
POSITIONS = POINTS + len(EDGES)

Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
Transition = Annotated[float, Meta(ge=-MAX_TRANSITION, le=MAX_TRANSITION)]
Row = tuple[Weight, ...]


@dataclass(frozen=True)
class Blend:
    """How a head's two opinions of a sentence, the encoder's and that of its words, become probabilities."""

    # For a sentence by itself: the trust in each opinion, and a bias for each class.
    alone: tuple[Weight, Weight]
    bias: Row
    # For a sentence in a document: the trust in each opinion. Then what speaks for each class: a row for each
    # position, one for each class that the opinions lean to, and one for each class of the sentence before.
    in_context: tuple[Weight, Weight]
    positions: tuple[Row, ...]
    leanings: tuple[Row, ...]
    transitions: tuple[tuple[Transition, ...], ...]


@dataclass(frozen=True, eq=False)
class Head:
    # A name stands twice after a merge, and is empty after a drop.
    classes: Annotated[tuple[str, ...], Meta(min_length=1)]
    # The id of the model that it was fitted under.
    model: str
    # The share of sentences that it labels rightly in documents that it has not seen, with their headings withheld.
    accuracy: Share
    # The same, for always naming the commonest class.
    baseline: Share
    # For each class, a weight for each of the encoder's signals, and then a bias.
    signals: tuple[Row, ...]
    # Word, pair of words or opening -> a weight for each class. Three documents or more use each.
    words: dict[str, Row]
    word_bias: Row
    blend: Blend
    # Under another model, whose signals mean something else.
    words_only: Blend

    def fault(self) -> str | None:
        size = len(self.classes)
        if len(self.signals) != size or len(set(map(len, self.signals))) != 1 or not self.signals[0]:
            return f"the head's `signals` are not {size} rows of one length, one for each of its `classes`"
        if any(len(row) != size for row in (self.word_bias, *self.words.values())):
            return f"the head's `words` and `word_bias` do not hold a weight for each of its {size} `classes`"
        for name, blend in (("blend", self.blend), ("words_only", self.words_only)):
            if [len(row) for row in (blend.bias, *blend.positions)] != [size] * (1 + POSITIONS):
                return f"the `bias` or the `positions` of the head's `{name}` do not fit its {size} `classes`"
            if any([len(row) for row in rows] != [size] * size for rows in (blend.leanings, blend.transitions)):
                return f"the `leanings` or the `transitions` of the head's `{name}` are not {size} by {size}"
        return None


@dataclass(frozen=True, eq=False)
class Detector:
    """Tells the sentences of one category, which a few examples define, from all others."""

    # The id of the model that it was fitted under.
    model: str
    # A weight for each of the encoder's signals; with the bias, they give log-odds.
    signals: Row
    bias: Weight

    def fault(self) -> str | None:
        return None if self.signals else "a detector has no `signals`"
