"""Readings in an SQLite table, each under a hash of its sentence and unreadable without that sentence."""

import sqlite3
import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from hashlib import blake2b, shake_256

import msgspec
import numpy as np

from storylint.model.reading import Reading

SCHEMA = """
PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS sealed (key BLOB PRIMARY KEY, used INTEGER, reading BLOB);
CREATE INDEX IF NOT EXISTS by_use ON sealed (used);
"""
# A use is recorded no more often than this, so that a second check writes nothing.
TOUCH_SECONDS = 600
_ARRAYS = [field.name for field in fields(Reading) if field.name != "text"]
_KEY_BYTES, _CHECK_BYTES = 16, 4


def _masked(data: bytes, secret: bytes) -> bytes:
    """Its own inverse. An embedding and the lengths of the words would give away much of a sentence."""
    mask = shake_256(secret).digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(mask, np.uint8)).tobytes()


def _check(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECK_BYTES)


def _sealed(reading: Reading, secret: bytes) -> bytes:
    arrays = (getattr(reading, name) for name in _ARRAYS)
    packed = msgspec.msgpack.encode([None if a is None else (a.dtype.str, a.shape, a.tobytes()) for a in arrays])
    return _masked(_check(packed) + packed, secret)


def _unsealed(sealed: object, secret: bytes, text: str) -> Reading | None:
    """None if it is damaged, which SQLite would not notice."""
    plain = _masked(sealed, secret) if isinstance(sealed, bytes) else b""
    if plain[:_CHECK_BYTES] != _check(packed := plain[_CHECK_BYTES:]):
        return None
    return Reading(text, *(a and np.ndarray(a[1], a[0], a[2]) for a in msgspec.msgpack.decode(packed)))


class Store:
    """`fingerprint` stands for everything but the sentence that a reading depends on."""

    def __init__(self, database: sqlite3.Connection, fingerprint: bytes) -> None:
        self._database, self._fingerprint = database, fingerprint

    def _key_and_secret(self, text: str) -> tuple[bytes, bytes]:
        digest = blake2b(self._fingerprint + text.encode(errors="surrogatepass")).digest()
        return digest[:_KEY_BYTES], digest[_KEY_BYTES:]

    def recall(self, texts: Iterable[str]) -> dict[str, Reading]:
        """Those that it has. A damaged one is dropped."""
        found = {}
        with self._database as database:
            database.execute("BEGIN")
            for text in texts:
                key, secret = self._key_and_secret(text)
                for [sealed] in database.execute("SELECT reading FROM sealed WHERE key = ?", (key,)).fetchall():
                    if reading := _unsealed(sealed, secret, text):
                        found[text] = reading
                    else:
                        database.execute("DELETE FROM sealed WHERE key = ?", (key,))
        return found

    def keep(self, readings: Sequence[Reading]) -> None:
        """Adds those that it lacks, and marks the others as used."""
        now, new, stale = int(time.time()), [], []
        with self._database as database:
            database.execute("BEGIN")
            for reading in readings:
                key, secret = self._key_and_secret(reading.text)
                query = "SELECT used BETWEEN ? AND ? FROM sealed WHERE key = ?"
                if (row := database.execute(query, (now - TOUCH_SECONDS, now, key)).fetchone()) is None:
                    new.append((key, secret, reading))
                elif not row[0]:
                    stale.append((now, key))
        rows = [(key, now, _sealed(reading, secret)) for key, secret, reading in new]
        # A transaction of its own, since one that has read cannot wait for its turn to write.
        with self._database as database:
            database.executemany("INSERT OR IGNORE INTO sealed VALUES (?, ?, ?)", rows)
            database.executemany("UPDATE sealed SET used = ? WHERE key = ?", stale)

    def shrink(self, most_bytes: int) -> None:
        """Drops the least recently used, a twentieth at a time. The file keeps its size, and their room is reused."""
        size = "SELECT (page_count - freelist_count) * page_size"
        size += " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        oldest = "SELECT rowid FROM sealed ORDER BY used, rowid LIMIT (SELECT count(*) / 20 + 1 FROM sealed)"
        with self._database as database:
            while database.execute(size).fetchone()[0] > most_bytes:
                if not database.execute(f"DELETE FROM sealed WHERE rowid IN ({oldest})").rowcount:
                    break
