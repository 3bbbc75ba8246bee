"""Proposes the parts of a genre whose documents share no headings.

Clustering sentences by likeness finds topics. So each document is first cut into equal parts, and the cuts then move
to where the sentences change, as judged from the parts of the other documents. A topic fills a whole document, tells
nothing of where a sentence stands, and so is never learned.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from storylint.facts.lexicon import STOP_WORDS
from storylint.library.genre.fitting import Indices, Table, cue_table, drawn, ridge, shared_cues, signal_scales, thinned
from storylint.library.terms import MIN_DOCUMENTS
from storylint.model.reading import Reading
from storylint.story.own.classifier import Floats, along_chain, cues_of, signals_of, softmax

FEWEST, MOST = 3, 6
MAX_SENTENCES, MAX_SENTENCES_OF_ONE, MAX_CUES = 2000, 100, 1000
FOLDS, ROUNDS, PENALTY = 5, 4, 6
# In log-odds: the trust in what a sentence says, the pull of a part's usual place, and the costs of a step on and back.
TRUST, PULL, STEP_ON, STEP_BACK = 4, 10, 0.75, 3
# There are more than the fewest parts only if each is this large, and is told from the next this often, 0.5 by chance.
SMALLEST_SHARE, SENTENCES_OF_A_PART, DISTINCT = 0.04, 2, 0.58
WORDS, EXAMPLES, EXAMPLE_CHARACTERS = 8, 3, range(30, 200)


@dataclass(frozen=True)
class Cluster:
    # The most typical first. Three documents or more use each.
    words: tuple[str, ...]
    # The team's own sentences: to be shown, and never stored.
    examples: tuple[str, ...]


def propose_clusters(documents: Sequence[Sequence[Reading]]) -> tuple[list[list[int]], list[Cluster]]:
    """Each sentence's cluster, numbered in their usual order. Only a handful of sentences give fewer than three."""
    distinct = list(drawn(documents))
    if not distinct:
        return [[] for _ in documents], []
    sample = _Sample(documents, distinct)
    shares = sample.best_parts()
    centres, weights = _centres(shares, sample.places), sample.weights(shares)
    opinions = [sample.table(own) @ weights[sample.folds.get(index, 0)] for index, own in enumerate(documents)]
    parts = [_shares(own, _places(len(own)), centres).argmax(1) for own in opinions]

    every, places = np.concatenate(parts), np.concatenate([_places(len(own)) for own in parts])
    order = sorted(np.unique(every).tolist(), key=lambda part: places[every == part].mean())
    words = _typical_words([documents[index] for index in distinct], [parts[index] for index in distinct])
    clusters = [Cluster(words.get(part, ()), _examples(documents, parts, opinions, part)) for part in order]
    return [[order.index(part) for part in own.tolist()] for own in parts], clusters


def _places(count: int) -> Floats:
    return (np.arange(count) + 0.5) / max(count, 1)


def _centres(shares: Floats, places: Floats) -> Floats:
    return np.asarray(places @ shares / (shares.sum(0) + 1e-9))


def _shares(opinions: Floats, places: Floats, centres: Floats) -> Floats:
    """How far each sentence of one document belongs to each part."""
    steps = np.arange(len(centres)) - np.arange(len(centres))[:, None]
    evidence = softmax(TRUST * opinions - PULL * (places[:, None] - centres) ** 2)
    return along_chain(evidence, -np.where(steps < 0, STEP_BACK, STEP_ON * steps))


class _Sample:
    """The sentences that the parts are learned from, end to end."""

    def __init__(self, documents: Sequence[Sequence[Reading]], order: Sequence[int]) -> None:
        readings: list[Reading] = []
        self._lengths: list[int] = []
        # By the index of a document.
        self.folds: dict[int, int] = {}
        for rank, index in enumerate(order):
            kept = thinned(np.arange(len(documents[index])), MAX_SENTENCES_OF_ONE)
            readings += [documents[index][i] for i in kept]
            self._lengths.append(len(kept))
            self.folds[index] = rank % FOLDS
            if len(readings) >= MAX_SENTENCES:
                break
        self.places = np.concatenate([_places(length) for length in self._lengths])
        owners = np.arange(len(self._lengths)).repeat(self._lengths)
        self._left_out = [owners % FOLDS == fold for fold in range(min(FOLDS, len(self._lengths)))]
        self._vocabulary = shared_cues([cues_of(reading.text) for reading in readings], owners.tolist())[:MAX_CUES]
        self._scales = signal_scales(np.array([signals_of(reading) for reading in readings], np.float32), readings[0])
        self._mean = np.zeros(len(self._scales) + len(self._vocabulary), np.float32)
        self._mean = self.table(readings).mean(0)
        self._table = self.table(readings)

    def table(self, readings: Sequence[Reading]) -> Table:
        signals = np.array([signals_of(reading) for reading in readings], np.float32).reshape(-1, len(self._scales))
        cues = cue_table([cues_of(reading.text) for reading in readings], self._vocabulary)
        return np.asarray(np.hstack([signals * self._scales, cues]) - self._mean)

    def weights(self, shares: Floats) -> list[Floats]:
        """For each fold, what the others say of the parts."""
        if len(self._left_out) == 1:
            return [np.zeros((len(self._mean), shares.shape[1]))]
        truths = shares.astype(np.float32)
        return [ridge(self._table[~out], truths[~out], [PENALTY])[0].astype(float) for out in self._left_out]

    def best_parts(self) -> Floats:
        """Each sentence's shares in as many parts as can be told apart."""
        votes = self._votes()
        most = min(MOST, int(np.median(self._lengths)) // SENTENCES_OF_A_PART)
        for count in range(most, FEWEST, -1):
            if self._are_distinct(shares := self._parts(votes, count), votes):
                return shares
        return self._parts(votes, FEWEST)

    def _votes(self) -> Table:
        """Ridge regression, solved once: how much each sentence of the other folds says of each sentence."""
        likeness = self._table @ self._table.T
        votes = np.zeros_like(likeness)
        for out in self._left_out:
            among = likeness[np.ix_(~out, ~out)] + PENALTY * np.eye((~out).sum(), dtype=np.float32)
            votes[np.ix_(out, ~out)] = np.linalg.solve(among, likeness[np.ix_(~out, out)]).T
        return votes

    def _parts(self, votes: Table, count: int) -> Floats:
        shares: Floats = np.eye(count)[(self.places * count).astype(int)]
        spans = [slice(*span) for span in pairwise(np.cumsum([0, *self._lengths]))]
        for _ in range(ROUNDS):
            opinions, centres = _opinions(votes, shares), _centres(shares, self.places)
            shares = np.concatenate([_shares(opinions[span], self.places[span], centres) for span in spans])
        return shares

    def _are_distinct(self, shares: Floats, votes: Table) -> bool:
        """Whether what sentences say tells each part's usual stretch from the next. Their labels would agree anyway."""
        sizes = np.bincount(shares.argmax(1), minlength=shares.shape[1]) / len(shares)
        stretches, opinions = np.searchsorted(sizes.cumsum(), self.places), _opinions(votes, shares)
        for part, following in pairwise(range(len(sizes))):
            lead = opinions[:, part] - opinions[:, following]
            wins = lead[stretches == part, None] > lead[stretches == following]
            # Among few sentences, luck alone reaches two standard errors above chance.
            if not wins.size or wins.mean() < max(DISTINCT, 0.5 + 2 * np.sqrt(sum(wins.shape) / 12 / wins.size)):
                return False
        return bool(sizes.min() >= SMALLEST_SHARE)


def _opinions(votes: Table, shares: Floats) -> Floats:
    return np.asarray(votes @ (shares - shares.mean(0)).astype(np.float32), float)


def _typical_words(documents: Sequence[Sequence[Reading]], parts: Sequence[Indices]) -> dict[int, tuple[str, ...]]:
    """For each part, the words that most exceed their share, counting a document once."""
    counts: dict[int, Counter[str]] = {}
    for readings, own in zip(documents, parts, strict=True):
        for part in set(own.tolist()):
            cues = {cue for index in np.flatnonzero(own == part).tolist() for cue in cues_of(readings[index].text)}
            words = (cue for cue in cues - STOP_WORDS if cue.isalpha() and len(cue) > 1)
            counts.setdefault(part, Counter()).update(words)
    overall = sum(counts.values(), Counter[str]())

    def typical(own: Counter[str]) -> tuple[str, ...]:
        share = own.total() / max(overall.total(), 1)
        shared = sorted(word for word in own if own[word] >= MIN_DOCUMENTS)
        excess = {word: (own[word] - share * overall[word]) / overall[word] ** 0.5 for word in shared}
        return tuple(sorted((word for word in shared if excess[word] > 0), key=lambda word: -excess[word])[:WORDS])

    return {part: typical(own) for part, own in counts.items()}


def _examples(
    documents: Sequence[Sequence[Reading]], parts: Sequence[Indices], opinions: Sequence[Floats], part: int
) -> tuple[str, ...]:
    """The most typical sentences of a readable length, one from a document."""
    best = []
    for readings, own, scores in zip(documents, parts, opinions, strict=True):
        texts = {index: readings[index].text for index in np.flatnonzero(own == part).tolist()}
        ranked = [(len(text) in EXAMPLE_CHARACTERS, scores[index, part], text) for index, text in texts.items()]
        best += [max(ranked)] if ranked else []
    return tuple(dict.fromkeys(text for *_, text in sorted(best, reverse=True)))[:EXAMPLES]
