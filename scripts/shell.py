"""Where things are, and how to run them."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "client-vscode"
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"


class DevError(Exception):
    """Ends dev.py with a message and no traceback."""


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


UV = program(TOOLS / "uv", "uv")
UV_PYTHON = program(TOOLS / "uv", "python")
PYTHON = program(VENV, "python")


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


def command_line(*words: str | Path) -> list[str]:
    """Finds the program first, since on Windows `npm` and `code` are really `npm.cmd` and `code.cmd`."""
    if not (found := shutil.which(words[0])):
        raise DevError(f"Cannot find {words[0]}. Install it, or put it on PATH.")
    return [found, *map(str, words[1:])]


def attempt(*words: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> int:
    # Containers often turn bytecode off, and each server that a test starts would then compile every library again.
    usual = {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    variables = {**os.environ, **usual, **(env or {})}
    return subprocess.run(command_line(*words), cwd=cwd, env=variables).returncode


def run(*words: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None, cure: str = "") -> None:
    if attempt(*words, cwd=cwd, env=env):
        raise DevError(f"This failed: {' '.join(map(str, words))}\n{cure}".strip())
