"""Takes a profile, skills and roles into a project's settings, where the editor and the command line both read them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from storylint.errors import StorylintError
from storylint.profile.storage import load_profile
from storylint.settings.clones import clone_around
from storylint.settings.config import FILE_NAMES, config_in, config_layer, nearest_config
from storylint.settings.context import Context
from storylint.settings.project import project_root, way_from
from storylint.settings.writing import write_settings
from storylint.story.settings import AUTO, OFF

_MOST_FOLDERS, _MOST_NAMED = 2000, 3


def settings_file(folder: Path, context: Context) -> Path:
    """The one that governs the folder, or else where a new one belongs."""
    root = project_root(folder, context.workspace)
    if context.workspace and not root.is_relative_to(context.workspace):
        root = context.workspace
    file = nearest_config(folder) or root / FILE_NAMES[0]
    if not context.trusted and (file.is_symlink() or not context.may_read(file)):
        raise StorylintError(f"{file}: is a link or lies outside this workspace. Trust the workspace to change it.")
    return file


def _shown(file: Path, context: Context) -> str:
    is_inside = context.workspace and file.is_relative_to(context.workspace)
    return file.relative_to(context.workspace or "").as_posix() if is_inside else str(file)


def listed(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _configs_below(top: Path) -> Iterator[Path]:
    for folder, folders, files in islice(os.walk(top), _MOST_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        if Path(folder) != top and not set(files).isdisjoint(FILE_NAMES) and (file := config_in(Path(folder))):
            folders.clear()
            yield file


def _names_another(file: Path, profile: Path) -> bool:
    with suppress(StorylintError):
        return os.path.realpath(config_layer(file.parent, None).profile or AUTO) != os.path.realpath(profile)
    return True


def _outranking(file: Path, profile: Path, context: Context) -> Iterator[str]:
    by_glob = config_layer(file.parent, None).profiles.items()
    if globs := [glob for glob, name in by_glob if name != OFF and os.path.normpath(name) != str(profile)]:
        yield f"Its [profiles] table still comes first for {listed(globs)}."
    if nearer := [_shown(other, context) for other in _configs_below(file.parent) if _names_another(other, profile)]:
        yield f"Drafts beside or below {listed(nearer)} follow their own settings instead."


def adopt_profile(profile: Path, file: Path, context: Context) -> tuple[str, list[str]]:
    """What was written, and what keeps it from holding everywhere."""
    if not context.may_read(profile):
        raise StorylintError(
            f"{profile}: lies outside this workspace, which is not trusted. Trust it, or move the profile into it."
        )
    load_profile(str(profile))
    clone = clone_around(file.parent) or file.parent
    travels = profile.is_relative_to(clone) or profile.is_relative_to(context.workspace or clone)
    name = way_from(file.parent, profile) if travels else profile.as_posix()
    before = config_layer(file.parent, None).profile
    write_settings(file, {"profile": name})
    said = f'Wrote profile = "{name}" to {_shown(file, context)}'
    if before not in (None, AUTO) and os.path.normpath(before) != str(profile):
        said += f", in place of {Path(before).name}"
    caveats = [] if travels else ["The profile lies outside this project, so colleagues and CI will not have it."]
    share = " Commit both files, and colleagues and CI will use it too." if travels else ""
    return f"{said}.{share}", [*caveats, *_outranking(file, profile, context)]


def adopt_names(skills: Sequence[str], roles: Sequence[str], file: Path, context: Context) -> str:
    changes = {key: names for key, names in (("skills", skills), ("roles", roles)) if names}
    write_settings(file, changes)
    added = " and ".join(f"{listed(names)} to {key}" for key, names in changes.items())
    return f"Added {added} in {_shown(file, context)}."
