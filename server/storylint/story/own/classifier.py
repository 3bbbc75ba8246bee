"""Labels from a profile's own head or detector, and the signals that both are fitted on."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from storylint.batches import for_each
from storylint.memory import remembered
from storylint.model.reading import Reading
from storylint.profile.head import EDGES, POINTS, Detector, Head

Floats = NDArray[np.float64]

_OPENING = "^"
_TOKEN = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)?|[%?:$€£])|\d+(?:[.,]\d+)*")
_MAX_CHARACTERS = 2000


def cues_of(text: str) -> list[str]:
    """Its distinct words, pairs of words and openings. Every number is `0`, so no figure is ever stored."""
    words = [word or "0" for word in _TOKEN.findall(text[:_MAX_CHARACTERS].lower())]
    openings = [_OPENING + " ".join(words[:size]) for size in (1, 2) if len(words) >= size]
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words)), *openings]))


def cue_strength(count: int) -> float:
    """What each known cue of a sentence counts for, so that a long sentence is no surer than a short one."""
    return float((count + 1) ** -0.5)


def signal_groups(reading: Reading) -> list[NDArray[np.floating]]:
    """The embedding; what the encoder makes of it; and, under a model with heads, the meaning."""
    chances = np.concatenate([reading.categories, reading.genres, reading.places]).clip(1e-3, 1 - 1e-3)
    # On the scale of the other signals, so that all their weights bear the same rounding.
    verdicts = np.log(chances / (1 - chances)) / 50
    return [reading.embedding, verdicts, *([] if reading.meaning is None else [reading.meaning])]


def signals_of(reading: Reading) -> Floats:
    return np.concatenate(signal_groups(reading), dtype=np.float64)


def positions_of(count: int) -> Floats:
    """A row for each sentence of a document of this length."""
    index = np.arange(count)
    nearness = 1 - np.abs(((index + 0.5) / max(count, 1) * (POINTS - 1))[:, None] - np.arange(POINTS))
    return np.column_stack([nearness.clip(0), *(index == (edge if edge >= 0 else count + edge) for edge in EDGES)])


def signs_of(opinions: Floats, positions: Floats) -> Floats:
    """What a blend's `positions` and `leanings` weigh."""
    return np.column_stack([positions, opinions.sum(1)])


def softmax(scores: Floats) -> Floats:
    return normalised(np.exp(scores - scores.max(-1, keepdims=True)))


def normalised(rows: Floats) -> Floats:
    return np.asarray(rows / (rows @ np.ones(rows.shape[-1]))[..., None])


def messages(steps: Floats) -> tuple[Floats, Floats]:
    """Forward-backward, where `steps[t, i, j]` weighs class j at sentence t after class i.

    Gives, for each sentence, what the earlier ones say of the class before it, and what the later ones say of its own.
    Halving the chain takes ten rounds of numpy for a thousand sentences, where walking it would take two thousand.
    """
    count, size, _ = steps.shape
    if count <= 1:
        return np.ones((count, size)), np.ones((count, size))
    pairs = count // 2
    left, right = steps[: 2 * pairs : 2], steps[1::2]
    joined = np.concatenate([left @ right, steps[2 * pairs :]])
    outer_before, outer_after = messages(normalised(joined.reshape(len(joined), -1)).reshape(joined.shape))
    before, after = outer_before.repeat(2, 0)[:count], outer_after.repeat(2, 0)[:count]
    before[1::2] = normalised(np.einsum("ti,tij->tj", outer_before[:pairs], left))
    after[: 2 * pairs : 2] = normalised(np.einsum("tij,tj->ti", right, outer_after[:pairs]))
    return before, after


def along_chain(evidence: Floats, transitions: Floats) -> Floats:
    """The probabilities of each sentence of one document, given the evidence for all of them."""
    steps = np.exp(transitions) * evidence[:, None]
    steps[:1] = evidence[:1, None]
    before, after = messages(steps)
    return normalised(np.einsum("ti,tij->tj", before, steps) * after)


class Classifier:
    """The columns of its results follow `head.classes`."""

    def __init__(self, head: Head, model_id: str) -> None:
        self._head = head
        self._is_same_model = head.model == model_id
        self._signals = np.array(head.signals)
        self._rows = {cue: row for row, cue in enumerate(head.words)}
        self._words = np.array(list(head.words.values())).reshape(-1, len(head.classes))

    def alone(self, readings: Sequence[Reading]) -> Floats:
        """From what each sentence says, whatever its position and neighbours."""
        blend = self._head.blend if self._knows_signals(readings) else self._head.words_only
        return softmax(np.array(blend.alone) @ self._all_opinions(readings) + blend.bias)

    def in_context(self, readings: Sequence[Reading], known: NDArray[np.integer]) -> Floats:
        """For a whole document. `known` gives the class of each sentence that is settled, and -1 for the others."""
        settled, certain = known >= 0, np.eye(len(self._head.classes))
        if settled.all():
            return np.asarray(certain[known.astype(int)])
        blend = self._head.blend if self._knows_signals(readings) else self._head.words_only
        opinions = self._all_opinions(readings)
        signs = signs_of(opinions, positions_of(len(readings)))
        evidence = softmax(np.array(blend.in_context) @ opinions + signs @ (blend.positions + blend.leanings))
        evidence[settled] = certain[known[settled]]
        return along_chain(evidence, np.array(blend.transitions))

    def _knows_signals(self, readings: Sequence[Reading]) -> bool:
        return self._is_same_model and all(len(signals_of(r)) + 1 == self._signals.shape[1] for r in readings[:1])

    def _all_opinions(self, readings: Sequence[Reading]) -> Floats:
        opinions = np.array(for_each(self._opinions_of)(readings))
        return opinions.reshape(-1, 2, len(self._head.classes))

    def _opinions_of(self, reading: Reading) -> Floats:
        opinions = np.zeros((2, len(self._head.classes)))
        signals = np.append(signals_of(reading), 1)
        if self._is_same_model and len(signals) == self._signals.shape[1]:
            opinions[0] = self._signals @ signals
        rows = [self._rows[cue] for cue in cues_of(reading.text) if cue in self._rows]
        opinions[1] = self._words[rows].sum(0) * cue_strength(len(rows)) + self._head.word_bias
        return opinions


@remembered
def _weights(detector: Detector) -> Floats:
    return np.array(detector.signals)


@remembered
def _odds(detector: Detector, reading: Reading) -> float:
    return float(_weights(detector) @ signals_of(reading)) + detector.bias


def detects(detector: Detector, model_id: str, readings: Sequence[Reading]) -> Floats:
    """How likely each sentence is to be of the detector's category. Under another model, none is."""
    if detector.model != model_id or any(len(signals_of(reading)) != len(detector.signals) for reading in readings[:1]):
        return np.zeros(len(readings))
    return np.asarray(np.exp(-np.logaddexp(0, -np.array([_odds(detector, reading) for reading in readings]))))
