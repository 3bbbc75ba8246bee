"""Sentences labelled for an editor's points, and sets of sentences that answer or repeat each other."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from corpus import digest, is_held_out, read_documents, read_rows

from storylint.document import parse

# The codes of data/points/README.md.
POINTS = {
    "V": "vague",
    "H": "hype",
    "L": "list",
    "N": "note",
    "P": "blame",
    "E": "human_error",
    "M": "slip",
    "G": "gap",
    "A": "vague_action",
    "T": "prevention",
    "R": "readiness",
    "D": "done",
}
_OF_STORIES = "VHLN"
_NOTED = {
    "claim/vague": "V",
    "claim/hype": "H",
    "reader/list": "L",
    "reader/leftover": "N",
    "blame/person": "P",
    "blame/human-error": "E",
    "action/vague": "A",
}
# A sentence with one of a pair may fairly be given the other.
_AKIN = ("VH", "PE")


class Marked(NamedTuple):
    text: str
    # `published`, `written` or `draft`.
    source: str
    has: str
    lacks: str
    is_held_out: bool


class Relation(NamedTuple):
    kind: str
    anchor: str
    match: str
    misses: tuple[str, ...]
    is_held_out: bool


def akin_to(code: str) -> str:
    return next((both for both in _AKIN if code in both), code)


def _without(codes: str, others: str) -> str:
    return "".join(code for code in codes if code not in others)


def _published(corpus: Path, added: Path) -> Iterator[Marked]:
    given = dict(line.split("\t") for line in (added / "points" / "corpus.tsv").read_text("utf-8").splitlines())
    notes = (
        note for row in read_rows(corpus / "labels" / "slips.train.jsonl") for note in row["notes"] if note["sure"]
    )
    audited = [(quote, _NOTED[note["kind"]]) for note in notes if note["kind"] in _NOTED for quote in note["quotes"]]
    for group, judged in (("stories", _OF_STORIES), ("incidents", "".join(POINTS))):
        for row in (row for rows in read_documents(corpus, group) for row in rows):
            noted = "".join(code for quote, code in audited if quote in row["text"]) if group == "incidents" else ""
            # An editor who reads the whole report marks "Consider…" and "Look into…" more often than not.
            codes = noted or given.get(digest(row["text"]), "").replace("A?", "A")
            # An action that may be either of two kinds is surely no hype.
            unsure = "ATRD" if "?" in codes and set(codes) & set("ATRD") else ""
            has = "" if "?" in codes else codes
            yield Marked(row["text"], "published", has, _without(judged, codes + unsure), is_held_out(row["doc"]))


def _written(added: Path) -> Iterator[Marked]:
    for path in sorted((added / "points").glob("written-*.tsv")):
        for codes, text in (line.split("\t") for line in path.read_text("utf-8").splitlines()):
            yield Marked(text, "written", codes.strip("-"), _without("".join(POINTS), codes), is_held_out(text))


def _drafted(pair: dict[str, Any], held_out: bool) -> Iterator[Marked]:
    """A draft's noted sentences have their note's code, and a final's have none that an editor would mark."""
    judged = "".join(_NOTED.values()) if pair["genre"] == "incident" else _OF_STORIES
    for sentence in parse(pair["final"], "markdown").sentences:
        yield Marked(sentence.text, "draft", "", judged, held_out)
    quoted = [
        (note["kind"], pair["draft"].index(quote), len(quote)) for note in pair["notes"] for quote in note["quotes"]
    ]
    for sentence in parse(pair["draft"], "markdown").sentences:
        kinds = (kind for kind, start, length in quoted if start < sentence.end and sentence.start < start + length)
        if has := "".join(sorted({_NOTED.get(kind, "") for kind in kinds})):
            yield Marked(sentence.text, "draft", has, _without(judged, "".join(map(akin_to, has))), held_out)


def read_pairs(corpus: Path, added: Path) -> Iterator[tuple[dict[str, Any], bool]]:
    """Each draft with its final and an editor's notes, and whether it is held out."""
    for name in ("training", "validation"):
        yield from ((pair, name == "validation") for pair in read_rows(added / "pairs" / f"{name}.jsonl"))
    for row in read_rows(corpus / "labels" / "notes.train.jsonl"):
        paths = {side: corpus / "pairs" / "train" / f"{row['id']}.{side}.md" for side in ("draft", "final")}
        yield row | {side: path.read_text("utf-8") for side, path in paths.items()}, True


def marked_sentences(corpus: Path, added: Path) -> list[Marked]:
    drafted = (marked for pair, held_out in read_pairs(corpus, added) for marked in _drafted(pair, held_out))
    return [*_published(corpus, added), *_written(added), *drafted]


def relations(added: Path) -> list[Relation]:
    return [
        Relation(path.stem, anchor, match, tuple(misses), is_held_out(anchor))
        for path in sorted((added / "meaning").glob("*.tsv"))
        for anchor, match, *misses in (line.split("\t") for line in path.read_text("utf-8").splitlines())
    ]
