"""`dev.py package --offline`: one folder with all that a computer with no network needs, but for Python."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.pins import RUNTIME_PINS
from scripts.platforms import TARGETS, Platform
from scripts.shell import ROOT, UV, UV_PYTHON, run, say
from scripts.vsix import BUNDLED, DIST, package, vsix_path

GLIBC_MINORS = range(5, 29)


def _wheel_tags(platform: Platform) -> list[str]:
    """pip works out the older releases of macOS by itself, but not those of glibc."""
    if platform.system == "linux":
        return [f"manylinux{glibc}_{platform.machine}" for glibc in ("2014", *(f"_2_{n}" for n in GLIBC_MINORS))]
    system = f"macosx_{platform.oldest_macos.replace('.', '_')}" if platform.oldest_macos else platform.system
    return [f"{system}_{platform.machine}"]


def _download(platform: Platform, minor: int, folder: Path) -> None:
    python = f"--python-version=3.{minor}"
    with TemporaryDirectory() as scratch:
        # pip would choose the libraries that this machine needs, so uv chooses them, and pip only fetches.
        chosen = Path(scratch) / "chosen.txt"
        # uv keeps the hashes that it finds in its output file.
        shutil.copy(RUNTIME_PINS, chosen)
        choose = ["pip", "compile", "--quiet", "--no-config", "--no-python-downloads", "--no-build", python]
        where = [f"--python-platform={platform.triple}", "--generate-hashes", f"--output-file={chosen}"]
        run(UV, *choose, *where, RUNTIME_PINS.relative_to(ROOT), env=platform.variables)
        fetch = ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", python]
        tags = [f"--platform={tag}" for tag in _wheel_tags(platform)]
        run(UV_PYTHON, *fetch, *tags, "--dest", folder, "--requirement", chosen)


def pack_offline(targets: Iterable[str]) -> None:
    for target in targets:
        package([target])
        folder = DIST / f"storylint-offline-{target}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in (vsix_path(target), *BUNDLED.glob("*.whl")):
            shutil.copy(file, folder)
        for minor in TARGETS[target].minors:
            say(f"Downloading the libraries for {target} and Python 3.{minor}")
            _download(TARGETS[target], minor, folder)
        say(f"Copy {folder.relative_to(ROOT)} to the computer that has no network")
