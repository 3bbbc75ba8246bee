"""Work on every sentence, done a batch at a time, so that a keystroke redoes only the batch that it touches."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from itertools import chain
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
# How many items a batch has, and for how many batches each piece of work is remembered.
SIZE, KEPT = 64, 48


def by_batch(work: Callable[[tuple[T, ...]], R]) -> Callable[[Sequence[T]], list[R]]:
    """A result for each batch, of which there is always one. `work` is pure, and nobody may change what it returns."""
    remembered = lru_cache(maxsize=KEPT)(work)

    @wraps(work)
    def results(items: Sequence[T]) -> list[R]:
        return [remembered(tuple(items[start : start + SIZE])) for start in range(0, len(items) or 1, SIZE)]

    return results


def for_each(work: Callable[[T], R]) -> Callable[[Sequence[T]], list[R]]:
    """As `map`."""

    @by_batch
    def batches(batch: tuple[T, ...]) -> list[R]:
        return [work(item) for item in batch]

    return lambda items: list(chain.from_iterable(batches(items)))


def places_where(test: Callable[[T], object]) -> Callable[[Sequence[T]], list[int]]:
    """The indices of the items that pass."""

    @by_batch
    def batches(batch: tuple[T, ...]) -> list[int]:
        return [place for place, item in enumerate(batch) if test(item)]

    return lambda items: [SIZE * number + place for number, batch in enumerate(batches(items)) for place in batch]
