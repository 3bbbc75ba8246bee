"""What a sentence measures, in whichever words: "late" and "on time" speak of one thing."""

import re
from functools import cache
from pathlib import Path

from storylint.facts.statement import Statement, once_a_statement


@cache
def _families() -> re.Pattern[str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    groups = (f"({'|'.join(line.split())})" for line in lines if not line.startswith("#"))
    return re.compile(rf"\b(?:{'|'.join(groups)})")


@once_a_statement
def measures(statement: Statement) -> frozenset[int | None]:
    """By their lines in `measures.txt`."""
    return frozenset(found.lastindex for found in _families().finditer(statement.terms.text.lower()))
