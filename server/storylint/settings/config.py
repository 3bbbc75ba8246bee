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
from storylint.settings.mistakes import Keys, SettingError, line_of, mistake, mistake_in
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


def table_of(file: Path) -> tuple[str, ...]:
    """The keys that lead to our settings in it."""
    return ("tool", "storylint") if file.name == "pyproject.toml" else ()


def is_ours(data: bytes, file: Path) -> bool:
    """A fault in another tool's file is none of our business."""
    return not table_of(file) or bool(_OUR_KEY.search(data))


def placed(error: SettingError, file: Path, text: str) -> SettingError:
    return mistake_in(file, line_of(text, (*table_of(file), *error.keys)), error.problem)


def _check_globs(layer: Layer, source: str) -> None:
    places: dict[str, Keys] = {glob: ("exclude", index) for index, glob in enumerate(layer.exclude)}
    for glob, keys in (places | {glob: ("profiles", glob) for glob in layer.profiles}).items():
        # To git this is an escape, so a Windows path would quietly match nothing.
        if re.search(r"\\(?:[\w*]|$)", glob):
            raise mistake(source, f"the glob '{glob}' has a backslash. Part folders with /, on Windows too.", *keys)
        try:
            _globs((glob,))
        except ValueError as error:
            raise mistake(source, f"{error}. Write globs as in a .gitignore file.", *keys) from error


def read_config(text: str, file: Path) -> Layer | None:
    """None for a `pyproject.toml` that has no table of ours."""
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fault = mistake(str(file), f"is not valid TOML ({error}). Correct that line.")
        at = re.search(r"\(at line (\d+)", str(error))
        fault.file, fault.line = file, int(at[1]) if at else text.rstrip().count("\n") + 1
        raise fault from error
    for key in table_of(file):
        if not isinstance(values.get(key), dict):
            return None
        values = values[key]
    try:
        layer = read_layer(values, str(file), file.parent, CONFIG_KEYS, waits_for_profiles=True)
        _check_globs(layer, str(file))
    except SettingError as error:
        raise placed(error, file, text) from error
    return layer


@cached_until_changed
def _load(path: Path) -> Layer | None:
    return read_config(read_text(path, CURE), path) if is_ours(read_bytes(path, CURE, MAX_BYTES), path) else None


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
