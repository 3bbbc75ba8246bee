"""Git's clones. What lies inside one travels with it, to colleagues and to CI."""

import os
from pathlib import Path


def is_clone(folder: Path) -> bool:
    """In a worktree or a submodule, `.git` is a file. Unlike `Path.exists`, this never raises."""
    return os.path.lexists(folder / ".git")


def clone_around(folder: Path) -> Path | None:
    """The nearest, which may be the folder itself."""
    return next(filter(is_clone, (folder, *folder.parents)), None)
