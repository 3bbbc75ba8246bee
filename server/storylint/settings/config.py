"""`storylint.toml`, or `[tool.storylint]` in `pyproject.toml`, in the nearest parent folder."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from storylint.errors import StorylintError
from storylint.files import MAX_BYTES, cached_until_changed, read_bytes, read_text
from storylint.settings.layer import CONFIG_KEYS, Layer, read_layer
from storylint.story.settings import OFF

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FILE_NAMES = ("storylint.toml", "pyproject.toml")
CURE = "Make it readable, or remove it."
# As a table, or as a key of `tool`: dotted, inline or quoted.
_OUR_KEY = re.compile(rb"""tool["' ]*\.["' ]*storylint|(?:^|[{,])["' \t]*storylint["' \t]*(?:\.|=(?!=))""", re.M)


@lru_cache(maxsize=256)
def _globs(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)


@cached_until_changed
def _load(path: Path) -> Layer | None:
    is_shared = path.name == "pyproject.toml"
    # A fault in another tool's file is none of our business.
    if is_shared and not _OUR_KEY.search(read_bytes(path, CURE, MAX_BYTES)):
        return None
    text = read_text(path, CURE)
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise StorylintError(f"{path}: is not valid TOML ({error}). Correct that line.") from error
    if is_shared:
        if not (isinstance(tool := values.get("tool"), dict) and isinstance(tool.get("storylint"), dict)):
            return None
        values = tool["storylint"]
    layer = read_layer(values, str(path), path.parent, CONFIG_KEYS)
    globs = (*layer.exclude, *layer.profiles)
    # To git this is an escape, so a Windows path would quietly match nothing.
    if windows := next((glob for glob in globs if re.search(r"\\(?:[\w*]|$)", glob)), None):
        raise StorylintError(f"{path}: the glob '{windows}' has a backslash. Part folders with /, on Windows too.")
    try:
        if globs:
            _globs(globs)
    except ValueError as error:
        raise StorylintError(f"{path}: {error}. Write globs as in a .gitignore file.") from error
    return layer


def _files_in(folder: Path) -> Iterator[Path]:
    # Unlike `Path.is_file`, this does not raise in a folder that is forbidden.
    return (folder / name for name in FILE_NAMES if os.path.isfile(folder / name))  # noqa: PTH113


def _own_layer(folder: Path) -> Layer | None:
    return next(filter(None, map(_load, _files_in(folder))), None)


def config_in(folder: Path) -> Path | None:
    """The file of this very folder that holds our settings, sound or not."""
    for file in _files_in(folder):
        with suppress(StorylintError):
            if _load(file) is None:
                continue
        return file
    return None


def nearest_config(folder: Path) -> Path | None:
    return next(filter(None, map(config_in, (folder, *folder.parents))), None)


def _excludes(layer: Layer, relative: str) -> bool:
    return bool(layer.exclude) and _globs(layer.exclude).match_file(relative)


def _for_file(layer: Layer, relative: str) -> Layer:
    if _excludes(layer, relative):
        return replace(layer, profile=OFF)
    matches = [name for glob, name in layer.profiles.items() if _globs((glob,)).match_file(relative)]
    return replace(layer, profile=matches[-1]) if matches else layer


def _is_excluded_above(folder: Path, file: Path) -> bool:
    for parent in folder.parents:
        with suppress(StorylintError):
            if layer := _own_layer(parent):
                return _excludes(layer, file.relative_to(parent).as_posix())
    return False


def config_layer(folder: Path, file: Path | None) -> Layer:
    """The configuration nearest to `folder`, with its globs applied to `file`."""
    for parent in (folder, *folder.parents):
        try:
            layer = _own_layer(parent)
        except StorylintError:
            # A fault in a folder that is excluded, such as another project's, is none of our business.
            if file and _is_excluded_above(parent, file):
                return Layer(profile=OFF)
            raise
        if layer:
            return _for_file(layer, file.relative_to(parent).as_posix()) if file else layer
    return Layer()
