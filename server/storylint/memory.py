"""Who owns what is remembered between checks, and how much there may be of it.

Whatever comes from a draft is kept in a `Memory`. In the editor each open draft has its own, which goes when the draft
is closed, and so has each message that is about no open draft. The command line and the Python API share one. What is
remembered is a pure function of its key, and nobody may change it, so forgetting costs only time.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

K = TypeVar("K", bound=Hashable)
R = TypeVar("R")
Ks = TypeVarTuple("Ks")
# A result is in proportion to what it came from, so its size is that of its key, in characters or items, and this.
_ENTRY = 50
# About fifty keystrokes' worth.
ROOM = 200_000
# More than a check takes in for each character of a draft, even of one whose sentences are a word or two long.
_A_CHARACTER = 200
_LONGEST_WORD = 80


def _size(key: object) -> int:
    parts = key if type(key) is tuple else (key,)
    return _ENTRY + sum([len(part) for part in parts if isinstance(part, (str, tuple))])


class _Table(dict[Any, Any]):
    """A dictionary, so that finding what is known runs no Python."""

    def __init__(self, work: Callable[[Any], Any], older: dict[Any, Any]) -> None:
        self._work, self._older = work, older

    def __missing__(self, key: object) -> object:
        if (result := self._older.get(key, self)) is self:
            result = self._work(key)
            _in_use.get().take_in(_size(key))
        self[key] = result
        return result

    def retire(self) -> None:
        self._older = {}


class Memory:
    """Two generations of results. When the newer is full, the older goes, except for what has been asked for since."""

    def __init__(self) -> None:
        self._newer: dict[object, _Table] = {}
        self._older: dict[object, _Table] = {}
        self._taken_in, self._most = 0, ROOM

    def use(self) -> None:
        """From now on, in this task or thread, and in the work that it hands on with its context."""
        _in_use.set(self)

    def table(self, work: Callable[[Any], Any]) -> _Table:
        if (table := self._newer.get(work)) is None:
            table = self._newer[work] = _Table(work, self._older.get(work) or {})
        return table

    def make_room(self, characters: int) -> None:
        """Before a check, so that no draft is too long to be remembered whole."""
        self._most = ROOM + _A_CHARACTER * characters
        if self._taken_in > ROOM:
            self._turn_over()

    def take_in(self, size: int) -> None:
        self._taken_in += size
        if self._taken_in > self._most:
            self._turn_over()

    def _turn_over(self) -> None:
        self._older, self._newer, self._taken_in = self._newer, {}, 0
        for table in list(self._older.values()):
            table.retire()


_in_use = ContextVar("memory", default=Memory())  # noqa: B039


def in_use() -> Memory:
    return _in_use.get()


def recall(work: Callable[[K], R]) -> Callable[[K], R]:
    """`work` as the memory in use has it, for a loop to call. It is not to be kept."""
    return _in_use.get().table(work).__getitem__


def remembered(work: Callable[[*Ks], R]) -> Callable[[*Ks], R]:
    def spread(key: tuple[*Ks]) -> R:
        return work(*key)

    @wraps(work)
    def recalled(*key: *Ks) -> R:
        result: R = _in_use.get().table(spread)[key]
        return result

    return recalled


class _Words(dict[str, Any]):
    def __init__(self, work: Callable[[str], Any], most: int) -> None:
        self._work, self._most = work, most

    def __missing__(self, word: str) -> object:
        result = self._work(word)
        if len(self) >= self._most:
            self.clear()
        if len(word) <= _LONGEST_WORD:
            self[word] = result
        return result


def by_word(most: int) -> Callable[[Callable[[str], R]], Callable[[str], R]]:
    """For what is true of a word in any draft. The process keeps this many, and nothing too long to be a word."""
    return lambda work: _Words(work, most).__getitem__
