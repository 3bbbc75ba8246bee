"""Tells profile files from other people's JSON, cheaply enough to do so on every keystroke."""

import os
import re
import stat
import time
from dataclasses import fields
from functools import lru_cache
from pathlib import Path

from storylint.profile.types import Profile

MAX_PROFILE_BYTES = 20_000_000
_OPENING_BYTES = 2048
# With more JSON files than this, a folder holds data, and only a change to its list of files has them read again.
_FEW = 64
# A second change within this time may leave a folder's modification time as it was.
_CLOCK_TICK_NS = 2_000_000_000
_ANY_KEY = re.compile(rf'"(?:{"|".join(field.name for field in fields(Profile))})"\s*:'.encode())
_OWN_KEYS = [re.compile(rf'"{key}"\s*:'.encode()) for key in ("format", "genre", "positions", "trigrams")]


@lru_cache(maxsize=4096)
def _has_own_keys(path: Path, _version: tuple[int, ...]) -> bool:
    """In any order, and in UTF-16 too."""
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).replace(b"\0", b"")
        data = opening + file.read(MAX_PROFILE_BYTES).replace(b"\0", b"") if _ANY_KEY.search(opening) else b""
    return all(key.search(data) for key in _OWN_KEYS)


def is_profile_file(path: Path) -> bool:
    """By its look: loading it may still find a fault."""
    try:
        status = path.stat()
        is_fit = stat.S_ISREG(status.st_mode) and status.st_size <= MAX_PROFILE_BYTES
        return is_fit and _has_own_keys(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    except (OSError, ValueError):
        return False


@lru_cache(maxsize=256)
def _candidates(folder: Path, follows_links: bool, _version: int) -> tuple[Path, ...]:
    with os.scandir(folder) as entries:
        names = [e.name for e in entries if e.name.lower().endswith(".json") and (follows_links or not e.is_symlink())]
    files = tuple(folder / name for name in sorted(names))
    return files if len(files) <= _FEW else tuple(filter(is_profile_file, files))


def profile_files_in(folder: Path, follows_links: bool) -> list[Path]:
    try:
        changed, now = folder.stat(follow_symlinks=follows_links), time.time_ns()
        if not stat.S_ISDIR(changed.st_mode):
            return []
        version = now if abs(now - changed.st_mtime_ns) < _CLOCK_TICK_NS else changed.st_mtime_ns
        return list(filter(is_profile_file, _candidates(folder, follows_links, version)))
    except (OSError, ValueError):
        return []
