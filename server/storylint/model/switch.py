"""Whether the disk cache is used. It imports nothing heavy, since the server asks before the core has loaded."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NO_CACHE = "STORYLINT_NO_CACHE"
uses_disk = ContextVar("uses_disk", default=False)


def is_cache_allowed() -> bool:
    return os.environ.get(NO_CACHE, "") in ("", "0")


@contextmanager
def disk_cache() -> Iterator[None]:
    """Within this block, the checks that this thread makes use the cache, as the command line's do."""
    before = uses_disk.set(is_cache_allowed())
    try:
        yield
    finally:
        uses_disk.reset(before)
