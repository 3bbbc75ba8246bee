"""A document's project, and the profile files that it has."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from storylint.errors import StorylintError
from storylint.profile.storage import BUNDLED, is_file_name
from storylint.settings.config import config_in, config_layer
from storylint.settings.context import Context
from storylint.settings.decisions import FOLDER_NAME
from storylint.settings.profile_files import is_profile_file, profile_files_in

_PROFILE_FOLDERS = ("", FOLDER_NAME, "profiles")


def project_root(folder: Path, workspace: Path | None) -> Path:
    """A `.storylint` folder counts last: the editor makes one wherever it is opened, and that must hide no profile."""
    lineage = (folder, *folder.parents)
    for parent in lineage:
        if config_in(parent) or os.path.lexists(parent / ".git"):
            return parent
    for parent in lineage:
        if os.path.lexists(parent / FOLDER_NAME):
            return parent
    with suppress(OSError):
        if (start := workspace or Path.cwd()) in lineage:
            return start
    return folder


def _named(context: Context) -> Iterator[Path]:
    names = []
    if context.folder:
        # The check itself reports a fault in the settings.
        with suppress(StorylintError):
            config = config_layer(context.folder, None)
            names = [name for name in (config.profile, *config.profiles.values()) if name and context.may_read(name)]
    files = (Path(name) for name in (*names, context.editor.profile) if name and is_file_name(name))
    return filter(is_profile_file, files)


def _lying_about(folder: Path, context: Context) -> Iterator[Path]:
    root = project_root(folder, context.workspace)
    for parent in (folder, *folder.parents):
        if parent.is_relative_to(root) and context.may_read(parent):
            for name in _PROFILE_FOLDERS:
                if parent / name != BUNDLED:
                    yield from profile_files_in(parent / name, context.trusted)


def project_profiles(context: Context) -> tuple[str, ...]:
    """Absolute paths: those that the settings name, then the others, nearest first. Any may still fail to load."""
    files = (*_named(context), *(_lying_about(context.folder, context) if context.folder else ()))
    return tuple(dict.fromkeys(map(os.path.abspath, files)))
