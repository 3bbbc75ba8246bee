"""The model's readings on disk, so that learning resumes after an interrupt and its memory stays flat."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import blake2s
from pathlib import Path

import numpy as np

from storylint.errors import StorylintError
from storylint.model.encoder import Model
from storylint.model.reading import Reading
from storylint.model.tokens import TAGS

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS readings (
    key BLOB PRIMARY KEY, categories BLOB, genres BLOB, words BLOB, tags BLOB, considered BLOB,
    places BLOB, embedding BLOB, points BLOB, foci BLOB, meaning BLOB
);
CREATE TEMP TABLE tally (kind TEXT, term TEXT, uses INT, documents INT, PRIMARY KEY (kind, term));
"""


def _blobs(reading: Reading, is_whole: bool) -> Iterator[bytes | None]:
    needed = (reading.categories, reading.genres, reading.words, reading.tags, reading.considered)
    others = (reading.places, reading.embedding, reading.points, reading.foci, reading.meaning)
    arrays = (*needed, *(array if is_whole else None for array in others))
    return (None if array is None else array.tobytes() for array in arrays)


class Journal:
    """Holds no draft text: readings are keyed by a hash, and term counts are in a table that dies with the process."""

    def __init__(self, database: sqlite3.Connection, model: Model, is_whole: bool) -> None:
        """Only a team's own categories need a reading whole, which makes the file several times larger."""
        self._database, self._model, self._is_whole = database, model, is_whole
        # A model keeps its id when its heads are fitted again.
        self._salt = f"{model.manifest.checksums}{is_whole}"

    def _key(self, text: str) -> bytes:
        return blake2s(f"{self._salt}{text}".encode(errors="replace"), digest_size=16).digest()

    def _stored(self, text: str) -> Reading | None:
        row = self._database.execute("SELECT * FROM readings WHERE key = ?", (self._key(text),)).fetchone()
        if row is None:
            return None
        _, categories, genres, words, tags, considered, places, embedding, points, foci, meaning = row
        return Reading(
            text,
            np.frombuffer(categories, np.float32),
            np.frombuffer(genres, np.float32),
            words=np.frombuffer(words, np.int32).reshape(-1, 2),
            tags=np.frombuffer(tags, np.float16).reshape(-1, len(self._model.manifest.tag_biases), len(TAGS)),
            places=np.frombuffer(places or b"", np.float32),
            embedding=np.frombuffer(embedding or b"", np.float16),
            points=points and np.frombuffer(points, np.float32),
            foci=foci and np.frombuffer(foci, np.int32),
            meaning=meaning and np.frombuffer(meaning, np.float16),
            considered=considered and np.frombuffer(considered, np.float32),
        )

    def read_all(self, texts: Sequence[str]) -> list[Reading]:
        stored = [self._stored(text) for text in texts]
        fresh = self._model.read_all([text for text, reading in zip(texts, stored, strict=True) if reading is None])
        rows = ((self._key(r.text), *_blobs(r, self._is_whole)) for r in fresh)
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO readings VALUES (?,?,?,?,?,?,?,?,?,?,?)", rows)
        unstored = iter(fresh)
        return [reading or next(unstored) for reading in stored]

    def count(self, kind: str, uses: Iterable[tuple[str, int]]) -> None:
        """Add one document's terms."""
        self._database.executemany(
            "INSERT INTO tally VALUES (?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET uses = uses + excluded.uses, documents = documents + 1",
            ((kind, term, times) for term, times in uses),
        )

    def common(self, kind: str, min_documents: int, limit: int) -> Iterator[tuple[str, int, int]]:
        """Each term with its uses and documents, the most widely used first."""
        query = (
            "SELECT term, uses, documents FROM tally WHERE kind = ? AND documents >= ? ORDER BY documents DESC, term"
        )
        return self._database.execute(f"{query} LIMIT ?", (kind, min_documents, limit))


@contextmanager
def open_journal(path: Path, model: Model, is_whole: bool = False) -> Iterator[Journal]:
    """The disk may fill, or the file prove damaged, at any time while it is open."""
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA)
            yield Journal(database, model, is_whole)
    except StorylintError:
        # After a refusal there is nothing to go on from.
        path.unlink(missing_ok=True)
        raise
    except sqlite3.Error as error:
        cure = "Make its folder writable and leave room on its disk, or delete it."
        raise StorylintError(f"{path}: cannot be used ({error}). {cure}") from error
