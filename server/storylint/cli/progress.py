"""Progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def tracked(items: Sequence[T]) -> Iterator[T]:
    """With a bar, if standard error is a terminal."""
    yield from tqdm(items, unit=" stories", disable=None, leave=False)


@contextmanager
def staged_bar() -> Iterator[Callable[[str, int, int], None]]:
    with tqdm(unit=" stories", disable=None, leave=False) as bar:

        def show(stage: str, done: int, total: int) -> None:
            if done == 1:
                bar.set_description(stage, refresh=False)
                bar.reset(total)
            bar.update()

        yield show


def print_json_progress(stage: str, done: int, total: int) -> None:
    print(json.dumps({"stage": stage, "done": done, "total": total}), file=sys.stderr, flush=True)
