"""Small networks on the encoder's frozen states: a sentence's categories, its meaning, and an editor's points."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

WIDTH, MEANING_WIDTH, CATEGORY_WIDTH = 160, 192, 192
_POOLINGS = 4
_MASKED = -1e4


class Standard(nn.Module):
    """A few of the encoder's dimensions are far larger than the rest."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("deviation", sample.std(0) + 0.05)

    def forward(self, states: Tensor) -> Tensor:
        return (states - self.mean) / self.deviation


class PointHead(nn.Module):
    """One round of attention between the words, and then a pooling for each point."""

    def __init__(self, sample: Tensor, points: int) -> None:
        super().__init__()
        self.standard = Standard(sample)
        self.narrow = nn.Sequential(nn.Linear(sample.shape[1], WIDTH), nn.GELU(), nn.Dropout(0.25))
        self.query, self.key, self.value = (nn.Linear(WIDTH, WIDTH) for _ in range(3))
        self.mix = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.GELU(), nn.Dropout(0.25))
        self.attention = nn.Linear(WIDTH, points)
        self.pooled, self.whole = nn.Linear(WIDTH, points), nn.Linear(WIDTH, points)

    def with_shares(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Each point's logit, and each token's share in it."""
        words, hidden = self.narrow(self.standard(states)), _MASKED * (1 - mask)
        scores = self.query(words) @ self.key(words).transpose(1, 2) / WIDTH**0.5 + hidden.unsqueeze(1)
        words = words + self.mix(torch.cat([words, scores.softmax(-1) @ self.value(words)], -1))
        weights = (self.attention(words) + hidden.unsqueeze(-1)).softmax(1)
        mean = (words * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True)
        shares = weights * self.pooled(words)
        return shares.sum(1) + self.whole(mean), shares

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return self.with_shares(states, mask)[0]


class MeaningHead(nn.Module):
    """The shipped embedding tells a sentence's category. This one tells what it is about."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.standard = Standard(sample)
        self.attention = nn.Linear(sample.shape[1], 1)
        nn.init.zeros_(self.attention.weight)
        self.project = nn.Linear(sample.shape[1], MEANING_WIDTH)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        weights = (self.attention(states) / 4 + _MASKED * (1 - mask).unsqueeze(-1)).softmax(1)
        return functional.normalize(self.project(self.standard((weights * states).sum(1))), dim=-1)


class CategoryHead(nn.Module):
    """A few attention poolings and the mean, under one hidden layer."""

    def __init__(self, sample: Tensor, categories: int) -> None:
        super().__init__()
        self.standard = Standard(sample)
        self.narrow = nn.Sequential(nn.Linear(sample.shape[1], CATEGORY_WIDTH), nn.GELU(), nn.Dropout(0.2))
        self.attention = nn.Linear(CATEGORY_WIDTH, _POOLINGS)
        joined = nn.Linear((_POOLINGS + 1) * CATEGORY_WIDTH, CATEGORY_WIDTH)
        self.judge = nn.Sequential(joined, nn.GELU(), nn.Dropout(0.2), nn.Linear(CATEGORY_WIDTH, categories))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        words = self.narrow(self.standard(states))
        weights = (self.attention(words) + _MASKED * (1 - mask).unsqueeze(-1)).softmax(1)
        mean = (words * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True)
        logits: Tensor = self.judge(torch.cat([(weights.transpose(1, 2) @ words).flatten(1), mean], -1))
        return logits


class ServedCategories(nn.Module):
    """For one unpadded sentence."""

    def __init__(self, head: CategoryHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, states: Tensor) -> Tensor:
        return torch.sigmoid(self.head(states, torch.ones_like(states[:, :, 0])))


class Served(nn.Module):
    """Both heads, for one unpadded sentence."""

    def __init__(self, points: PointHead, meaning: MeaningHead) -> None:
        super().__init__()
        self.points, self.meaning = points, meaning

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        mask = torch.ones_like(states[:, :, 0])
        logits, shares = self.points.with_shares(states, mask)
        return logits.sigmoid(), shares, self.meaning(states, mask)


def padded(states: Sequence[NDArray[np.float16]]) -> tuple[Tensor, Tensor]:
    """With a mask of the real tokens."""
    rows = nn.utils.rnn.pad_sequence([torch.from_numpy(own) for own in states], batch_first=True).float()
    lengths = torch.tensor([len(own) for own in states])
    return rows, (torch.arange(rows.shape[1]) < lengths.unsqueeze(1)).float()


def batches_by_length(lengths: Sequence[int], size: int, rng: Random) -> Iterator[list[int]]:
    """Sentences of like length go together, so that little is padding."""
    order = sorted(range(len(lengths)), key=lambda index: lengths[index] + 6 * rng.random())
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    yield from rng.sample(batches, len(batches))


@torch.no_grad()
def outputs(head: nn.Module, states: Sequence[NDArray[np.float16]]) -> Tensor:
    head.eval()
    batches = list(batches_by_length([len(own) for own in states], 128, Random(0)))
    rows = torch.cat([head(*padded([states[index] for index in batch])) for batch in batches])
    return rows[torch.tensor([index for batch in batches for index in batch]).argsort()]
