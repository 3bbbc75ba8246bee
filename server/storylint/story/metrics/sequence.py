"""A story as a sequence of categories: its perplexity under a profile, and its entropy."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

START, END, NONE = "^", "$", "None"
# Of the unigram, bigram and trigram estimates. The first keeps a sequence that was never seen from being impossible.
WEIGHTS = (0.2, 0.4, 0.4)


def symbols(categories: Sequence[Sequence[str]]) -> list[str]:
    """Each sentence stands for its likeliest category."""
    return [names[0] if names else NONE for names in categories]


def trigrams(sequence: Sequence[str]) -> Counter[str]:
    padded = [START, START, *sequence, END]
    return Counter(" ".join(padded[i : i + 3]) for i in range(len(padded) - 2))


def perplexity(sequence: Sequence[str], learned: Mapping[str, float], category_count: int) -> float | None:
    """Interpolates add-one estimates of orders one to three. The end of the story is a symbol too."""
    if not sequence:
        return None
    grams: dict[tuple[str, ...], float] = {}
    contexts: dict[tuple[str, ...], float] = {}
    for trigram, count in learned.items():
        parts = tuple(trigram.split())
        for gram in (parts[2:], parts[1:], parts):
            grams[gram] = grams.get(gram, 0) + count
            contexts[gram[:-1]] = contexts.get(gram[:-1], 0) + count
    outcomes = category_count + len((NONE, END))
    surprise = 0.0
    for trigram, count in trigrams(sequence).items():
        parts = tuple(trigram.split())
        estimates = (
            (grams.get(g, 0) + 1) / (contexts.get(g[:-1], 0) + outcomes) for g in (parts[2:], parts[1:], parts)
        )
        surprise -= count * math.log(sum(weight * p for weight, p in zip(WEIGHTS, estimates, strict=True)))
    return math.exp(surprise / (len(sequence) + 1))


def entropy(sequence: Sequence[str]) -> float | None:
    """Bits of uncertainty about the next category given this one. Low when like sentences stand together."""
    if len(sequence) < 2:
        return None
    firsts = Counter(sequence[:-1])
    pairs = Counter(pairwise(sequence))
    return sum(count * math.log2(firsts[first] / count) for (first, _), count in pairs.items()) / (len(sequence) - 1)
