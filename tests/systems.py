"""What differs between the systems that the tests run on."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows has this trouble")
needs_links = pytest.mark.skipif(IS_WINDOWS, reason="symbolic links need a privilege on Windows, and Wine has none")
needs_pipes = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no named pipes among its files")


def move_user_folders(patch, folder):
    """For this process and its children. Linux and macOS read the first two; Windows has one folder for both."""
    patch.setenv("XDG_DATA_HOME", str(folder / "data"))
    patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
