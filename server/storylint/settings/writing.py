"""Changes a settings file, and keeps its comments, layout, line endings and encoding."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from storylint.errors import StorylintError
from storylint.files import MAX_BYTES, encode_like, locked, read_bytes, read_text, refuse_special, write_atomically
from storylint.settings.config import CURE, read_config, table_of

# A text replaces a setting, and a list is added to one.
Changes = Mapping[str, str | Sequence[str]]


def _change(table: Any, changes: Changes) -> None:
    for key, value in changes.items():
        if isinstance(value, str) or key not in table:
            table[key] = value if isinstance(value, str) else list(dict.fromkeys(value))
        else:
            table[key].extend([name for name in dict.fromkeys(value) if name not in table[key]])


def _in_place(text: str, keys: tuple[str, ...], changes: Changes) -> str:
    document = tomlkit.parse(text)
    _change(reduce(getitem, keys, document), changes)
    return document.as_string()


def _rewritten(text: str, keys: tuple[str, ...], changes: Changes) -> str:
    """tomlkit would put a new key between the first table and the comment that introduces it."""
    present, new = tomllib.loads(text), dict[str, Any]()
    if keys:
        return _in_place(text, keys, changes)
    _change(new, {key: value for key, value in changes.items() if key not in present})
    text = _in_place(text, keys, {key: value for key, value in changes.items() if key in present})
    if not new:
        return text
    if not re.search(r"^\s*\[", text, re.M):
        return text + "\n" * bool(text and not text.endswith("\n")) + tomlkit.dumps(new)
    # A comment that a blank line follows, and a schema's, are about the whole file.
    opening = re.match(r"(?:#.*\n)+\n|#:.*\n", text)
    at = opening.end() if opening else 0
    return text[:at] + tomlkit.dumps(new) + "\n" * text.startswith(("#", "["), at) + text[at:]


def _changed(text: str, file: Path, changes: Changes) -> str:
    read_config(text, file)
    wanted, keys = tomllib.loads(text), table_of(file)
    _change(reduce(getitem, keys, wanted), changes)
    with suppress(TOMLKitError, tomllib.TOMLDecodeError):
        changed = _rewritten(text.replace("\r\n", "\n"), keys, changes)
        if tomllib.loads(changed) == wanted:
            return changed.replace("\n", "\r\n") if "\r\n" in text else changed
    lines = "; ".join(tomlkit.dumps(changes).splitlines())
    raise StorylintError(
        f"{file}: is laid out in a way that Storylint cannot safely change. Add this yourself: {lines}"
    )


def write_settings(file: Path, changes: Changes) -> None:
    """A file with a mistake in it is left as it is."""
    refuse_special(file, CURE)
    with locked(file):
        exists = os.path.exists(file)  # noqa: PTH110
        original, text = (read_bytes(file, CURE, MAX_BYTES), read_text(file, CURE)) if exists else (b"", "")
        if (changed := _changed(text, file, changes)) != text:
            write_atomically(file, encode_like(original, changed))
