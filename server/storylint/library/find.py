"""The drafts in a folder."""

import os
from pathlib import Path

from storylint.document import SUFFIXES
from storylint.errors import StorylintError
from storylint.settings.config import config_layer
from storylint.settings.resolve import holds_settings, is_boilerplate
from storylint.story.settings import OFF

_NOT_DRAFTS = ("node_modules", "site-packages", "__pycache__", "__MACOSX")
# Hidden files, and the lock files that Word keeps beside an open document.
_HIDDEN = (".", "~$")


def find_drafts(folder: Path) -> list[Path]:
    """Sorted, at any depth, without boilerplate or what the configuration excludes."""
    if not folder.is_dir():
        raise StorylintError(f"{folder}: is not a folder. Give a folder of Markdown, text or Word files.")
    found: list[Path] = []
    # A folder that cannot be listed stands for its drafts, so that reading it reports the fault.
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN) and name not in _NOT_DRAFTS]
        home = Path(parent).resolve()
        for path in (Path(parent, name) for name in names if not name.startswith(_HIDDEN)):
            is_draft = path.suffix.lower() in SUFFIXES and not (is_boilerplate(path) or holds_settings(path))
            if is_draft and config_layer(home, home / path.name).profile != OFF:
                found.append(path)
    return sorted(found)
