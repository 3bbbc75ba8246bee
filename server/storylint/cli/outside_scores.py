"""Reads the scores that another grader gave, from a spreadsheet's CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import webencodings

from storylint.comparison import Pair, story_name
from storylint.errors import StorylintError
from storylint.files import MAX_BYTES

_COLUMNS = ("file", "initial", "final")
# A spreadsheet may have a title and notes above its header.
_HEADER_WITHIN = 20
_NO_SCORE = ("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")


def _number(cell: str, where: str) -> float | None:
    if cell.casefold() in _NO_SCORE:
        return None
    digits = re.sub(r"\s", "", unicodedata.normalize("NFKC", cell)).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}%?", digits):
        raise StorylintError(
            f"{where}: the comma in “{cell}” could mark decimals or thousands. Write it with no comma."
        )
    if not re.fullmatch(r"[+-]?(\d{1,30}[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?%?", digits):
        raise StorylintError(f"{where}: “{cell[:40]}” is not a score. Write a number such as 0.75, or leave it blank.")
    return float(digits.replace(",", ".").replace("%", "")) / (100 if digits.endswith("%") else 1)


def _rows(text: str, path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Where each row is, and its cells by their titles."""
    lines = io.StringIO(text, newline=None).readlines()
    headers = (
        (number, delimiter, titles)
        for number, line in enumerate(lines[:_HEADER_WITHIN], 1)
        for delimiter in ",;\t|"
        if set(_COLUMNS) <= set(titles := [title.strip(' "\n\xa0').casefold() for title in line.split(delimiter)])
    )
    if not (header := next(headers, None)):
        raise StorylintError(f"{path}: has no header with the columns file, initial and final. Add one.")
    skipped, delimiter, titles = header
    if twice := next((title for title in (*_COLUMNS, "metric") if titles.count(title) > 1), None):
        raise StorylintError(f"{path}: has two columns called {twice}. Rename or remove one.")
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        where, cells = f"{path}, line {skipped + reader.line_num}", [cell.strip() for cell in row]
        if any(cells[len(titles) :]):
            raise StorylintError(f"{where}: has more cells than the header. Quote any cell that holds “{delimiter}”.")
        if any(cells) and [cell.casefold() for cell in cells] != titles:
            yield where, dict(zip(titles, cells + [""] * len(titles), strict=False))


def read_scores(path: Path) -> dict[str, dict[str, Pair]]:
    """By metric, and then by story name."""
    scores: dict[str, dict[str, Pair]] = {}
    try:
        if path.stat().st_size > MAX_BYTES:
            raise StorylintError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB. Keep only the scores.")
        rows = list(_rows(webencodings.decode(path.read_bytes(), "utf-8", errors="strict")[0], path))
    except OSError as error:
        raise StorylintError(f"{path}: cannot be read ({error.strerror}). Check its name.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise StorylintError(f"{path}: is not CSV in UTF-8. In your spreadsheet, save it as “CSV UTF-8”.") from error
    # A metric keeps its first spelling, however later rows type it.
    spellings: dict[str, str] = {}
    for where, row in rows:
        pair = _number(row["initial"], where), _number(row["final"], where)
        if pair == (None, None):
            continue
        if not (name := row["file"] and story_name(row["file"])):
            raise StorylintError(f"{where}: names no file. Give the story's file name, or remove the row.")
        metric = row.get("metric") or "Outside score"
        key = re.sub(r"[\s._-]", "", unicodedata.normalize("NFKC", metric).casefold())
        by_story = scores.setdefault(spellings.setdefault(key, metric), {})
        if by_story.setdefault(name, pair) != pair:
            raise StorylintError(
                f"{where}: “{row['file']}” already has other scores. Keep one row, or name each metric."
            )
    if not scores:
        raise StorylintError(f"{path}: has no scores under its header. Give each story a row.")
    return scores
