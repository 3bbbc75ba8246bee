"""A sentence as the encoder reads it. Training and inference share this, so they cannot drift."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

MAX_TOKENS = 128
LOWER, CAPITALISED, UPPER, MIXED = CASINGS = range(4)
# Each marker kind tags every token with one of these.
OUTSIDE, BEGIN, INSIDE = TAGS = range(3)


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: list[int]
    # The vocabulary is lower case; this is how the encoder tells `Go` from `go`.
    casings: list[int]
    offsets: list[tuple[int, int]]
    # The word that each token is a piece of; None for [CLS] and [SEP].
    words: list[int | None]

    @property
    def inputs(self) -> dict[str, NDArray[np.int64]]:
        return {"ids": np.array([self.ids], np.int64), "casings": np.array([self.casings], np.int64)}


def _casing(piece: str) -> int:
    if piece == piece.lower():
        return LOWER
    if piece[1:] == piece[1:].lower():
        return CAPITALISED
    return UPPER if piece.isupper() else MIXED


def tokenize(tokenizer: Tokenizer, text: str) -> Tokens:
    encoding = tokenizer.encode(text)
    offsets = encoding.offsets
    casings = [_casing(text[start:end]) for start, end in offsets]
    return Tokens(encoding.ids, casings, offsets, encoding.word_ids)
