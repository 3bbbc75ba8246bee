"""What is wrong with a setting, where it stands, and what may have been meant."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from storylint.errors import StorylintError

# The way to a value: a table's key, or a place in a list.
Keys = tuple[str | int, ...]
_NEAR, _FEW, _MOST_TRIED = 0.7, 16, 40
_TAG = "Zq9_"


class SettingError(StorylintError):
    """Its message is `source: problem`."""

    problem = ""
    keys: Keys = ()
    # Of a settings file. Lines count from 1.
    file: Path | None = None
    line = 1


def mistake(source: str, problem: str, *keys: str | int) -> SettingError:
    error = SettingError(f"{source}: {problem}")
    error.problem, error.keys = problem, keys
    return error


def mistake_in(file: Path, line: int | None, problem: str) -> SettingError:
    error = mistake(f"{file}: line {line}" if line else str(file), problem)
    error.file, error.line = file, line or 1
    return error


@contextmanager
def under(*keys: str | int) -> Iterator[None]:
    """A mistake that is raised inside is in the setting at these keys."""
    try:
        yield
    except SettingError as error:
        error.keys = (*keys, *error.keys)
        raise


def nearest(typed: object, known: Collection[str]) -> str | None:
    folded = {choice.casefold(): choice for choice in known}
    matches = get_close_matches(unicodedata.normalize("NFKC", str(typed)).casefold(), folded, n=1, cutoff=_NEAR)
    return folded[matches[0]] if matches else None


def cure(meant: str | None, choices: Collection[str]) -> str:
    if meant:
        return f"Did you mean '{meant}'?"
    return f"Use one of: {', '.join(choices)}." if 0 < len(choices) <= _FEW else "Correct it, or remove it."


def _at(values: Any, keys: Keys) -> Any:
    for key in keys:
        values = values[key]
    return values


def _line_of_last(text: str, keys: Keys) -> int | None:
    """tomllib keeps no positions, so each place that looks right is tagged, to see whether the value then is."""
    *way, last = keys
    name = last if isinstance(last, str) else _at(tomllib.loads(text), keys)
    if not (name and isinstance(name, str)):
        return None
    spellings = "|".join(map(re.escape, (name, json.dumps(name, ensure_ascii=False)[1:-1])))
    for match in islice(re.finditer(rf"(?<![\w-])(?:{spellings})(?![\w-])", text), _MOST_TRIED):
        with suppress(tomllib.TOMLDecodeError, LookupError):
            holder = _at(tomllib.loads(f"{text[: match.start()]}{_TAG}{text[match.start() :]}"), tuple(way))
            if _TAG + name in holder:
                return text.count("\n", 0, match.start()) + 1
    return None


def line_of(text: str, keys: Keys) -> int | None:
    """Of that value in valid TOML, or else of the nearest that holds it."""
    for depth in range(len(keys), 0, -1):
        with suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
            if line := _line_of_last(text, keys[:depth]):
                return line
    return None
