"""Keeps the encoder's checkpoints for the one run that they belong to."""

import json
from pathlib import Path

from storylint.errors import StorylintError
from storylint.files import write_atomically

RUN_FILE = "run.json"


def claim(checkpoints: Path, run: dict[str, str]) -> None:
    """`run` has a fingerprint for each thing that training depends on. Nothing is deleted."""
    path = checkpoints / RUN_FILE
    if any(checkpoints.glob("*.pt")):
        before = json.loads(path.read_bytes()) if path.exists() else {}
        if changed := [name for name in run if before.get(name) != run[name]]:
            fault = f"differ in their {' and '.join(changed)}" if before else "do not say what they were trained on"
            raise StorylintError(
                f"{checkpoints}: its checkpoints {fault}, so training cannot go on from them. "
                "Give another folder with --checkpoints, or delete them."
            )
    write_atomically(path, json.dumps(run, indent=1) + "\n")
