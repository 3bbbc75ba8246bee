"""`dev.py windows`: the Python tests on Windows' own Python and wheels, under Wine."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from scripts.pins import DEV_PINS, require_pins
from scripts.platforms import TARGETS
from scripts.set_up import set_up_uv, when_changed
from scripts.shell import ROOT, TOOLS, UV, attempt, run, say

HOME = TOOLS / "wine"
PYTHON_HOME, PREFIX = HOME / "python", HOME / "prefix"
LIBRARIES = PYTHON_HOME / "Lib" / "site-packages"
# Later ones do not start under Debian 12's Wine.
PYTHON_VERSION = "3.11"
# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. An older call does the same.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS ProcessPrng = advapi32.SystemFunction036\n"
# Under Wine, Python does not start if its output is a file.
THROUGH_A_PIPE = ("bash", "-o", "pipefail", "-c", '"$0" "$@" </dev/null 2>&1 | cat')
# Wine's desktop holds the pipes of whichever program opens it. If a server did, its test would never see them close.
PYTEST = "import ctypes, sys, pytest; ctypes.windll.user32.GetDesktopWindow(); sys.exit(pytest.console_main())"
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
# Those that lean on the system: paths, files, decisions and the server. The snapshots show that the advice is the same.
# A process costs seconds under Wine, so of the tests that start their own, only those that might differ are here.
SYSTEM_TESTS = (
    "tests/lsp/test_decisions.py",
    "tests/lsp/test_uris.py",
    "tests/lsp/test_word_files.py",
    "tests/lsp/test_following.py::test_a_rename_of_a_file_or_its_folder",
    "tests/lsp/test_following.py::test_a_rename_that_changes_only_the_case",
    "tests/lsp/test_process.py::test_the_server_exits_during_inference",
    "tests/lsp/test_process.py::test_the_server_exits_when_nobody_reads_its_answers",
    "tests/lsp/test_cache.py::test_a_draft_reopens_unread_and_typing_stores_nothing",
    "tests/settings",
    "tests/cli/test_paths.py",
    "tests/cli/test_fix.py",
    "tests/cli/test_ci_formats.py",
    "tests/cli/test_one_bad_file.py",
    "tests/document/test_files.py",
    "tests/model/test_cache.py",
    "tests/profile/test_storage.py",
    "tests/first_release/test_stored.py",
    "tests/snapshots",
)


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


def _set_up() -> None:
    require_pins()
    set_up_uv()
    when_changed(PYTHON_HOME / "installed.stamp", [DEV_PINS, Path(__file__)], _install_python)
    when_changed(PREFIX / "installed.stamp", [], lambda: run("wine", "winecfg", "-v", "win10", env=ENVIRONMENT))


def _user_files() -> set[Path]:
    return set(PREFIX.glob("drive_c/users/*/AppData/**/*"))


def _some_passed(results: Path) -> bool:
    """Wine's exit code alone would not tell, since it may be 0 for a program that never started."""
    cases = ElementTree.parse(results).iter("testcase") if results.exists() else ()
    return any(case.find("skipped") is None for case in cases)


def passes_under_wine(pytest_arguments: Sequence[str]) -> bool:
    _set_up()
    say("pytest, under Wine")
    before = _user_files()
    (results := HOME / "results.xml").unlink(missing_ok=True)
    pytest = [*THROUGH_A_PIPE, "wine", str(PYTHON_HOME / "python.exe"), "-c", PYTEST, "-ra", *pytest_arguments]
    pytest += [f"--junitxml=Z:{results}", r"--override-ini=cache_dir=C:\pytest"]
    code = attempt(*pytest, "--cache-clear", "--numprocesses=2", "--dist=loadfile", env=ENVIRONMENT)
    if code == 1:
        # Under Wine, a test of the server now and then waits in vain for an answer.
        say("Trying the failed tests once more")
        code = attempt(*pytest, "--last-failed", "--last-failed-no-failures=none", env=ENVIRONMENT)
    # Each is removed, or the next run would take it for Wine's own.
    for stray in (strays := sorted(_user_files() - before, reverse=True)):
        say(f"A test wrote in the user's own folders: {stray}")
        (stray.rmdir if stray.is_dir() else stray.unlink)()
    return code == 0 and not strays and _some_passed(results)
