"""Finished stories with sentences planted out of place, as examples for the order ranker."""

import random
from collections.abc import Sequence
from typing import Any

from storylint.ordering.cohesion import leans_back

Row = dict[str, Any]
OPENING, CLOSING = (["Background"], ["Problem"]), (["Solution"], ["Benefit"])
MARKS = {"item": "- ", "quote": "> "}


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


def _is_plain(row: Row) -> bool:
    text = row["text"]
    return len(text) > 30 and text[0].isupper() and text.endswith(".") and not set(text) & set('"“”')


def _is_open_after(rows: Sequence[Row], index: int) -> bool:
    """Whether a sentence could follow this one: it ends with a full stop, outside any quotation."""
    so_far = "".join(row["text"] for row in rows[: index + 1] if row["block"] == rows[index]["block"])
    return so_far.endswith(".") and rows[index]["kind"] != "quote" and sum(map(so_far.count, '"“”')) % 2 == 0


def plant(rows: Sequence[Row], rng: random.Random) -> tuple[list[Row], range, int] | None:
    """The rows with one sentence, or a short run, at the wrong end; where it now is; and where it came from."""
    size = len(rows)
    kinds = {i: OPENING if i < 0.45 * size else CLOSING for i in range(size)}
    sources = [
        i for i, r in enumerate(rows) if r["categories"] in kinds[i] and _is_plain(r) and not leans_back(r["text"])
    ]
    if not sources:
        return None
    source = rng.choice(sources)
    end = source + 1
    while end < size and _is_plain(rows[end]) and rows[end]["categories"] in kinds[source] and rng.random() < 0.25:
        end += 1
    rest = [*rows[:source], *rows[end:]]
    zone = range(int(0.8 * len(rest)), len(rest)) if kinds[source] is OPENING else range(int(0.22 * len(rest)))
    places = [index + 1 for index in zone if _is_open_after(rest, index)]
    if kinds[source] is CLOSING and rng.random() < 0.1:
        places = [0]
    if not places:
        return None
    at = rng.choice(places)
    setting = {key: rest[max(at - 1, 0)][key] for key in ("heading", "block", "kind")}
    moved = [row | setting for row in rows[source:end]]
    return [*rest[:at], *moved, *rest[at:]], range(at, at + len(moved)), source
