"""Packs the extension with uv, the server's wheel and its pins."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.pins import RUNTIME_PINS, UV_PINS, require_pins
from scripts.platforms import TARGETS
from scripts.set_up import digest, set_up_node, set_up_uv
from scripts.shell import CLIENT, ROOT, UV, UV_PYTHON, run, say

BUNDLED = CLIENT / "bundled"
DIST = ROOT / "dist"


def _bundle_uv(target: str) -> None:
    platform = TARGETS[target]
    with TemporaryDirectory() as scratch:
        where = [f"--python-platform={platform.triple}", f"--python={UV_PYTHON}", "--target", scratch]
        pins = UV_PINS.relative_to(ROOT)
        run(UV, "pip", "install", "--quiet", "--no-build", *where, "-r", pins, env=platform.variables)
        name = "uv.exe" if target.startswith("win32") else "uv"
        shutil.copy(next(Path(scratch).glob(f"*/{name}")), BUNDLED)
        shutil.copytree(next(Path(scratch).glob("uv-*/licenses")), BUNDLED / "uv-licences")


def _bundle(target: str, wheel: Path) -> None:
    shutil.rmtree(BUNDLED, ignore_errors=True)
    BUNDLED.mkdir()
    shutil.copy(wheel, BUNDLED)
    shutil.copy(RUNTIME_PINS, BUNDLED / "pins.txt")
    _bundle_uv(target)
    contents = digest(sorted(file for file in BUNDLED.iterdir() if file.is_file()))
    manifest = {"id": contents[:12], "wheel": wheel.name, "python": TARGETS[target].python_request}
    (BUNDLED / "bundle.json").write_text(json.dumps(manifest), "utf-8")


def vsix_path(target: str) -> Path:
    return DIST / f"storylint-{target}.vsix"


def package(targets: Iterable[str]) -> None:
    set_up_node()
    require_pins()
    set_up_uv()
    DIST.mkdir(exist_ok=True)
    run("npm", "run", "--silent", "build", cwd=CLIENT)
    vsce = ["node", "node_modules/@vscode/vsce/vsce", "package", "--no-dependencies", "--allow-missing-repository"]
    vsce += ["--readme-path", "dist/README.md", "--skip-license"]
    with TemporaryDirectory() as scratch:
        run(UV, "build", "--quiet", "--wheel", "--out-dir", scratch)
        for target in targets:
            say(f"Packing the extension for {target}")
            _bundle(target, next(Path(scratch).glob("*.whl")))
            run(*vsce, "--target", target, "--out", vsix_path(target), cwd=CLIENT)
