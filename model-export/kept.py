"""What a frozen model says of each sentence, kept on disk between runs."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
# A sentence -> a row for each of its tokens.
States = dict[str, NDArray[np.float16]]
# A run that is stopped loses at most this many sentences.
_AT_ONCE = 256


def kept(path: Path, texts: Iterable[str], read: Callable[[Sequence[str]], Iterable[T]]) -> dict[str, T]:
    """The file's name must hold a fingerprint of all that `read` depends on, other than the text."""
    path.parent.mkdir(parents=True, exist_ok=True)
    wanted = list(dict.fromkeys(texts))
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS kept (text TEXT PRIMARY KEY, said BLOB)")
        rows = (row for text in wanted for row in database.execute("SELECT * FROM kept WHERE text = ?", (text,)))
        found: dict[str, T] = {text: pickle.loads(said) for text, said in rows}
        missing = [text for text in wanted if text not in found]
        for batch in (missing[start : start + _AT_ONCE] for start in range(0, len(missing), _AT_ONCE)):
            found |= zip(batch, read(batch), strict=True)
            with database:
                database.executemany("REPLACE INTO kept VALUES (?, ?)", ((t, pickle.dumps(found[t])) for t in batch))
    return {text: found[text] for text in wanted}
