"""Reading and writing the files that users keep."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

import msgspec
import webencodings

from storylint.errors import StorylintError

T = TypeVar("T")
MAX_BYTES = 50_000_000
CHECK_NAME = "Check its name and its permissions."
# How long the lock of a program that has died may hold the others up.
LEASE_SECONDS = 10
# A colon would name a hidden stream of another file, and the words are devices, whatever suffix follows.
_NO_NAME_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]|^(?:CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9]) *(?:\.|$)', re.I)


class _Versioned(msgspec.Struct):
    format: int


def decode(data: bytes, name: object, encoding: str = "utf-8") -> str:
    """The one place where a user's bytes become text."""
    try:
        return str(webencodings.decode(data, encoding, errors="strict")[0])
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise binary_file(name) from error
        line = error.object.count(b"\n", 0, error.start) + 1
        raise StorylintError(
            f"{name}: is not UTF-8 text (line {line}). Save it as UTF-8 or, from a spreadsheet, as “CSV UTF-8”."
        ) from error


def encode_like(original: bytes, text: str) -> bytes:
    """In the original's encoding, with a byte order mark if it has one."""
    encoding = webencodings.decode(original[:4], "utf-8")[1].name
    mark = "\ufeff".encode(encoding)
    return mark * original.startswith(mark) + text.encode(encoding)


def binary_file(name: object) -> StorylintError:
    return StorylintError(
        f"{name}: holds NUL bytes, so it is a binary file and not text. "
        "Check its name, or save it as UTF-8 text from the program that made it."
    )


def refuse_special(path: Path, cure: str) -> None:
    """Opening a pipe would wait for ever. Unlike `Path`'s, these tests never raise."""
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):  # noqa: PTH110, PTH112, PTH113
        raise StorylintError(f"{path}: is not a regular file, but a pipe, a socket or a device. {cure}")


def require_file_name(path: Path) -> None:
    """Of a file that is to be written, which takes the place of whatever has that name."""
    names = path.parts[bool(path.anchor) :]
    if sys.platform == "win32" and any(map(_NO_NAME_ON_WINDOWS.search, names)):
        cure = "Give one without any of < > : \" | ? *, and not a device's, such as CON or NUL."
        raise StorylintError(f"{path}: is not a name that Windows allows. {cure}")
    refuse_special(path, "Give another name.")


def is_shells_pipe(path: Path | str) -> bool:
    """As `<(command)` names it. Unlike a pipe that lies in a folder, it has a writer."""
    return str(path).startswith(("/dev/fd/", "/proc/self/fd/", "/dev/stdin"))


def _once_free(use: Callable[[], T], attempts: int) -> T:
    """Windows refuses to replace a file that a window, an indexer or a virus scanner has open, and the reverse."""
    try:
        return use()
    except PermissionError:
        from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

        waits, is_open = wait_exponential(0.01, max=0.5), retry_if_exception_type(PermissionError)
        return Retrying(stop=stop_after_attempt(attempts), wait=waits, retry=is_open, reraise=True)(use)


def read_bytes(path: Path, cure: str, limit: int) -> bytes:
    """At most one byte more than the limit, even from a pipe."""
    try:
        # Briefly, since a file may be forbidden for good.
        with _once_free(lambda: path.open("rb"), attempts=6) as file:
            return file.read(min(limit, path.stat().st_size if path.is_file() else limit) + 1)
    except (OSError, ValueError) as error:
        raise StorylintError(f"{path}: cannot be read ({getattr(error, 'strerror', error)}). {cure}") from error


def read_text(path: Path, cure: str = CHECK_NAME, limit: int = MAX_BYTES) -> str:
    data = read_bytes(path, cure, limit)
    if len(data) > limit:
        raise StorylintError(f"{path}: is larger than the limit of {limit // 1_000_000} MB. Give a smaller file.")
    return decode(data, path)


def read_json(path: Path, shape: type[T], newest_format: int, cure: str) -> T:
    """Read a JSON file that carries a `format` number."""
    text = read_text(path, cure)
    try:
        found = msgspec.json.decode(text, type=_Versioned).format
        if found > newest_format:
            raise StorylintError(f"{path}: has format {found}, from a newer Storylint. Upgrade Storylint to open it.")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        # People edit these files, and find a line more easily than a byte.
        fault = re.sub(r"\(byte (\d+)\)", lambda at: f"on line {_line_of(text, int(at[1]))}", str(error))
        raise StorylintError(f"{path}: is damaged ({fault}). {cure}") from error


def _line_of(text: str, byte: int) -> int:
    return text.encode().count(b"\n", 0, byte) + 1


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    """Gives the file itself: a link, as to a dictionary that a team shares, must stay a link."""
    require_file_name(path)
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield target
    except OSError as error:
        cure = "Make it and its folder writable, and close any program that has the file open."
        raise StorylintError(f"{path}: cannot be written ({error.strerror or 'it is in use'}). {cure}") from error


def _copy_permissions(source: Path, copy: Path) -> None:
    """On Windows a file has those of its folder. Some file systems have none, and few users may give a file away."""
    if sys.platform != "win32" and source.exists():
        status = source.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(copy, owner, group)
        # The second brings the access control list too, where it may.
        for carry in (shutil.copymode, shutil.copystat):
            with suppress(OSError):
                carry(source, copy)


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader, or a kill part-way, finds the old file or the new one and never a part of it."""
    with _writing(path) as target:
        partial = target.with_name(f".{target.name[:50]}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                _copy_permissions(target, partial)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            _once_free(lambda: partial.replace(target), attempts=12)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading a file and writing it back while other programs do too."""
    from filelock import SoftFileLease

    # Unlike the system's lock, a lease leaves nothing in a folder that is committed, and holds on a shared drive.
    with _writing(path) as target:
        marker = target.with_name(f".{target.name}.lock")
        with SoftFileLease(marker, lease_duration=LEASE_SECONDS, timeout=3 * LEASE_SECONDS, poll_interval=0.01):
            yield


def cached_until_changed(load: Callable[[Path], T]) -> Callable[[Path], T]:
    """Load a file again only when it has changed, so that a keystroke costs one `stat`."""

    @lru_cache(maxsize=16)
    def load_version(path: Path, _version: tuple[int, ...]) -> T:
        return load(path)

    @wraps(load)
    def load_current(path: Path) -> T:
        try:
            status = path.stat()
        except (OSError, ValueError):
            return load(path)
        return load_version(path, (status.st_mtime_ns, status.st_size, status.st_ino))

    return load_current
