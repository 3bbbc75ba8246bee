"""Reads labelled cases from JSON Lines or CSV. A bad row is named by its line and field."""

import csv
import io
import json
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import webencodings

from storylint.coverage.components import COMPONENT_TYPES, bare, standard_name
from storylint.coverage.types import Case
from storylint.errors import StorylintError

MAX_BYTES = 500_000_000
_OWN_COMPONENT = re.compile(r"\s*component\s*:(.+)", re.IGNORECASE)
_NEEDED_COLUMNS = ("id", "summary")
# A spreadsheet may have a title and notes above its header.
_HEADER_WITHIN = 20
_LABEL_TYPES = (str, int, float, type(None))
T = TypeVar("T")


class _RowError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def _texts(value: object, line: int, field: str) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    # NaN, which data frames write for a blank, is not equal to itself.
    if any(type(item) not in _LABEL_TYPES or item != item for item in values):
        raise _RowError(line, f"the field “{field}” must be text or a list of texts.")
    return tuple(text for item in values if item is not None and (text := str(item).strip()))


def _human_score(value: object, line: int, field: str) -> float:
    try:
        # A decimal comma, unless it may part thousands.
        score = float(re.sub(r",(?!\d{3}$)|(?<=^0),", ".", str(value).strip()))
    except ValueError:
        score = math.nan
    if not abs(score) < 1e100:
        raise _RowError(line, f"the field “{field}” must be a number such as 0.75, not “{str(value)[:40]}”.")
    return score


def _table(row: dict[str, object], field: str, line: int, example: str) -> dict[str, object]:
    table = row.get(field)
    if not isinstance(table, dict):
        problem = "is missing. Give" if table is None else "must be"
        raise _RowError(line, f"the field “{field}” {problem} an object such as {example}.")
    return table


def _json_case(text: str, line: int) -> Case:
    try:
        row = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg}, at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise _RowError(line, f"this is not a JSON object ({cause}). Put each case on one line.") from error
    if not isinstance(row, dict):
        raise _RowError(line, "this is not a JSON object. Put each case on one line, with no list around them.")
    if isinstance(row.get("id"), list) or not (ids := _texts(row.get("id"), line, "id")):
        raise _RowError(line, "the field “id” must name the case.")
    labels = _table(row, "components", line, '{"Arena": ["Leeds"]}')
    summaries = _table(row, "summaries", line, '{"system-a": "..."}')
    human = {} if row.get("human") is None else _table(row, "human", line, '{"system-a": 0.75}')
    if unknown := human.keys() - summaries.keys():
        raise _RowError(line, f"the field “human.{min(unknown)}” scores a system that is not in “summaries”.")
    return Case(
        ids[0],
        _texts(row.get("sources"), line, "sources"),
        {name: _texts(values, line, f"components.{name}") for name, values in labels.items()},
        {system: " ".join(_texts(text, line, f"summaries.{system}")) for system, text in summaries.items()},
        {system: _human_score(s, line, f"human.{system}") for system, s in human.items() if s is not None},
        " ".join(_texts(row.get("reference"), line, "reference")),
    )


def _json_cases(text: str) -> list[Case]:
    cases: dict[str, Case] = {}
    for line, row in enumerate(io.StringIO(text, newline=None), 1):
        if row.strip():
            case = _json_case(row, line)
            if cases.setdefault(case.id, case) is not case:
                raise _RowError(line, f"the field “id” repeats “{case.id}”. Give each case its own.")
    return list(cases.values())


def _component_column(title: str) -> str | None:
    if own := _OWN_COMPONENT.fullmatch(title):
        return standard_name(own[1])
    return name if (name := standard_name(title)) in COMPONENT_TYPES else None


def _csv_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line, and its cells by the titles in the header."""
    csv.field_size_limit(MAX_BYTES)
    lines = io.StringIO(text, newline=None).readlines()
    headers = (
        (skipped, delimiter, [title.strip() for title in titles])
        for skipped, first in enumerate(lines[:_HEADER_WITHIN])
        for delimiter in ",;\t"
        for titles in csv.reader([first], delimiter=delimiter, skipinitialspace=True)
        if set(_NEEDED_COLUMNS) <= set(map(bare, titles))
    )
    if not (header := next(headers, None)):
        raise _RowError(1, "there is no header with the fields “id” and “summary”. Add one, or use JSON Lines.")
    skipped, delimiter, titles = header
    if twice := [title for i, title in enumerate(titles) if title and bare(title) in map(bare, titles[:i])]:
        raise _RowError(skipped + 1, f"the field “{twice[0]}” is there twice. Rename or remove one.")
    if not any(map(_component_column, titles)):
        raise _RowError(skipped + 1, "no field is a component. Add one such as “Arena” or “component:Client”.")
    reader = csv.reader(lines[skipped + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skipped + 2
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(titles) :]):
                raise _RowError(line, f"there are more cells than fields. Quote any text that holds “{delimiter}”.")
            if any(cells) and cells != titles:
                yield line, dict(zip(titles, cells + [""] * len(titles), strict=False))
            line = skipped + 2 + reader.line_num
    except csv.Error as error:
        raise _RowError(line, f"a quoted cell is not closed properly ({error}). Double any quote inside it.") from error


def _csv_case(cells: dict[str, str], line: int) -> Case:
    plain = {bare(title): cell for title, cell in cells.items()}
    if not plain["id"]:
        raise _RowError(line, "the field “id” must name the case.")
    system = plain.get("system") or "summary"
    return Case(
        plain["id"],
        tuple(cell for title, cell in plain.items() if cell and re.fullmatch(r"sources?\d*", title)),
        {
            name: _texts(cell.split("|"), line, title)
            for title, cell in cells.items()
            if (name := _component_column(title))
        },
        {system: plain["summary"]},
        {system: _human_score(plain["human"], line, "human")} if plain.get("human") else {},
        plain.get("reference", ""),
    )


def _either(first: T, later: T, line: int, field: str) -> T:
    """A case's later rows may repeat what its first one says, or leave it blank."""
    if first and later and first != later:
        raise _RowError(line, f"the field “{field}” differs from an earlier row with this id. Make them agree.")
    return first or later


def _csv_cases(text: str) -> list[Case]:
    cases: dict[str, Case] = {}
    spellings: dict[str, str] = {}
    for line, cells in _csv_rows(text):
        row = _csv_case(cells, line)
        earlier = spellings.setdefault(bare(row.id), row.id)
        if earlier != row.id and row.id not in cases and not any(row.components.values()):
            raise _RowError(line, f"the field “id” is “{row.id}” here and “{earlier}” above. Spell them alike.")
        case = cases.get(row.id) or replace(row, summaries={})
        if twice := row.summaries.keys() & case.summaries.keys():
            raise _RowError(line, f"the field “system” repeats “{min(twice)}” for this id. Name each summary's system.")
        cases[row.id] = Case(
            row.id,
            _either(case.sources, row.sources, line, "source"),
            {name: _either(labels, row.components[name], line, name) for name, labels in case.components.items()},
            {**case.summaries, **row.summaries},
            {**case.human, **row.human},
            _either(case.reference, row.reference, line, "reference"),
        )
    return list(cases.values())


def read_cases(path: Path) -> list[Case]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise StorylintError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB. Split it.")
        text: str = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")[0]
        text = unicodedata.normalize("NFC", text)
        is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith("{")
        cases = _json_cases(text) if is_json else _csv_cases(text)
    except OSError as error:
        raise StorylintError(f"{path}: cannot be read ({error.strerror}). Check its name and permissions.") from error
    except UnicodeDecodeError as error:
        raise StorylintError(f"{path}: is not UTF-8 text. Save it as “CSV UTF-8” or as JSON Lines.") from error
    except _RowError as error:
        raise StorylintError(f"{path}, {error}") from error
    if not cases:
        raise StorylintError(f"{path}: holds no cases. Give one case a line.")
    return cases
