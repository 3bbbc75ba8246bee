"""Names for saved work, made from all that went into it, so that work on other data or settings is never found."""

import ast
import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from storylint.model.manifest import checksum


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:16]


def of_files(folder: Path, paths: Iterable[Path]) -> str:
    """By their contents and their names within the folder, so that it may be moved."""
    return fingerprint(
        sorted((path.relative_to(folder).as_posix(), checksum(path)) for path in paths if path.is_file())
    )


def of_code(paths: Iterable[Path]) -> str:
    """Most settings are constants in the code. Its comments and layout do not count."""
    return fingerprint([ast.dump(ast.parse(path.read_bytes())) for path in paths])
