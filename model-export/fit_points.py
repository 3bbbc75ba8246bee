"""Fits the head that finds an editor's points."""

from collections.abc import Sequence
from random import Random

import torch
from heads import PointHead, batches_by_length, padded
from kept import States
from point_data import POINTS, Marked
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel

_BATCH = 48
# Whole drafts are most like what will be read, and real faults are few.
_WEIGHTS = {"published": 1.0, "written": 1.0, "draft": 1.5}
_OF_REAL_FAULTS = 2.0


def _targets(marked: Sequence[Marked]) -> tuple[Tensor, Tensor]:
    """Whether each has each point, and how much that counts: nothing where nobody judged it."""
    has = torch.tensor([[code in own.has for code in POINTS] for own in marked]).float()
    lacks = torch.tensor([[code in own.lacks for code in POINTS] for own in marked]).float()
    weight = torch.tensor([[_WEIGHTS[own.source]] for own in marked])
    is_real = torch.tensor([[own.source != "written"] for own in marked])
    return has, weight * (lacks + has * torch.where(is_real, _OF_REAL_FAULTS, 1.0))


def fit_points(marked: Sequence[Marked], states: States, sample: Tensor, epochs: int) -> PointHead:
    torch.manual_seed(0)
    rng, head = Random(0), PointHead(sample, len(POINTS))
    optimiser = torch.optim.AdamW(head.parameters(), 5e-4, weight_decay=0.2)
    average, (has, weights) = AveragedModel(head), _targets(marked)
    for epoch in range(epochs):
        head.train()
        # Most published sentences raise no point, and half of them a round are enough.
        chosen = [i for i, own in enumerate(marked) if own.has or own.source != "published" or rng.random() < 0.5]
        for batch in batches_by_length([len(states[marked[i].text]) for i in chosen], _BATCH, rng):
            rows = [chosen[index] for index in batch]
            words, mask = padded([states[marked[row].text] for row in rows])
            # With some words hidden, no one word can carry the label.
            mask = mask * (torch.rand_like(mask) > 0.1)
            mask[:, 0] = 1
            loss = functional.binary_cross_entropy_with_logits(head(words, mask), has[rows], weights[rows])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            if 2 * epoch >= epochs:
                average.update_parameters(head)
    head.load_state_dict(average.module.state_dict())
    return head.eval()
