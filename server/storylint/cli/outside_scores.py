"""Reads the scores that another grader gave, from a spreadsheet's CSV."""

from pathlib import Path

from storylint.coverage.components import bare
from storylint.coverage.spreadsheet import RowError, read_number, read_rows
from storylint.errors import StorylintError
from storylint.files import read_text
from storylint.library.comparison import Pair, story_name


def _scores(text: str) -> dict[str, dict[str, Pair]]:
    scores: dict[str, dict[str, Pair]] = {}
    # A metric keeps its first spelling, however later rows type it.
    spellings: dict[str, str] = {}
    for line, cells in read_rows(text, ("file", "initial", "final")):
        row = {bare(title): cell for title, cell in cells.items()}
        pair = read_number(row["initial"], line, "initial"), read_number(row["final"], line, "final")
        if pair == (None, None):
            continue
        if not row["file"]:
            raise RowError(line, "names no file. Give the story's file name, or remove the row.")
        metric = row.get("metric") or "Outside score"
        by_story = scores.setdefault(spellings.setdefault(bare(metric), metric), {})
        if by_story.setdefault(story_name(row["file"]), pair) != pair:
            raise RowError(line, f"“{row['file']}” already has other scores. Keep one row, or name each metric.")
    return scores


def read_scores(path: Path) -> dict[str, dict[str, Pair]]:
    """By metric, and then by story name."""
    try:
        scores = _scores(read_text(path))
    except RowError as error:
        raise StorylintError(f"{path}, {error}") from error
    if not scores:
        raise StorylintError(f"{path}: has no scores under its header. Give each story a row.")
    return scores
