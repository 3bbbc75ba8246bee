"""The frozen states of a larger encoder. A head on them teaches the shipped one, and errs as on unseen text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from fingerprints import fingerprint, of_code
from kept import States, kept
from numpy.typing import NDArray
from pretrained import Pretrained
from transformers import AutoConfig, AutoModel, AutoTokenizer

# How far up the layers are that it takes. The top ones serve only to guess hidden words.
_DEPTHS = (0.6, 0.85)
_BATCH, _MAX_TOKENS = 32, 96


@torch.no_grad()
def teacher_states(teacher: Pretrained, texts: Iterable[str], checkpoints: Path) -> States:
    layers = [round(depth * teacher.load(AutoConfig).num_hidden_layers) for depth in _DEPTHS]
    encoder, tokenizer = teacher.load(AutoModel, num_hidden_layers=layers[-1]).eval(), teacher.load(AutoTokenizer)

    def read(own: Sequence[str]) -> Iterator[NDArray[np.float16]]:
        for batch in (list(own[start : start + _BATCH]) for start in range(0, len(own), _BATCH)):
            tokens = tokenizer(batch, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
            hidden = encoder(tokens.input_ids, tokens.attention_mask, output_hidden_states=True).hidden_states
            rows = torch.cat([hidden[layer] for layer in layers], -1).half().numpy()
            yield from (one[:length].copy() for one, length in zip(rows, tokens.attention_mask.sum(1), strict=True))

    path = checkpoints / f"teacher-{fingerprint(str(teacher), of_code([Path(__file__)]))}.sqlite"
    return kept(path, sorted(texts, key=lambda text: len(tokenizer(text).input_ids)), read)
