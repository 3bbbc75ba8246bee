"""Finished stories with sentences planted out of place, as examples for the order ranker."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from storylint.ordering.cohesion import leans_back
from storylint.ordering.runs import LEDE
from storylint.story.analysis import Analysis

Row = dict[str, Any]
# Of stories and of incident reports.
OPENING = (["Background"], ["Problem"], ["Impact"])
CLOSING = (["Solution"], ["Benefit"], ["Lesson"], ["Follow_Up"])
MARKS = {"item": "- ", "quote": "> "}


def organisation(document: str) -> str:
    """Who published a document of the corpus. A model-written one stands alone."""
    return document if document.startswith("written--") else document.partition("--")[0]


def in_three_parts(rows: Sequence[Row]) -> Iterator[str]:
    """A story as what led to the work, the work and what came of it: in three paragraphs, and in three sections."""
    work = [index for index, row in enumerate(rows) if row["categories"] == ["Solution"]]
    if work and 1 < work[0] < work[-1] < len(rows) - 2:
        cuts = pairwise((0, work[0], work[-1] + 1, len(rows)))
        parts = [" ".join(row["text"] for row in rows[start:stop]) for start, stop in cuts]
        yield "\n\n".join(["# A story", *parts])
        yield "# A story\n\n## Challenge\n\n{}\n\n## Solution\n\n{}\n\n## Results\n\n{}".format(*parts)


def as_markdown(rows: Sequence[Row], with_headings: bool) -> tuple[str, list[int]]:
    """The text, and where each row starts in it."""
    text, starts = "", []
    for row, previous in zip(rows, [None, *rows], strict=False):
        if with_headings and row["heading"] and (previous is None or previous["heading"] != row["heading"]):
            text += f"\n\n{'#' if previous is None else '##'} {row['heading']}"
        text += " " if previous and previous["block"] == row["block"] else f"\n\n{MARKS.get(row['kind'], '')}"
        starts.append(len(text))
        text += row["text"]
    return text, starts


def rows_of(analysis: Analysis) -> list[Row]:
    """A text that nobody labelled, with the model's categories. Its tables, timeline and summary stay as they are."""
    document = analysis.document
    return [
        {
            "text": sentence.text,
            "categories": list(label.categories) if role == "body" and sentence.kind != "cell" else [],
            "heading": "" if sentence.heading is None else document.headings[sentence.heading].text,
            "block": sentence.block,
            "kind": sentence.kind if role == "body" else "cell",
        }
        for sentence, label, role in zip(document.sentences, analysis.labels, analysis.roles, strict=True)
    ]


def _is_plain(row: Row) -> bool:
    text = row["text"]
    return len(text) > 30 and text[0].isupper() and text.endswith(".") and not set(text) & set('"“”')


def _is_open_after(rows: Sequence[Row], index: int) -> bool:
    """Whether a sentence could follow this one: it ends with a full stop, outside any quotation."""
    so_far = "".join(row["text"] for row in rows[: index + 1] if row["block"] == rows[index]["block"])
    is_prose = rows[index]["kind"] not in ("quote", "cell")
    return so_far.endswith(".") and is_prose and sum(map(so_far.count, '"“”')) % 2 == 0


def choose(rows: Sequence[Row], rng: random.Random) -> tuple[range, int] | None:
    """A sentence, or a short run, and one at the wrong end for it to follow."""
    size = len(rows)
    kinds = {i: OPENING if i < 0.45 * size else CLOSING for i in range(size)}
    sources = [
        i for i, r in enumerate(rows) if r["categories"] in kinds[i] and _is_plain(r) and not leans_back(r["text"])
    ]
    if not sources:
        return None
    source = rng.choice(sources)
    end = source + 1
    while end < size and _is_plain(rows[end]) and rows[end]["categories"] in kinds[source] and rng.random() < 0.15:
        end += 1
    if kinds[source] is OPENING:
        zone = range(max(int(0.8 * size), end), size)
    elif ["Benefit"] in (row["categories"] for row in rows[source:end]):
        zone = range(LEDE - 1, int(0.3 * size))
    else:
        zone = range(int(0.22 * size))
    places = [index for index in zone if _is_open_after(rows, index)]
    return (range(source, end), rng.choice(places)) if places else None


def planted_order(size: int, run: range, after: int) -> list[int]:
    order = [index for index in range(size) if index not in run]
    at = order.index(after) + 1
    return [*order[:at], *run, *order[at:]]
