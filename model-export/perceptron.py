"""Fits the order ranker's network: several small ones, averaged into one."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from storylint.ordering.network import Network, Signals

MEMBERS, HIDDEN, STEPS = 4, 12, 150
RATE, DECAY, DIRECT_DECAY = 0.02, 2e-3, 6e-4


def _fit_member(table: Tensor, truths: Tensor, shares: Tensor) -> tuple[nn.Linear, nn.Linear, nn.Linear]:
    direct, hidden, output = (
        nn.Linear(table.shape[1], 1),
        nn.Linear(table.shape[1], HIDDEN),
        nn.Linear(HIDDEN, 1, False),
    )
    optimiser = torch.optim.Adam([*direct.parameters(), *hidden.parameters(), *output.parameters()], RATE)
    for _ in range(STEPS):
        odds = (direct(table) + output(hidden(table).relu()))[:, 0]
        loss = functional.binary_cross_entropy_with_logits(odds, truths, shares, reduction="sum")
        penalty = DECAY * (hidden.weight.square().sum() + output.weight.square().sum())
        optimiser.zero_grad()
        torch.autograd.backward(loss + penalty + DIRECT_DECAY * direct.weight.square().sum())
        optimiser.step()
    return direct, hidden, output


def fit_network(signals: Signals, truths: np.ndarray, counts: np.ndarray) -> Network:
    torch.manual_seed(0)
    table = np.column_stack(list(signals.values()))
    means, spreads = table.mean(0).round(2), table.std(0) + 0.05
    data = [
        torch.tensor(part, dtype=torch.float32) for part in ((table - means) / spreads, truths, counts / counts.sum())
    ]
    directs, hiddens, outputs = zip(*(_fit_member(*data) for _ in range(MEMBERS)), strict=True)
    with torch.no_grad():
        output = torch.cat([layer.weight[0] for layer in outputs]).double().numpy() / MEMBERS
        direct = torch.stack([torch.cat([layer.bias, layer.weight[0]]) for layer in directs]).mean(0, keepdim=True)
        hidden = torch.cat([torch.column_stack([layer.bias, layer.weight]) for layer in hiddens])
    # The penalty leaves some units with no say.
    is_heard = np.abs(output) > 0.005
    units = torch.cat([direct, hidden[is_heard]]).double().numpy()
    rows = np.column_stack([means, (units[:, 1:] / spreads).T]).round(3).tolist()
    return Network(
        dict(zip(signals, rows, strict=True)), units[:, 0].round(3).tolist(), output[is_heard].round(3).tolist()
    )
