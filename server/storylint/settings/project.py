"""A document's project, and the profile files that it has."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from storylint.errors import StorylintError
from storylint.profile.storage import BUNDLED, is_file_name, load_profile
from storylint.settings.clones import is_clone
from storylint.settings.config import config_in, config_layer
from storylint.settings.context import Context
from storylint.settings.decisions import FOLDER_NAME
from storylint.settings.profile_files import is_profile_file, profile_files_in
from storylint.story.settings import AUTO, OFF

_PROFILE_FOLDERS = ("", FOLDER_NAME, "profiles")


def project_root(folder: Path, workspace: Path | None) -> Path:
    """A `.storylint` folder counts last: the editor makes one wherever it is opened, and that must hide no profile."""
    lineage = (folder, *folder.parents)
    for parent in lineage:
        if config_in(parent) or is_clone(parent):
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


def known_categories(context: Context, in_force: str) -> set[str]:
    """Those of the profile in force, whose fault is raised, and of the project's other profiles."""
    categories = set() if in_force in (AUTO, OFF) else set(load_profile(in_force).categories)
    for file in project_profiles(context):
        with suppress(StorylintError):
            categories.update(load_profile(file).categories)
    return categories


def profile_home(name: str, context: Context) -> Path | None:
    """What a profile's path in a draft is relative to: the nearest folder, from its own up, that has the file."""
    if context.folder is None or Path(name).is_absolute() or not is_file_name(name):
        return context.folder
    folders = (context.folder, *context.folder.parents, *(() if context.file else context.folders))
    having = (folder for folder in folders if context.may_read(folder / name) and is_profile_file(folder / name))
    return next(having, context.folder)


def way_from(folder: Path, profile: Path) -> str:
    """As a setting, where it must pass for neither a bundled profile's name nor a home folder."""
    way = Path(os.path.relpath(profile, folder)).as_posix()
    return way if is_file_name(way) and not way.startswith("~") else f"./{way}"


def portable_name(profile: Path, context: Context) -> str:
    """For a draft's front matter. Within a project, it holds in any clone and in any folder below the draft's."""
    if context.folder is None:
        return str(profile)
    profile = Path(os.path.realpath(profile.parent)) / profile.name
    tops = (project_root(context.folder, context.workspace), context.workspace or context.folder)
    homes = [folder for folder in (context.folder, *context.folder.parents) if any(map(folder.is_relative_to, tops))]
    for home in (*homes, *(() if context.file else context.folders)):
        if profile.is_relative_to(home):
            name = way_from(home, profile)
            # A nearer file of the same name would be taken for it.
            if profile_home(name, context) == home:
                return name
            if context.file:
                return Path(os.path.relpath(profile, context.folder)).as_posix()
    return str(profile)
