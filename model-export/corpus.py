"""Labelled sentences: the corpus's `train` labels, and the ones added in `data/`."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

CODES = {
    "story": {
        "B": "Background",
        "P": "Problem",
        "E": "Expert_Knowledge",
        "S": "Solution",
        "R": "Benefit",
        "A": "Client_Appreciation",
    },
    "incident": {
        "B": "Background",
        "I": "Impact",
        "D": "Detection",
        "C": "Cause",
        "R": "Resolution",
        "L": "Lesson",
        "F": "Follow_Up",
    },
}
CATEGORIES = {genre: list(codes.values()) for genre, codes in CODES.items()}
OUTPUTS = [(genre, name) for genre, names in CATEGORIES.items() for name in names]
GENRES = [*CATEGORIES, "other"]
MARKER_KINDS = ["Skill", "Role", "Task", "Concept"]
GROUP_GENRES = {"stories": "story", "written": "story", "incidents": "incident"}
VALIDATION_PERCENT = 13
# A story is cut into this many equal parts, and the model guesses which one a sentence comes from.
PLACES = 5

MarkerSpan = tuple[str, int, int]


@dataclass(frozen=True)
class Example:
    text: str
    genre: str
    group: str
    document: str = ""
    categories: tuple[str, ...] = ()
    # None where nobody marked spans, which is not the same as having none.
    markers: tuple[MarkerSpan, ...] | None = None
    place: int | None = None


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def is_held_out(document: str) -> bool:
    """A story and its brief share sentences, so they fall on the same side."""
    return int(digest(document.removesuffix("-brief")), 16) % 100 < VALIDATION_PERCENT


def read_rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def read_documents(corpus: Path, group: str) -> list[list[dict[str, Any]]]:
    rows = read_rows(corpus / "labels" / f"{group}.train.jsonl")
    return [list(members) for _, members in groupby(rows, lambda row: row["doc"])]


def _marker_spans(corpus: Path, added: Path) -> dict[str, tuple[MarkerSpan, ...]]:
    """Spans by the digest of their sentence: `data/` holds no text of the corpus."""
    spans = {
        row["digest"]: tuple((kind, start, end) for kind, start, end in row["markers"])
        for path in sorted(added.glob("markers*.jsonl"))
        for row in read_rows(path)
    }
    for row in read_rows(corpus / "labels" / "markers.train.jsonl"):
        spans[digest(row["text"])] = tuple((m["kind"], m["start"], m["end"]) for m in row["markers"])
    return spans


def corpus_examples(corpus: Path, added: Path) -> tuple[list[Example], list[Example]]:
    """The training and the validation sentences, cut by document."""
    spans = _marker_spans(corpus, added)
    sides: dict[bool, list[Example]] = defaultdict(list)
    for group, genre in GROUP_GENRES.items():
        for rows in read_documents(corpus, group):
            for index, row in enumerate(rows):
                text, document = row["text"], row["doc"]
                place = PLACES * index // len(rows) if genre == "story" else None
                example = Example(
                    text, genre, group, document, tuple(row["categories"]), spans.get(digest(text)), place
                )
                sides[is_held_out(document)].append(example)
    held_out = {example.text for example in sides[True]}
    return [example for example in sides[False] if example.text not in held_out], sides[True]


def added_examples(added: Path) -> Iterator[Example]:
    """The model-written, model-labelled sentences in a folder."""
    for group, genre in GROUP_GENRES.items():
        for path in sorted(added.glob(f"{group}*.tsv")):
            for line in path.read_text("utf-8").splitlines():
                codes, text = line.split("\t")
                yield Example(text, genre, "added", categories=tuple(CODES[genre][c] for c in codes if c != "O"))
    for path in sorted(added.glob("other*.txt")):
        for text in path.read_text("utf-8").splitlines():
            yield Example(text, "other", "added")
