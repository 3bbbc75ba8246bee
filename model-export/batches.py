"""Examples as padded tensors."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from corpus import GENRES, MARKER_KINDS, OUTPUTS, Example
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from storylint.model.tokens import BEGIN, INSIDE, OUTSIDE, Tokens, tokenize

UNLABELLED = -100
BATCH_SIZE = 24


@dataclass(frozen=True)
class Batch:
    ids: Tensor
    casings: Tensor
    mask: Tensor
    # UNLABELLED for the categories of other genres, for tags that nobody marked, and for places outside a story.
    categories: Tensor
    tags: Tensor
    genres: Tensor
    places: Tensor


def _tags(example: Example, tokens: Tokens) -> Tensor:
    tags = torch.full((len(tokens.ids), len(MARKER_KINDS)), UNLABELLED)
    if example.markers is not None:
        tags[1:-1] = OUTSIDE
        for kind, start, end in example.markers:
            covered = [i for i, (a, b) in enumerate(tokens.offsets) if a < end and start < b]
            tags[covered, MARKER_KINDS.index(kind)] = INSIDE
            tags[covered[:1], MARKER_KINDS.index(kind)] = BEGIN
    return tags


def _categories(example: Example) -> list[float]:
    return [float(name in example.categories) if genre == example.genre else UNLABELLED for genre, name in OUTPUTS]


def _collate(pairs: Sequence[tuple[Example, Tokens]]) -> Batch:
    def pad(rows: list[Tensor], value: int = 0) -> Tensor:
        return pad_sequence(rows, batch_first=True, padding_value=value)

    return Batch(
        ids=pad([torch.tensor(tokens.ids) for _, tokens in pairs]),
        casings=pad([torch.tensor(tokens.casings) for _, tokens in pairs]),
        mask=pad([torch.ones(len(tokens.ids), dtype=torch.bool) for _, tokens in pairs]),
        categories=torch.tensor([_categories(example) for example, _ in pairs], dtype=torch.float),
        tags=pad([_tags(*pair) for pair in pairs], UNLABELLED),
        genres=torch.tensor([GENRES.index(example.genre) for example, _ in pairs]),
        places=torch.tensor([UNLABELLED if example.place is None else example.place for example, _ in pairs]),
    )


def make_batches(examples: Sequence[Example], tokenizer: Tokenizer, rng: random.Random) -> list[Batch]:
    """Shuffled batches of sentences of like length, so that little time goes on padding."""
    pairs = [(example, tokenize(tokenizer, example.text)) for example in examples]
    pairs.sort(key=lambda pair: len(pair[1].ids) + rng.uniform(-1, 1))
    batches = [_collate(pairs[i : i + BATCH_SIZE]) for i in range(0, len(pairs), BATCH_SIZE)]
    rng.shuffle(batches)
    return batches
