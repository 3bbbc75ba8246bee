"""Labelled documents, cut into folds by organisation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from corpus import GROUP_GENRES, digest, is_held_out, read_documents, read_rows

FOLDS = 4
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Story:
    genre: str
    # One of the corpus's groups, or `drafts`.
    group: str
    rows: list[Row]
    fold: int
    # Whether the encoder was trained on it, and so is too sure of it.
    is_seen: bool

    @property
    def suits_teacher(self) -> bool:
        """The encoder was trained on thousands of model-written achievements, and reads those far better."""
        return self.group != "written"

    @property
    def texts(self) -> list[str]:
        return [row["text"] for row in self.rows]


def _source(document: str, group: str) -> str:
    """A published document is named `organisation--title`. Any other is a source of its own."""
    return document.partition("--")[0] if group != "written" else document


def _folds(documents: list[list[Row]], group: str) -> Iterator[int]:
    """All of an organisation's documents share a fold, and the folds are as even as that allows."""
    sizes = Counter(_source(row["doc"], group) for rows in documents for row in rows)
    totals, folds = [0] * FOLDS, {}
    for source in sorted(sizes, key=lambda source: (-sizes[source], digest(source))):
        folds[source] = totals.index(min(totals))
        totals[folds[source]] += sizes[source]
    return (folds[_source(rows[0]["doc"], group)] for rows in documents)


def read_stories(corpus: Path, added: Path) -> Iterator[Story]:
    for group, genre in GROUP_GENRES.items():
        documents = read_documents(corpus, group)
        for rows, fold in zip(documents, _folds(documents, group), strict=True):
            yield Story(genre, group, rows, fold, is_seen=not is_held_out(rows[0]["doc"]))
        if (path := added / "drafts" / f"{group}.jsonl").exists():
            drafts = [list(rows) for _, rows in groupby(read_rows(path), lambda row: row["doc"])]
            for rows, fold in zip(drafts, _folds(drafts, group), strict=True):
                yield Story(genre, "drafts", rows, fold, is_seen=False)
