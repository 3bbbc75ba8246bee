"""The drafts in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from storylint.document import SUFFIXES
from storylint.document.limits import MAX_TEXT_BYTES
from storylint.document.web_pages import is_web_page
from storylint.errors import StorylintError
from storylint.files import CHECK_NAME, read_bytes
from storylint.filetypes import HTML, file_type_of
from storylint.settings.config import config_layer
from storylint.settings.resolve import holds_settings, is_boilerplate
from storylint.story.settings import OFF

_NOT_DRAFTS = ("node_modules", "site-packages", "__pycache__", "__MACOSX")
# Hidden files, and the lock files that Word keeps beside an open document.
_HIDDEN = (".", "~$")


def _is_excluded(file: Path) -> bool:
    """A fault in the configuration is left for the check of each file under it to report."""
    try:
        return config_layer(file.parent, file).profile == OFF
    except StorylintError:
        return False


def _is_web_page(file: Path) -> bool:
    """Judged by its bytes, so that a site's page in another encoding, or a very long one, is no error."""
    if file_type_of(file.name) is not HTML or not os.path.isfile(file):  # noqa: PTH113
        return False
    try:
        return is_web_page(read_bytes(file, CHECK_NAME, MAX_TEXT_BYTES).replace(b"\0", b"").decode("latin-1"))
    except StorylintError:
        return False


def candidates(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file of a type that is read, and whether it is to be checked."""
    unlisted: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: unlisted.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(_HIDDEN) and name not in _NOT_DRAFTS]
        home = Path(parent).resolve()
        for path in (Path(parent, name) for name in names if not name.startswith(_HIDDEN)):
            if path.suffix.lower() in SUFFIXES:
                is_unwanted = is_boilerplate(path) or holds_settings(path) or _is_excluded(home / path.name)
                yield path, not (is_unwanted or _is_web_page(path))
    # A folder that cannot be listed stands for its drafts, so that reading it reports the fault.
    yield from ((path, not _is_excluded(path.resolve() / "draft.md")) for path in unlisted)


def find_drafts(folder: Path) -> list[Path]:
    """Sorted, at any depth, without boilerplate, the pages of a site, or what the configuration excludes."""
    if not folder.is_dir():
        raise StorylintError(f"{folder}: is not a folder. Give a folder of Markdown, Word or other drafts.")
    # Windows' own order ignores case, and what is learned depends on the order.
    return sorted((path for path, is_wanted in candidates(folder) if is_wanted), key=lambda path: path.parts)
