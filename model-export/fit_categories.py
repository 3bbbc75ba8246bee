"""Fits a head for the categories on frozen states: the teacher's, and then the shipped encoder's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import torch
from corpus import OUTPUTS
from heads import CategoryHead, batches_by_length, outputs, padded
from kept import States
from numpy.typing import NDArray
from stories import FOLDS, Story
from torch.nn import functional

# A sentence -> its probability of each of `OUTPUTS`.
Opinions = Mapping[str, NDArray[np.float32]]

_BATCH, _RATE = 48, 1e-3
# The encoder knows its training sentences by heart. The teacher's doubts about them are what is left to learn.
_TEACHER_SHARE = 0.5


@dataclass(frozen=True)
class Lesson:
    text: str
    genre: str
    # For each of `OUTPUTS`. Those of another genre do not count.
    targets: NDArray[np.float32]


def lesson(text: str, genre: str, categories: Collection[str]) -> Lesson:
    return Lesson(text, genre, np.array([category in categories for _, category in OUTPUTS], np.float32))


def lessons_of(stories: Sequence[Story], teacher: Opinions) -> Iterator[Lesson]:
    for story in stories:
        for row in story.rows:
            own = lesson(row["text"], story.genre, row["categories"])
            share = np.float32(_TEACHER_SHARE * story.suits_teacher)
            yield replace(own, targets=own.targets + share * (teacher.get(own.text, own.targets) - own.targets))


def fit_categories(lessons: Sequence[Lesson], states: States, epochs: int) -> CategoryHead:
    torch.manual_seed(0)
    rng, rows = Random(0), [states[own.text] for own in lessons]
    sample = torch.cat([torch.from_numpy(row) for row in rows[:: len(rows) // 300 + 1]]).float()
    head = CategoryHead(sample, len(OUTPUTS))
    targets = torch.from_numpy(np.array([own.targets for own in lessons]))
    counted = torch.tensor([[genre == own.genre for genre, _ in OUTPUTS] for own in lessons]).float()
    batches = [batch for _ in range(epochs) for batch in batches_by_length([len(row) for row in rows], _BATCH, rng)]
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    for step, batch in enumerate(batches):
        progress = (step + 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = _RATE * min(10 * progress, 1 - progress)
        words, mask = padded([rows[index] for index in batch])
        # With some words hidden, no one word can carry the label.
        mask = mask * (torch.rand_like(mask) > 0.1)
        mask[:, 0] = 1
        loss = functional.binary_cross_entropy_with_logits(head(words, mask), targets[batch], counted[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return head.eval()


def out_of_fold(
    stories: Sequence[Story], extra: Sequence[Lesson], teacher: Opinions, states: States, epochs: int
) -> Opinions:
    """Each story as it is read by a head that was fitted without its organisation."""
    opinions: dict[str, NDArray[np.float32]] = {}
    for fold in range(FOLDS):
        lessons = [*lessons_of([story for story in stories if story.fold != fold], teacher), *extra]
        if texts := [text for story in stories if story.fold == fold for text in story.texts]:
            logits = outputs(fit_categories(lessons, states, epochs), [states[text] for text in texts])
            opinions |= zip(texts, logits.sigmoid().numpy(), strict=True)
    return opinions
