"""The model's readings on disk, so that learning resumes after an interrupt and its memory stays flat."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from storylint.errors import StorylintError
from storylint.model.encoder import Model
from storylint.model.reading import Reading
from storylint.model.store import SCHEMA, Store

_SCHEMA = f"""
{SCHEMA}
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TEMP TABLE tally (kind TEXT, term TEXT, uses INT, documents INT, PRIMARY KEY (kind, term));
"""


def _trimmed(reading: Reading) -> Reading:
    places, embedding = reading.places[:0], reading.embedding[:0]
    return replace(reading, places=places, embedding=embedding, points=None, foci=None, meaning=None)


class Journal:
    """Holds no draft text: readings are sealed, and term counts are in a table that dies with the process.

    Unlike the user's cache it has no bound and cannot be turned off, since learning passes over a library many times.
    """

    def __init__(self, database: sqlite3.Connection, model: Model, is_whole: bool) -> None:
        """Only a team's own categories need a reading whole, which makes the file several times larger."""
        self._database, self._model, self._is_whole = database, model, is_whole
        self._store = Store(database, model.fingerprint + bytes([is_whole]))

    def read_all(self, texts: Sequence[str]) -> list[Reading]:
        stored = self._store.recall(texts)
        fresh = self._model.read_all([text for text in texts if text not in stored])
        self._store.keep(fresh if self._is_whole else [_trimmed(reading) for reading in fresh])
        stored.update((reading.text, reading) for reading in fresh)
        return [stored[text] for text in texts]

    def count(self, kind: str, uses: Iterable[tuple[str, int]]) -> None:
        """Add one document's terms."""
        with self._database:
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
