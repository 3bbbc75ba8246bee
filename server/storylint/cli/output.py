"""Tables, CSV and JSON on standard output."""

import csv
import errno
import json
import re
import sys
from collections.abc import Iterable, Sequence

Cell = str | int | float | None
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def _shown(cell: Cell) -> str:
    return "-" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else printable(str(cell))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    from tabulate import tabulate

    cells = [[_shown(cell) for cell in row] for row in rows]
    columns = zip(*cells, strict=True)
    sides = ["right" if all(re.fullmatch(r"[-+<\d.e%]*", cell) for cell in column) else "left" for column in columns]
    print(tabulate(cells, [printable(name) for name in header], disable_numparse=True, colalign=sides))


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([_inert(cell) for cell in row] for row in (header, *rows))


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_json_array(items: Iterable[object]) -> None:
    """Written an item at a time, as part of a larger value."""
    print("[", end="")
    for index, item in enumerate(items):
        print("," if index else "", json.dumps(item, allow_nan=False), sep="\n", end="", flush=True)
    print("\n]", end="")


def reader_has_gone(error: Exception) -> bool:
    """As `head` does. Windows calls a write to such a pipe an invalid argument."""
    return isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename


def warn(message: str) -> None:
    print(f"storylint: {printable(message)}", file=sys.stderr)
