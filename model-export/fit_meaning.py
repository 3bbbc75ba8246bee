"""Fits the head that tells what a sentence is about: distilled from a teacher, and taught what answers what."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from fingerprints import fingerprint, of_code
from heads import MEANING_WIDTH, MeaningHead, batches_by_length, padded
from kept import States, kept
from numpy.typing import NDArray
from point_data import Relation
from pretrained import Pretrained
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

_BATCH, _SETS_IN_A_BATCH = 128, 24
_SHARPNESS, _OF_RELATIONS = 10, 0.2


@torch.no_grad()
def teach(teacher: Pretrained, texts: Sequence[str], checkpoints: Path) -> dict[str, Tensor]:
    tokenizer, encoder = teacher.load(AutoTokenizer), teacher.load(AutoModel).eval()

    def read(batch: Sequence[str]) -> list[NDArray[np.float32]]:
        tokens = tokenizer(list(batch), padding=True, truncation=True, max_length=96, return_tensors="pt")
        summed = (encoder(**tokens).last_hidden_state * tokens["attention_mask"].unsqueeze(-1)).sum(1)
        return list(functional.normalize(summed, dim=-1).numpy())

    path = checkpoints / f"meanings-{fingerprint(str(teacher), of_code([Path(__file__)]))}.sqlite"
    return {text: torch.from_numpy(row) for text, row in kept(path, sorted(texts, key=len), read).items()}


def _narrowed(vectors: Tensor) -> Tensor:
    """Along their principal axes."""
    centred = vectors - vectors.mean(0)
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors.flip(1)[:, :MEANING_WIDTH]
    return functional.normalize(functional.pad(centred @ axes, (0, MEANING_WIDTH - axes.shape[1])), dim=-1)


def _relation_loss(head: MeaningHead, sets: Sequence[Relation], states: States) -> Tensor:
    """An anchor should be nearer to its match than to its misses, or to another's match."""
    texts = [text for own in sets for text in (own.anchor, own.match, *own.misses[:2])]
    vectors = head(*padded([states[text] for text in texts])).reshape(len(sets), 4, -1)
    likeness = vectors[:, 0] @ vectors[:, 1:].flatten(0, 1).T
    return functional.cross_entropy(_SHARPNESS * likeness, 3 * torch.arange(len(sets)))


def fit_meaning(
    taught: dict[str, Tensor], sets: Sequence[Relation], states: States, sample: Tensor, epochs: int
) -> MeaningHead:
    torch.manual_seed(0)
    rng, head, texts = Random(0), MeaningHead(sample), list(taught)
    targets, lengths = _narrowed(torch.stack(list(taught.values()))), [len(states[text]) for text in texts]
    optimiser = torch.optim.AdamW(head.parameters(), 1e-3, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, epochs * len(texts) // _BATCH)
    for _ in range(epochs):
        for step, batch in enumerate(batches_by_length(lengths, _BATCH, rng)):
            vectors = head(*padded([states[texts[index]] for index in batch]))
            loss = 1 - (vectors * targets[batch]).sum(1).mean()
            if step % 2:
                loss = loss + _OF_RELATIONS * _relation_loss(
                    head, rng.sample(sets, min(_SETS_IN_A_BATCH, len(sets))), states
                )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return head.eval()
