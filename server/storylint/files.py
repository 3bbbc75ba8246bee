"""Reading and writing the files that users keep: profiles, settings and decisions."""

import os
from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

import msgspec

from storylint.errors import StorylintError

T = TypeVar("T")
MAX_BYTES = 50_000_000


class _Versioned(msgspec.Struct):
    format: int


def read_text(path: Path, cure: str) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise StorylintError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB. {cure}")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise StorylintError(f"{path}: cannot be read ({error.strerror}). {cure}") from error
    except UnicodeDecodeError as error:
        raise StorylintError(f"{path}: is not UTF-8 text. Save it as UTF-8.") from error


def read_json(path: Path, shape: type[T], newest_format: int, cure: str) -> T:
    """Read a JSON file that carries a `format` number."""
    text = read_text(path, cure)
    try:
        found = msgspec.json.decode(text, type=_Versioned).format
        if found > newest_format:
            raise StorylintError(f"{path}: has format {found}, from a newer Storylint. Upgrade Storylint to open it.")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StorylintError(f"{path}: is damaged ({error}). {cure}") from error


def write_atomically(path: Path, text: str) -> None:
    """A reader, or a kill part-way, finds the old file or the new one and never a part of it."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("w", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorylintError(f"{path}: cannot be written ({error.strerror}). Make its folder writable.") from error


def cached_until_changed(load: Callable[[Path], T]) -> Callable[[Path], T]:
    """Load a file again only when it has changed, so that a keystroke costs one `stat`."""

    @lru_cache(maxsize=16)
    def load_version(path: Path, _version: tuple[int, ...]) -> T:
        return load(path)

    @wraps(load)
    def load_current(path: Path) -> T:
        try:
            status = path.stat()
        except OSError:
            return load(path)
        return load_version(path, (status.st_mtime_ns, status.st_size, status.st_ino))

    return load_current
