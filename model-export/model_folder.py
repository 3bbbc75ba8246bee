"""Changes to a model folder, after any part of which it still opens."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import msgspec
from pretrained import Pretrained

from storylint.files import write_atomically
from storylint.model.manifest import FORMAT, GRAPH, MANIFEST, TOKENIZER, Manifest, checksum, read_manifest

LAYERS_FILE, WORDS_FILE = "layers.bin", "words.bin"
ENCODER_FILES = (GRAPH, LAYERS_FILE, WORDS_FILE, TOKENIZER)


def write_manifest(manifest: Manifest, folder: Path) -> None:
    write_atomically(folder / MANIFEST, json.dumps(asdict(manifest), indent=1) + "\n")


def amend(folder: Path, **changes: Any) -> None:
    write_manifest(replace(read_manifest(folder), format=FORMAT, **changes), folder)


def record_source(folder: Path, role: str, source: Pretrained) -> None:
    amend(folder, sources=read_manifest(folder).sources | {role: str(source)})


@contextmanager
def replacing(folder: Path, *names: str) -> Iterator[None]:
    """The manifest does not list these files while they are written."""
    listed = read_manifest(folder).checksums
    amend(folder, checksums={name: value for name, value in listed.items() if name not in names})
    yield
    amend(folder, checksums=listed | {name: checksum(folder / name) for name in names})


def store(folder: Path, name: str, numbers: object, indent: int = -1) -> None:
    with replacing(folder, name):
        write_atomically(folder / name, msgspec.json.format(msgspec.json.encode(numbers), indent=indent) + b"\n")
