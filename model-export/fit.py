"""The training loop, with a checkpoint after each epoch."""

import random
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from batches import UNLABELLED, Batch, make_batches
from corpus import Example
from network import Network
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

TOP_LAYER_RATE = 1e-4
LAYER_DECAY = 0.85
HEAD_RATE = 8e-4
WARM_UP_EPOCHS = 0.15
# Hiding a few words stops the model from leaning on one cue or one organisation's name.
MASKED_SHARE = 0.04
TAG_WEIGHT = 1.5
GENRE_WEIGHT = 0.2
PLACE_WEIGHT = 0.3


def _parameter_groups(network: Network) -> list[dict[str, Any]]:
    """Lower layers learn more slowly: they hold what pre-training knows about language."""
    layers = network.encoder.config.num_hidden_layers
    groups = []
    for name, parameter in network.named_parameters():
        rate = HEAD_RATE
        if name.startswith(("encoder.", "casing.")):
            layer = int(name.split(".layer.")[1].split(".")[0]) if ".layer." in name else 0
            rate = TOP_LAYER_RATE * LAYER_DECAY ** (layers - 1 - layer)
        if parameter.requires_grad:
            groups.append({"params": [parameter], "peak": rate, "weight_decay": 0.05 * (parameter.dim() > 1)})
    return groups


def _loss(network: Network, batch: Batch, mask_token: int) -> Tensor:
    hidden = torch.rand(batch.ids.shape) < MASKED_SHARE
    hidden[:, 0] = False
    ids = batch.ids.masked_fill(hidden, mask_token)
    categories, tags, genres, places, _ = network(ids, batch.casings, batch.mask)
    known = batch.categories != UNLABELLED
    smoothed = batch.categories[known] * 0.97 + 0.005
    category_loss = functional.binary_cross_entropy_with_logits(categories[known], smoothed, reduction="sum")
    tag_loss = functional.cross_entropy(tags.flatten(0, 2), batch.tags.flatten(), reduction="sum")
    genre_loss = functional.cross_entropy(genres, batch.genres, reduction="sum")
    place_loss = functional.cross_entropy(places, batch.places, reduction="sum")
    # About a tenth of the tokens are in a span, so this puts a sentence's tags on its categories' scale.
    total = category_loss + TAG_WEIGHT * tag_loss / 10 + GENRE_WEIGHT * genre_loss + PLACE_WEIGHT * place_loss
    return total / len(batch.ids)


def fit(network: Network, tokenizer: Tokenizer, schedule: Mapping[Path, Sequence[Example]]) -> None:
    """Train in place, going on from the last checkpoint that exists. `schedule` gives each one's epoch of examples."""
    epochs, paths = len(schedule), list(schedule)
    optimizer = torch.optim.AdamW(_parameter_groups(network), fused=True)
    done = max((epoch + 1 for epoch, path in enumerate(paths) if path.exists()), default=0)
    if done:
        saved = torch.load(paths[done - 1])
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
    network.train()
    mask_token = tokenizer.get_vocab()["[MASK]"]
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        batches = make_batches(schedule[paths[epoch]], tokenizer, random.Random(epoch))
        started, total = time.monotonic(), 0.0
        for step, batch in enumerate(batches, 1):
            progress = epoch + (step - 0.5) / len(batches)
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / WARM_UP_EPOCHS, 1 - progress / epochs)
            loss = _loss(network, batch, mask_token)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
            if step % 25 == 0:
                seconds = time.monotonic() - started
                print(f"epoch {epoch + 1} step {step}/{len(batches)} loss {total / 25:.3f} {seconds:.0f} s", flush=True)
                total = 0.0
        partial = paths[epoch].with_suffix(".partial")
        torch.save({"network": network.state_dict(), "optimizer": optimizer.state_dict()}, partial)
        partial.replace(paths[epoch])


def load_average(network: Network, checkpoints: Sequence[Path]) -> None:
    """Checkpoints that share their first epoch can be averaged, which is better than any one of them."""
    states = [torch.load(path, mmap=True)["network"] for path in checkpoints]
    network.load_state_dict({name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]})
    network.eval()
