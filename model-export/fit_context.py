"""Fits the context stage of one genre."""

from collections.abc import Sequence

import numpy as np
import torch
from context_cases import SHAPES, Case
from torch import Tensor
from torch.nn import functional

from storylint.model.context_weights import ContextWeights

_HIDDEN, _STEPS, _BATCH, _RATE = 32, 600, 1024, 0.03
_PENALTY, _HIDDEN_PENALTY = 1e-3, 2e-3
# Drafts are tidier than published text. On a story that the encoder has seen, the teacher stands in for it.
_GROUPS = {"drafts": 0.25, "written": 2.0}
_STAND_IN = 0.3


def _weight(case: Case) -> float:
    return SHAPES[case.shape] * (_STAND_IN if case.story.is_seen else _GROUPS.get(case.story.group, 1.0))


def _descend(table: Tensor, truth: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """The penalty draws it towards what the sentence says by itself, which is in the first columns."""
    torch.manual_seed(0)
    (_, width), count = table.shape, truth.shape[1]
    mean = table.mean(0)
    # The last column is the bias.
    mean[-1] = 0
    trust, direct = torch.full((1,), 3.0), torch.zeros(width, count)
    inner, outer = torch.randn(width, _HIDDEN) / (3 * width) ** 0.5, torch.zeros(_HIDDEN, count)
    optimiser = torch.optim.Adam([part.requires_grad_() for part in (trust, direct, inner, outer)], fused=True)
    for step, batch in enumerate(torch.multinomial(weights, _STEPS * _BATCH, True).view(_STEPS, _BATCH)):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        rows = table[batch] - mean
        logits = trust * table[batch, :count] + rows @ direct + (rows @ inner).relu() @ outer
        loss = count * functional.binary_cross_entropy_with_logits(logits, truth[batch])
        loss += _PENALTY * direct[:-1].square().sum()
        loss += _HIDDEN_PENALTY * (inner[:-1].square().sum() + outer.square().sum())
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    first = torch.cat([direct, inner], 1).detach()
    first[-1] -= mean @ first
    first[:count, :count] += trust.detach() * torch.eye(count)
    return first, outer.detach()


def fit_context(cases: Sequence[Case]) -> ContextWeights:
    table = torch.from_numpy(np.vstack([np.hstack(list(case.signals.values())) for case in cases]))
    truth = torch.from_numpy(np.vstack([case.truth for case in cases]))
    weights = torch.cat([torch.full((len(case.truth),), _weight(case)) for case in cases])
    first, hidden = (layer.double().round(decimals=3) for layer in _descend(table, truth, weights))
    parts = torch.split(first, [signal.shape[1] for signal in cases[0].signals.values()])
    signals = {name: part.tolist() for name, part in zip(cases[0].signals, parts, strict=True)}
    return ContextWeights(signals, hidden.tolist())
