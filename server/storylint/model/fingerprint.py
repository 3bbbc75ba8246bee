"""A hash of everything but the sentence that a reading depends on."""

import platform
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np

from storylint.model.manifest import checksum

_PACKAGE = Path(__file__).parent.parent
# The encoder reads a typo as the word that was meant, so the word lists have a part in a reading.
_CODE = ("model/*.py", "spelling/*.py", "spelling/data/*", "story/markers/data/*")
_LIBRARIES = ("onnxruntime", "tokenizers", "numpy", "pyspellchecker")


def stamps(folder: Path) -> dict[str, tuple[int, int]]:
    """The size and time of each file, which show cheaply that none has changed."""
    found = {}
    with suppress(OSError):
        for path in filter(Path.is_file, sorted(folder.iterdir())):
            status = path.stat()
            found[path.name] = status.st_size, status.st_mtime_ns
    return found


def _checksum(path: Path) -> int | None:
    """A file that cannot be read has no part in a reading."""
    with suppress(OSError):
        return checksum(path)
    return None


def _versions(library: str) -> list[str]:
    from importlib.metadata import distributions

    return [found.version for found in distributions(name=library)]


def of_reader() -> tuple[object, ...]:
    """All that a reading depends on outside the model's folder."""
    code = [_checksum(path) for pattern in _CODE for path in sorted(_PACKAGE.glob(pattern))]
    # int8 arithmetic differs with the processor, and a home folder may be shared between machines.
    processor = platform.system(), platform.machine(), np.show_config("dicts").get("SIMD Extensions")
    return code, [_versions(library) for library in _LIBRARIES], processor


def fingerprint(folder: Path, checked: Mapping[str, int]) -> bytes:
    """`checked` has the checksums that are known to be right. A model's id says nothing: it outlives a refit."""
    files = {name: _checksum(folder / name) for name in stamps(folder) if name not in checked}
    return blake2b(ascii((checked, files, *of_reader())).encode(), digest_size=32).digest()
