"""Reads CSV as spreadsheets save it: with any of their delimiters, a title above the header, and local numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence

from storylint.coverage.components import bare
from storylint.document.characters import COLOUR_CODE

# A spreadsheet may have a title and notes above its header.
_HEADER_WITHIN = 20
_NO_NUMBER = ("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+%?")


class RowError(Exception):
    """Whoever knows the file's name puts it in front."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def plain(cell: str) -> str:
    """Without a terminal's colour codes, or the padding of a fixed-width export."""
    return COLOUR_CODE.sub("", cell).replace("\0", "").strip()


def read_number(cell: str, line: int, field: str) -> float | None:
    if cell.strip().casefold() in _NO_NUMBER:
        return None
    digits = re.sub(r"\s", "", unicodedata.normalize("NFKC", cell)).replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}%?", digits):
        raise RowError(line, f"the comma in “{cell}” could mark decimals or thousands. Write “{field}” with no comma.")
    if grouped := _THOUSANDS.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if not re.fullmatch(r"[+-]?(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?%?", digits):
        raise RowError(line, f"the field “{field}” must be a number such as 0.75, or blank, not “{cell[:40]}”.")
    return float(digits.replace(",", ".").replace("%", "")) / (100 if digits.endswith("%") else 1)


def _header(lines: Sequence[str], needed: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line, its delimiter and its titles."""
    for line, text in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in ",;\t|":
            titles = [*map(plain, next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)))]
            names = [*map(bare, titles)]
            if set(needed) <= set(names):
                if twice := next((titles[i] for i, name in enumerate(names) if name and name in names[:i]), None):
                    raise RowError(line, f"the field “{twice}” is there twice. Rename or remove one.")
                return line, delimiter, titles
    fields = ", ".join(f"“{name}”" for name in needed[:-1])
    raise RowError(1, f"there is no header with the fields {fields} and “{needed[-1]}”. Add one.")


def read_rows(text: str, needed: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line, and its cells by their titles. The header holds the `needed` titles, however typed."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = io.StringIO(text, newline=None).readlines()
    header, delimiter, titles = _header(lines, needed)
    reader = csv.reader(lines[header:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = header + 1
    try:
        for row in reader:
            cells = [*map(plain, row)]
            if any(cells[len(titles) :]):
                raise RowError(line, f"there are more cells than fields. Quote any text that holds “{delimiter}”.")
            if any(cells) and cells != titles:
                yield line, dict(zip(titles, cells + [""] * len(titles), strict=False))
            line = header + 1 + reader.line_num
    except csv.Error as error:
        raise RowError(line, f"a quoted cell is not closed properly ({error}). Double any quote inside it.") from error
