"""Installs what a checkout needs, inside the checkout, and only when something has changed."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from scripts.pins import DEV_PINS, PROJECT, RELOCK, RUNTIME_PINS, UV_PINS, require_pins, torch_requirement
from scripts.platforms import TARGETS, this_target
from scripts.shell import CLIENT, PYTHON, ROOT, TOOLS, UV, UV_PYTHON, VENV, DevError, run, say

OLDEST_NODE = (20, 19)


def digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def when_changed(stamp: Path, inputs: Iterable[Path], install: Callable[[], None]) -> None:
    state = digest(inputs)
    if not stamp.is_file() or stamp.read_text("utf-8") != state:
        install()
        stamp.write_text(state, "utf-8")


def set_up_uv() -> None:
    def install() -> None:
        say("Installing uv")
        run(sys.executable, "-m", "venv", TOOLS / "uv", cure="On Debian and Ubuntu, install python3-venv.")
        run(UV_PYTHON, "-m", "pip", "install", "--quiet", "--requirement", UV_PINS)

    when_changed(TOOLS / "uv" / "installed.stamp", [UV_PINS], install)


def set_up_python(for_tests: bool) -> None:
    platform = TARGETS[this_target()]
    require_pins()
    set_up_uv()
    if not PYTHON.exists():
        # uv finds or fetches another Python when the libraries are not built for this one.
        python = sys.executable if sys.version_info.minor in platform.minors else platform.pythons
        run(UV, "venv", "--quiet", "--clear", "--seed", "--no-project", "--python", python, VENV)
    pins = DEV_PINS if for_tests else RUNTIME_PINS

    def install() -> None:
        say("Installing the Python libraries")
        uv_install: list[str | Path] = [UV, "pip", "install", "--quiet", "--python", PYTHON]
        relative = pins.relative_to(ROOT)
        run(*uv_install, "--require-hashes", "--requirements", relative)
        run(*uv_install, "--editable", ".", "--constraints", relative, cure=f"If a pin is out of date: {RELOCK}")
        if for_tests:
            say("Installing PyTorch, which the tests of training need")
            run(PYTHON, "-m", "pip", "install", "--quiet", torch_requirement())

    when_changed(VENV / f"{pins.stem}.stamp", [PROJECT, pins], install)


def set_up_node() -> None:
    wanted = f"Install Node {'.'.join(map(str, OLDEST_NODE))} or newer, with npm."
    if not (node := shutil.which("node")) or not shutil.which("npm"):
        raise DevError(f"The VS Code extension is built with Node, which is not on PATH. {wanted}")
    version = subprocess.check_output([node, "--print", "process.versions.node"], text=True).strip()
    if tuple(map(int, version.split(".")[:2])) < OLDEST_NODE:
        raise DevError(f"Node {version} is too old. {wanted}")

    def install() -> None:
        say("Installing the Node libraries")
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", cwd=CLIENT)

    when_changed(CLIENT / "node_modules" / "installed.stamp", [CLIENT / "package-lock.json"], install)
