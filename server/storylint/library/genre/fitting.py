"""Fits a head to the sentences that a team's own headings label.

Two ridge regressions give an opinion of each sentence, one from the encoder's signals and one from its words. How far
to trust each, beside position and the class before, is then learned from their opinions of documents left out.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from storylint.errors import StorylintError
from storylint.library.terms import MIN_DOCUMENTS
from storylint.model.reading import Reading
from storylint.profile.head import MAX_TRANSITION, MAX_WEIGHT, POSITIONS, Blend, Head, Row
from storylint.story.own.classifier import (
    Floats,
    along_chain,
    cue_strength,
    cues_of,
    messages,
    normalised,
    positions_of,
    signal_groups,
    signals_of,
    signs_of,
    softmax,
)

Labelled = tuple[Sequence[Reading], Sequence[int]]
Table = NDArray[np.float32]
Indices = NDArray[np.intp]

MAX_SENTENCES = 8000
MAX_SENTENCES_OF_ONE = 400
# A sentence in a chain costs the square of the number of classes.
MAX_CHAIN_CELLS = 1_500_000
# These keep a head of up to 15 classes under 150 KB.
MAX_WEIGHTS, FEWEST_CUES, MOST_CUES = 17_000, 150, 1500
FOLDS, BLEND_FOLDS = 8, 4
RIDGE_PENALTIES = (1, 3, 10, 30)
# The share of each of `signal_groups` in the likeness of two sentences.
GROUP_SHARES = (0.6, 0.15, 0.25)
TRUST_PENALTY, BLEND_PENALTY = 0.1, 0.5
STEPS = 60
# Advice rests on labels that are surer than this.
SURE = 0.8


@dataclass(frozen=True)
class _Sample:
    """The labelled sentences of some documents, end to end."""

    readings: list[Reading]
    labels: Indices
    documents: Indices
    positions: Floats


def fit_head(documents: Sequence[Labelled], classes: Sequence[str], model_id: str) -> Head:
    """A label is an index into `classes`, or -1 where no known heading covers the sentence."""
    size = len(classes)
    sample = _sample(documents, min(MAX_SENTENCES, MAX_CHAIN_CELLS // max(size, 1) ** 2))
    truths = np.eye(size, dtype=np.float32)[sample.labels]

    signals = np.array([signals_of(reading) for reading in sample.readings], np.float32)
    signal_weights, signal_bias, by_signals = _regress(
        signals, signal_scales(signals, sample.readings[0]), truths, sample, 2
    )
    cues = [cues_of(reading.text) for reading in sample.readings]
    room = min(max(MAX_WEIGHTS // size - signals.shape[1], FEWEST_CUES), MOST_CUES)
    vocabulary = shared_cues(cues, sample.documents.tolist())[:room]
    word_weights, word_bias, by_words = _regress(cue_table(cues, vocabulary), np.ones(1, np.float32), truths, sample, 3)

    opinions = np.stack([by_signals, by_words], 1)
    return Head(
        classes=tuple(classes),
        model=model_id,
        accuracy=round(_accuracy(opinions, sample), 3),
        baseline=round(float(np.bincount(sample.labels).max() / len(sample.labels)), 3),
        signals=_rows(np.vstack([signal_weights, signal_bias]).T),
        words={cue: row for cue, row in sorted(zip(vocabulary, _rows(word_weights), strict=True)) if any(row)},
        word_bias=as_row(word_bias),
        blend=_blend(opinions, sample),
        words_only=_blend(opinions * [[0], [1]], sample),
    )


def as_row(weights: Floats) -> Row:
    # Adding zero turns -0.0 into 0.0.
    return tuple((weights.clip(-MAX_WEIGHT, MAX_WEIGHT).round(3) + 0.0).tolist())


def _rows(weights: Floats) -> tuple[Row, ...]:
    return tuple(map(as_row, weights))


def drawn(documents: Sequence[Sequence[Reading]]) -> Iterable[int]:
    """Their indices in a seeded order, without copies, which would let one document's words pass for three's."""
    seen = set()
    for index in Random(0).sample(range(len(documents)), len(documents)):
        if (texts := tuple(reading.text for reading in documents[index])) and texts not in seen:
            seen.add(texts)
            yield index


def thinned(indices: Indices, most: int) -> Indices:
    """At most so many of them, evenly spaced."""
    kept = min(len(indices), most)
    return indices[np.arange(kept) * len(indices) // max(kept, 1)]


def _sample(documents: Sequence[Labelled], limit: int) -> _Sample:
    readings: list[Reading] = []
    labels, positions = [], []
    for index in drawn([own for own, _ in documents]):
        own, given = documents[index]
        if len(kept := thinned(np.flatnonzero(np.array(given) >= 0), MAX_SENTENCES_OF_ONE)):
            readings += [own[i] for i in kept]
            labels.append(np.array(given, np.intp)[kept])
            positions.append(positions_of(len(own))[kept])
        if len(readings) >= limit:
            break
    if not readings:
        raise StorylintError("No sentence stands under a known heading, so there is nothing to learn from.")
    owners = np.arange(len(labels)).repeat([len(own) for own in labels])
    return _Sample(readings, np.concatenate(labels), owners, np.concatenate(positions))


def shared_cues(cues: Sequence[Sequence[str]], documents: Sequence[int]) -> list[str]:
    """Those that enough documents use to be no secret, the most widespread first."""
    used: dict[int, set[str]] = {}
    for own, document in zip(cues, documents, strict=True):
        used.setdefault(document, set()).update(own)
    counts = Counter(cue for own in used.values() for cue in own)
    return sorted((cue for cue in counts if counts[cue] >= MIN_DOCUMENTS), key=lambda cue: (-counts[cue], cue))


def cue_table(cues: Sequence[Sequence[str]], vocabulary: Sequence[str]) -> Table:
    columns = {cue: column for column, cue in enumerate(vocabulary)}
    table = np.zeros((len(cues), len(vocabulary)), np.float32)
    for row, own in zip(table, cues, strict=True):
        found = [columns[cue] for cue in own if cue in columns]
        row[found] = cue_strength(len(found))
    return table


def signal_scales(signals: Table, like: Reading, of_groups: Sequence[float] = GROUP_SHARES) -> Table:
    """What gives every signal of a group the same spread, and all of them together a spread of one."""
    widths = [len(group) for group in signal_groups(like)]
    shares = np.repeat(np.divide(of_groups[: len(widths)], widths), widths)
    # The floor keeps a signal that hardly varies from being blown up.
    return np.asarray(np.sqrt(shares / shares.sum() / (signals.var(0) + 1e-5)), np.float32)


def ridge(table: Table, truths: Table, penalties: Sequence[float]) -> list[Table]:
    """The weights under each penalty, from whichever of the two equivalent systems is the smaller."""
    table = table - table.mean(0)
    truths = truths - truths.mean(0)
    is_wide = len(table) < table.shape[1]
    gram, targets = (table @ table.T, truths) if is_wide else (table.T @ table, table.T @ truths)
    solved = [np.linalg.solve(gram + penalty * np.eye(len(gram), dtype=np.float32), targets) for penalty in penalties]
    return [np.asarray(table.T @ weights if is_wide else weights, np.float32) for weights in solved]


def _regress(table: Table, scales: Table, truths: Table, sample: _Sample, digits: int) -> tuple[Floats, Floats, Floats]:
    """Weights for the table as it is, their bias, and each sentence's opinion from a fit that left its document out."""
    mean = table.mean(0)
    table = (table - mean) * scales
    opinions = np.zeros((len(RIDGE_PENALTIES), *truths.shape))
    for left_out in _folds(sample, FOLDS):
        opinions[:, left_out] = table[left_out] @ ridge(table[~left_out], truths[~left_out], RIDGE_PENALTIES)
    best = ((opinions - truths + truths.mean(0)) ** 2).sum((1, 2)).argmin()
    [fitted] = ridge(table, truths, [RIDGE_PENALTIES[best]])
    weights = (fitted * scales[:, None]).astype(np.float64).round(digits)
    return weights, -mean @ weights, opinions[best]


def _folds(sample: _Sample, count: int) -> list[NDArray[np.bool_]]:
    """The sentences that each leaves out. A single document has none."""
    count = min(count, int(sample.documents[-1]) + 1)
    return [sample.documents % count == fold for fold in range(count)] if count > 1 else []


def _accuracy(opinions: Floats, sample: _Sample) -> float:
    right = 0
    for left_out in _folds(sample, BLEND_FOLDS):
        trust, weights, transitions = _fit_chain(opinions, sample, ~left_out)
        evidence = softmax(trust @ opinions + signs_of(opinions, sample.positions) @ weights)
        for document in np.unique(sample.documents[left_out]):
            own = sample.documents == document
            right += int((along_chain(evidence[own], transitions).argmax(1) == sample.labels[own]).sum())
    return right / len(sample.labels)


def _blend(opinions: Floats, sample: _Sample) -> Blend:
    alone, bias = _fit_alone(opinions, sample.labels)
    trust, weights, transitions = _fit_chain(opinions, sample, np.ones(len(opinions), bool))
    first, second, third, fourth = as_row(np.concatenate([alone, trust]))
    rows = _rows(weights)
    return Blend((first, second), as_row(bias), (third, fourth), rows[:POSITIONS], rows[POSITIONS:], _rows(transitions))


def _fit_alone(opinions: Floats, labels: Indices) -> tuple[Floats, Floats]:
    """Logistic regression: the trust in each opinion, and the bias."""
    truths = np.eye(opinions.shape[2])[labels]

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(weights[:2] @ opinions + weights[2:])
        errors = chances - truths
        slope = np.concatenate([np.einsum("tok,tk->o", opinions, errors), errors.sum(0)])
        return -np.log(chances[truths > 0] + 1e-300).sum(), slope

    weights = _minimise(loss, np.zeros(2 + truths.shape[1]))
    weights[:2] = weights[:2].clip(0)
    # The likeliest weights can still be too bold at the very top, where few sentences stand to correct them.
    while True:
        chances = softmax(weights[:2] @ opinions + weights[2:])
        is_right = (chances.argmax(1) == labels)[chances.max(1) > SURE]
        if is_right.sum() >= SURE * len(is_right):
            return weights[:2], weights[2:]
        weights *= 0.95


def _fit_chain(opinions: Floats, sample: _Sample, used: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """A conditional random field: the trust in each opinion, the weights of the signs, and the transitions."""
    opinions, labels = opinions[used], sample.labels[used]
    signs = signs_of(opinions, sample.positions[used])
    count, _, size = opinions.shape
    truths, index, previous = np.eye(size)[labels], np.arange(count), np.roll(labels, 1)
    opens = np.diff(sample.documents[used], prepend=-1) != 0
    seen = np.eye(size)[previous[~opens]].T @ truths[~opens]

    def parts(weights: Floats) -> tuple[Floats, Floats, Floats]:
        rows = weights[2:].reshape(-1, size)
        return weights[:2], rows[:-size], rows[-size:].clip(-MAX_TRANSITION, MAX_TRANSITION)

    def loss(weights: Floats) -> tuple[float, Floats]:
        trust, of_signs, transitions = parts(weights)
        evidence, follows = softmax(trust @ opinions + signs @ of_signs), np.exp(transitions)
        steps = follows * evidence[:, None]
        steps[opens] = evidence[opens, None]
        before, after = messages(steps)
        ahead = evidence * after
        arriving = np.where(opens[:, None], 1, before @ follows)
        ahead /= (arriving * ahead).sum(1, keepdims=True)
        errors = arriving * ahead - truths
        expected = follows * (before[~opens].T @ ahead[~opens])
        slope = [np.einsum("tok,tk->o", opinions, errors), (signs.T @ errors).ravel(), (expected - seen).ravel()]
        given_previous = normalised(steps[index, previous] * after)[index, labels]
        return -float(np.log(given_previous + 1e-300).sum()), np.concatenate(slope)

    start = np.concatenate([np.zeros(2 + signs.shape[1] * size), np.log(size * normalised(seen + 0.5)).ravel()])
    trust, of_signs, transitions = parts(_minimise(loss, start))
    return trust.clip(0), of_signs, transitions


def _minimise(loss: Callable[[Floats], tuple[float, Floats]], weights: Floats) -> Floats:
    """L-BFGS, on a loss and its slope with the penalties added. The first two weights are trusts."""
    penalties = np.where(np.arange(len(weights)) < 2, TRUST_PENALTY, BLEND_PENALTY)

    def penalised(weights: Floats) -> tuple[float, Floats]:
        value, slope = loss(weights)
        return value + float(penalties @ weights**2) / 2, slope + penalties * weights

    value, slope = penalised(weights)
    history: deque[tuple[Floats, Floats]] = deque(maxlen=20)
    for _ in range(STEPS):
        step = -_curved(slope, history)
        step /= max(1, np.abs(step).max())
        for _ in range(20):
            new_value, new_slope = penalised(weights + step)
            if new_value <= value + 1e-4 * slope @ step:
                break
            step /= 2
        else:
            break
        if step @ (new_slope - slope) < 1e-8:
            break
        history.append((step, new_slope - slope))
        weights, value, slope = weights + step, new_value, new_slope
    return weights


def _curved(slope: Floats, history: Sequence[tuple[Floats, Floats]]) -> Floats:
    """The slope, divided by the curvature that the last steps and their changes of slope imply."""
    shares = []
    for step, change in reversed(history):
        shares.append(step @ slope / (step @ change))
        slope = slope - shares[-1] * change
    if history:
        step, change = history[-1]
        slope = slope * (step @ change) / (change @ change)
    for (step, change), share in zip(history, reversed(shares), strict=True):
        slope = slope + step * (share - change @ slope / (step @ change))
    return slope
