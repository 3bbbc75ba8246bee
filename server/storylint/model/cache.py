"""The model's readings in the user's cache folder. `docs/privacy.md` says what they could tell."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from storylint.model.reading import Reading
from storylint.model.store import SCHEMA, Store

T = TypeVar("T")
MAX_BYTES = 200_000_000
# How many readings are written at once, which is as far as the file can pass its bound.
BATCH = 200
# How long to wait for another program's write, and then how long to do without a file that could not be used.
WAIT_SECONDS, REST_SECONDS = 0.5, 20


def cache_file() -> Path:
    return user_cache_path("storylint", appauthor=False) / "readings-1.sqlite"


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


class DiskCache:
    """It never raises: whatever is wrong with the file, the model can read the sentences again.

    The file is open only while it is used, so it may be deleted at any time.
    """

    def __init__(self, fingerprint: bytes) -> None:
        self._fingerprint, self._rests_until = fingerprint, 0.0
        self._lock = threading.Lock()

    def recall(self, texts: Sequence[str]) -> dict[str, Reading]:
        return self._attempt(lambda store: store.recall(texts)) or {}

    def keep(self, readings: Sequence[Reading]) -> None:
        def keep_within_bound(store: Store) -> None:
            for start in range(0, len(readings), BATCH):
                store.keep(readings[start : start + BATCH])
                store.shrink(MAX_BYTES)

        self._attempt(keep_within_bound)

    def _attempt(self, work: Callable[[Store], T]) -> T | None:
        """After any fault but another program's lock, it starts a new file and tries once more."""
        with self._lock:
            if time.monotonic() < self._rests_until:
                return None
            for _ in range(2):
                try:
                    with _opened(cache_file()) as database:
                        return work(Store(database, self._fingerprint))
                # SQLite's own message may quote bytes that are no text; and a user may have no home folder.
                except (sqlite3.Error, OSError, ValueError, RuntimeError) as error:
                    if _is_busy(error):
                        break
                    _discard()
            self._rests_until = time.monotonic() + REST_SECONDS
        return None


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.touch(0o600)
    with closing(sqlite3.connect(file, timeout=WAIT_SECONDS)) as database:
        # A kill is safe without waiting for the disk. A power cut may do damage, which is noticed.
        database.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
        yield database


def _discard() -> None:
    with suppress(OSError, RuntimeError):
        for path in (Path(f"{cache_file()}-journal"), cache_file()):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
