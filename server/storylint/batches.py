"""Work on every sentence, remembered so that a keystroke redoes only what it touches."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from itertools import compress, count
from typing import TypeVar

from storylint.memory import recall, remembered

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
# How many items a batch has.
SIZE = 64


def by_batch(work: Callable[[tuple[T, ...]], R]) -> Callable[[Sequence[T]], list[R]]:
    """A result for each batch, of which there is always one. For results that are costly to put together."""
    known = remembered(work)

    @wraps(work)
    def results(items: Sequence[T]) -> list[R]:
        return [known(tuple(items[start : start + SIZE])) for start in range(0, len(items) or 1, SIZE)]

    return results


def for_each(work: Callable[[T], R]) -> Callable[[Iterable[T]], list[R]]:
    """As `map`."""
    return lambda items: list(map(recall(work), items))


def places_where(test: Callable[[T], object]) -> Callable[[Iterable[T]], list[int]]:
    """The indices of the items that pass."""
    return lambda items: list(compress(count(), map(recall(test), items)))
