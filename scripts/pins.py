"""The pinned versions in requirements/: hashed, the same for every platform, and free of any registry's address."""

import re
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.platforms import PYTHON_MINORS, TARGETS
from scripts.shell import ROOT, UV, UV_PYTHON, DevError, run, say

PROJECT = ROOT / "pyproject.toml"
RUNTIME_PINS, DEV_PINS, UV_PINS = (ROOT / "requirements" / f"{name}.txt" for name in ("runtime", "dev", "uv"))
RELOCK = "Run `python3 dev.py lock`."
# Which build of PyTorch suits a machine is for pip's own configuration to say, so it has a version but no hash.
TORCH = "torch"


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _wanted() -> dict[Path, list[str]]:
    project = tomllib.loads(PROJECT.read_text("utf-8"))
    runtime, groups = project["project"]["dependencies"], project["dependency-groups"]
    return {DEV_PINS: [*runtime, *groups["dev"], *groups["train"]], RUNTIME_PINS: runtime, UV_PINS: ["uv"]}


def torch_requirement() -> str:
    return next(requirement for requirement in _wanted()[DEV_PINS] if _name(requirement) == TORCH)


def require_pins() -> None:
    for file, requirements in _wanted().items():
        pinned = {_name(line) for line in file.read_text("utf-8").splitlines()}
        if missing := {_name(requirement) for requirement in requirements} - pinned - {TORCH}:
            raise DevError(f"requirements/{file.name} has no pin for {', '.join(sorted(missing))}. {RELOCK}")


def lock(upgrade: bool) -> None:
    resolve: list[str | Path] = [UV, "pip", "compile", "--quiet", "--no-config", "--no-python-downloads"]
    pin = ["--universal", f"--python-version=3.{PYTHON_MINORS.start}", "--generate-hashes", "--no-header"]
    pin += ["--no-annotate", *(["--upgrade"] if upgrade else [])]
    with TemporaryDirectory() as scratch:
        wanted = Path(scratch) / "wanted.in"
        for file, requirements in _wanted().items():
            say(f"Pinning requirements/{file.name}")
            wanted.write_text("\n".join(r for r in requirements if _name(r) != TORCH), "utf-8")
            # Users get the versions that the tests ran on.
            tested = ["--constraints", "requirements/dev.txt"] if file == RUNTIME_PINS else []
            run(*resolve, wanted, *pin, *tested, "--output-file", file)


def check_wheels() -> None:
    """A dry run of the first start on each platform and Python. With hashes required, an unpinned library fails too."""
    require_pins()
    install: list[str | Path] = [UV, "pip", "install", "--quiet", "--no-config", "--dry-run", "--python", UV_PYTHON]
    install += ["--require-hashes", "--no-build", *(f"-r{file.relative_to(ROOT)}" for file in (RUNTIME_PINS, UV_PINS))]
    with TemporaryDirectory() as scratch:
        for target, platform in TARGETS.items():
            for minor in platform.minors:
                where = [f"--python-platform={platform.triple}", f"--python-version=3.{minor}", "--target", scratch]
                cure = f"Pin versions that have wheels for {target} and Python 3.{minor}, or edit scripts/platforms.py."
                run(*install, *where, env=platform.variables, cure=cure)
            say(f"{target} has a wheel of everything, for Python 3.{platform.minors[0]} to 3.{platform.minors[-1]}")
