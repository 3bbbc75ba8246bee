"""`dev.py windows`: the Python tests on Windows' own Python and wheels, under Wine."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from scripts.pins import DEV_PINS, require_pins
from scripts.platforms import TARGETS
from scripts.set_up import set_up_uv, when_changed
from scripts.shell import ROOT, TOOLS, UV, DevError, attempt, run, say

HOME = TOOLS / "wine"
PYTHON_HOME, PREFIX = HOME / "python", HOME / "prefix"
LIBRARIES = PYTHON_HOME / "Lib" / "site-packages"
# Later ones do not start under Debian 12's Wine.
PYTHON_VERSION = "3.11"
# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. An older call does the same.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS ProcessPrng = advapi32.SystemFunction036\n"
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEPATH": f"Z:{PYTHON_HOME / 'Library' / 'bin'}",
    "WINEDEBUG": "-all",
    # Microsoft's C library in place of Wine's; no debugger to wait at a crash; no menu entries, Mono or Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
    # Any name can then be a file's, while Python takes code page 1252 for text, as on a Western desktop.
    "LC_ALL": "C.UTF-8",
    "PYTHONUTF8": "0",
    "PYTHONPATH": "",
    # Apart from Linux's, which holds other paths.
    "PYTHONPYCACHEPREFIX": r"C:\bytecode",
}


def _install_python() -> None:
    say("Installing Python for Windows")
    shutil.rmtree(PYTHON_HOME, ignore_errors=True)
    where = ["--prefix", str(PYTHON_HOME), "--channel", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "--yes", "--quiet", *where, f"python={PYTHON_VERSION}")
    (exports := HOME / "random.def").write_text(RANDOM_BYTES, "utf-8")
    run("ld", "-m", "i386pep", "--shared", "--entry=0", "-o", PYTHON_HOME / "bcryptprimitives.dll", exports)

    system = [f"--python-platform={TARGETS['win32-x64'].triple}", f"--python-version={PYTHON_VERSION}"]
    run(UV, "pip", "install", "--quiet", "--target", LIBRARIES, *system, "--require-hashes", "--requirements", DEV_PINS)
    (LIBRARIES / "storylint.pth").write_text(os.path.relpath(ROOT / "server", LIBRARIES), "utf-8")


def set_up_wine() -> None:
    require_pins()
    set_up_uv()
    when_changed(PYTHON_HOME / "installed.stamp", [DEV_PINS, Path(__file__)], _install_python)
    when_changed(PREFIX / "installed.stamp", [], lambda: run("wine", "winecfg", "-v", "win10", env=ENVIRONMENT))


def _user_files() -> set[Path]:
    return set(PREFIX.glob("drive_c/users/*/AppData/**/*"))


def test_on_windows(pytest_arguments: Sequence[str]) -> None:
    say("pytest, under Wine")
    before = _user_files()
    pytest = ["wine", str(PYTHON_HOME / "python.exe"), "-m", "pytest", "-p", "no:cacheprovider", "-ra"]
    failed = attempt(*pytest, *pytest_arguments, env=ENVIRONMENT)
    if strays := sorted(_user_files() - before):
        raise DevError(f"The tests wrote in the user's own folders: {', '.join(map(str, strays))}")
    if failed:
        raise DevError("The tests failed under Wine.")
