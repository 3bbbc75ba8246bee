"""The frozen states of a larger encoder. A head on them teaches the shipped one, and errs as on unseen text."""

import pickle
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import torch
from corpus import digest
from states import States, kept_states
from transformers import AutoConfig, AutoModel, AutoTokenizer

# How far up the layers are that it takes. The top ones serve only to guess hidden words.
_DEPTHS = (0.6, 0.85)
_BATCH, _MAX_TOKENS = 32, 96


@torch.no_grad()
def teacher_states(name: str, texts: Iterable[str], checkpoints: Path) -> States:
    kept = checkpoints / f"teacher-{digest(name)}.pickle"
    states = kept_states(kept)
    if not (missing := [text for text in dict.fromkeys(texts) if text not in states]):
        return states
    layers = [round(depth * AutoConfig.from_pretrained(name).num_hidden_layers) for depth in _DEPTHS]
    encoder = AutoModel.from_pretrained(name, num_hidden_layers=layers[-1], dtype=torch.bfloat16).eval()
    tokenizer = AutoTokenizer.from_pretrained(name)
    missing.sort(key=lambda text: len(tokenizer(text).input_ids))
    with kept.open("ab") as log:
        for start, end in pairwise(range(0, len(missing) + _BATCH, _BATCH)):
            batch = missing[start:end]
            tokens = tokenizer(batch, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
            hidden = encoder(tokens.input_ids, tokens.attention_mask, output_hidden_states=True).hidden_states
            rows = torch.cat([hidden[layer] for layer in layers], -1).half().numpy()
            lengths = tokens.attention_mask.sum(1).tolist()
            fresh = {text: own[:length].copy() for text, own, length in zip(batch, rows, lengths, strict=True)}
            pickle.dump(fresh, log)
            states |= fresh
    return states
