"""`dev.py test`: every check runs, even after one has failed."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from scripts.platforms import this_target
from scripts.set_up import set_up_node, set_up_python
from scripts.shell import CLIENT, ROOT, TOOLS, VENV, DevError, attempt, program, say
from scripts.vsix import package, vsix_path
from scripts.wine import SYSTEM_TESTS, passes_under_wine

PYTHON_CHECKS = ("ruff check", "ruff format --check", "lint-imports")
PYTEST = "pytest --numprocesses=2 --dist=loadfile"
NPM_CHECKS = ("lint", "typecheck", "test")
EDITORS = Path(os.environ.get("STORYLINT_TOOLS", TOOLS / "conda"))


def _passes(check: str, *more: str) -> bool:
    say(check)
    name, *arguments = check.split()
    variables = {
        "STORYLINT_TOOLS": str(EDITORS),
        "STORYLINT_VSIX": str(vsix_path(this_target())),
        # Last, so that the editors' own Node does not replace the user's.
        "PATH": os.pathsep.join([os.environ["PATH"], str(EDITORS / "bin")]),
    }
    tool, folder = (name, CLIENT) if name == "npm" else (program(VENV, name), ROOT)
    return attempt(tool, *arguments, *more, cwd=folder, env=variables) == 0


def _other_editors_pass() -> bool:
    """A test that skips for want of its editor has not passed."""
    with TemporaryDirectory() as scratch:
        results = Path(scratch) / "results.xml"
        # The other folders would be collected for nothing, and one of them imports PyTorch.
        passed = _passes("pytest -m editor -rs tests/lsp", f"--junitxml={results}")
        return passed and ElementTree.parse(results).find(".//skipped") is None


def set_up_for_tests() -> None:
    set_up_node()
    set_up_python(for_tests=True)


def test(in_editors: bool, on_windows: bool) -> None:
    set_up_for_tests()
    checks = [*PYTHON_CHECKS, *(f"npm run --silent {script}" for script in NPM_CHECKS)]
    # Each of these takes one core, and mypy takes as long as the rest together.
    with ThreadPoolExecutor(1) as beside:
        types = beside.submit(_passes, "mypy")
        results = {check: _passes(check) for check in checks}
    results |= {"mypy": types.result(), PYTEST: _passes(PYTEST)}
    if on_windows:
        results["tests under Wine"] = passes_under_wine(SYSTEM_TESTS)
    if in_editors:
        package([this_target()])
        results["VS Code tests"] = _passes("npm run --silent test:editor")
        results["Neovim tests"] = _other_editors_pass()
    if failed := [check for check, passed in results.items() if not passed]:
        raise DevError(f"These failed: {'; '.join(failed)}")
    say("Everything passed")
