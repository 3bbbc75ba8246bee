"""Reads labelled cases from JSON Lines or CSV. A bad row is named by its line and field."""

import io
import json
import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from storylint.coverage.components import COMPONENT_TYPES, bare, standard_name
from storylint.coverage.spreadsheet import RowError, plain, read_number, read_rows
from storylint.coverage.types import Case
from storylint.errors import StorylintError
from storylint.files import read_text

MAX_BYTES = 500_000_000
_OWN_COMPONENT = re.compile(r"\s*component\s*:(.+)", re.IGNORECASE)
_LABEL_TYPES = (str, int, float, type(None))
T = TypeVar("T")


def _texts(value: object, line: int, field: str) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    # NaN, which data frames write for a blank, is not equal to itself.
    if any(type(item) not in _LABEL_TYPES or item != item for item in values):
        raise RowError(line, f"the field “{field}” must be text or a list of texts.")
    return tuple(text for item in values if item is not None and (text := plain(str(item))))


def _human_scores(cells: dict[str, object], line: int, field: str) -> dict[str, float]:
    """By system, without the blanks. In `field`, `{}` stands for the system."""
    scores = {system: read_number(str(cell), line, field.format(system)) for system, cell in cells.items()}
    return {system: score for system, score in scores.items() if score is not None}


def _table(row: dict[str, object], field: str, line: int, example: str) -> dict[str, object]:
    table = row.get(field)
    if not isinstance(table, dict):
        problem = "is missing. Give" if table is None else "must be"
        raise RowError(line, f"the field “{field}” {problem} an object such as {example}.")
    return table


def _json_case(text: str, line: int) -> Case:
    if text.lstrip().startswith("["):
        raise RowError(line, "this is a list, not a JSON object. Put each case on one line, with no list around them.")
    try:
        row = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg}, at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise RowError(line, f"this is not a JSON object ({cause}). Put each case on one line.") from error
    if not isinstance(row, dict):
        raise RowError(line, "this is not a JSON object. Put each case on one line.")
    if isinstance(row.get("id"), list) or not (ids := _texts(row.get("id"), line, "id")):
        raise RowError(line, "the field “id” must name the case.")
    labels = _table(row, "components", line, '{"Arena": ["Leeds"]}')
    summaries = _table(row, "summaries", line, '{"system-a": "..."}')
    human = {} if row.get("human") is None else _table(row, "human", line, '{"system-a": 0.75}')
    if unknown := human.keys() - summaries.keys():
        raise RowError(line, f"the field “human.{min(unknown)}” scores a system that is not in “summaries”.")
    return Case(
        ids[0],
        _texts(row.get("sources"), line, "sources"),
        {name: _texts(values, line, f"components.{name}") for name, values in labels.items()},
        {system: " ".join(_texts(text, line, f"summaries.{system}")) for system, text in summaries.items()},
        _human_scores(human, line, "human.{}"),
        " ".join(_texts(row.get("reference"), line, "reference")),
    )


def _json_cases(text: str) -> list[Case]:
    cases: dict[str, Case] = {}
    for line, row in enumerate(io.StringIO(text, newline=None), 1):
        if row.strip():
            case = _json_case(row, line)
            if cases.setdefault(case.id, case) is not case:
                raise RowError(line, f"the field “id” repeats “{case.id}”. Give each case its own.")
    return list(cases.values())


def _component_column(title: str) -> str | None:
    if own := _OWN_COMPONENT.fullmatch(title):
        return standard_name(own[1])
    return name if (name := standard_name(title)) in COMPONENT_TYPES else None


def _csv_case(cells: dict[str, str], line: int) -> Case:
    fields = {bare(title): cell for title, cell in cells.items()}
    components = {
        name: _texts(cell.split("|"), line, title)
        for title, cell in cells.items()
        if (name := _component_column(title))
    }
    if not components:
        raise RowError(line, "no field is a component. Add one such as “Arena” or “component:Client” to the header.")
    if not fields["id"]:
        raise RowError(line, "the field “id” must name the case.")
    system = fields.get("system") or "summary"
    return Case(
        fields["id"],
        tuple(cell for title, cell in fields.items() if cell and re.fullmatch(r"sources?\d*", title)),
        components,
        {system: fields["summary"]},
        _human_scores({system: fields.get("human")}, line, "human"),
        fields.get("reference", ""),
    )


def _either(first: T, later: T, line: int, field: str) -> T:
    """A case's later rows may repeat what its first one says, or leave it blank."""
    if first and later and first != later:
        raise RowError(line, f"the field “{field}” differs from an earlier row with this id. Make them agree.")
    return first or later


def _csv_cases(text: str) -> list[Case]:
    cases: dict[str, Case] = {}
    spellings: dict[str, str] = {}
    for line, cells in read_rows(text, ("id", "summary")):
        row = _csv_case(cells, line)
        earlier = spellings.setdefault(bare(row.id), row.id)
        if earlier != row.id and row.id not in cases and not any(row.components.values()):
            raise RowError(line, f"the field “id” is “{row.id}” here and “{earlier}” above. Spell them alike.")
        case = cases.get(row.id) or replace(row, summaries={})
        if twice := row.summaries.keys() & case.summaries.keys():
            raise RowError(line, f"the field “system” repeats “{min(twice)}” for this id. Name each summary's system.")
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
    text = unicodedata.normalize("NFC", read_text(path, limit=MAX_BYTES))
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith("{")
    try:
        cases = _json_cases(text) if is_json else _csv_cases(text)
    except RowError as error:
        raise StorylintError(f"{path}, {error}") from error
    if not cases:
        raise StorylintError(f"{path}: holds no cases. Give one case a line.")
    return cases
