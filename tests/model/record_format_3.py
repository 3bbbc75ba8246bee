"""How `format-3/` was made, from the tiny model of format 2. It is a record: never run it to mend a test.

Its fitted files have every sign that the bundled ones had, and biases so low that nothing is ever found.
"""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np

from storylint.model.encoder import Model
from storylint.story.own.classifier import signals_of

FOLDER = Path(__file__).parent / "format-3"
BUNDLED = Path(__file__).parents[2] / "server/storylint/model/weights"
NEVER = -99


def bundled(name):
    return json.loads((BUNDLED / name).read_bytes())


def silent(name):
    return dict.fromkeys(bundled(name), 0) | {"bias": NEVER}


def picks(model, embedding):
    parts = {
        name: {"bias": NEVER, "signs": dict.fromkeys(part["signs"], 0), "embedding": embedding}
        for name, part in bundled("picks.json")["parts"].items()
    }
    return {"format": 1, "model": model, "parts": parts}


def main():
    shutil.copytree(FOLDER.with_name("format-2"), FOLDER, dirs_exist_ok=True)
    manifest, reading = json.loads((FOLDER / "model.json").read_bytes()), Model(FOLDER).read("Costs fell.")
    rankers = bundled("order.json")
    for ranker in rankers:
        inputs = {name: [0, 0, 0] for name in ranker["network"]["inputs"]}
        ranker["network"] = {"inputs": inputs, "biases": [NEVER, 0], "outputs": [0]}
    judges = bundled("wholes.json")
    for judge in judges.values():
        judge["weights"] = {name: [0] * len(row) for name, row in judge["weights"].items()}
        judge["weights"]["move"][0] = NEVER
    files = {
        **{name: silent(name) for name in ("genre.json", "names.json", "premature.json")},
        "order.json": rankers,
        "wholes.json": judges,
        "picks.json": picks(manifest["id"], [0] * len(reading.embedding)),
        "picks-plain.json": picks("", []),
    }
    for name, numbers in files.items():
        (FOLDER / name).write_text(json.dumps(numbers) + "\n")
    width = len(signals_of(reading))
    usual = {"mean": np.zeros(width), "scales": np.ones(width), "axes": np.eye(2, width), "variances": np.ones(2)}
    np.savez_compressed(FOLDER / "ordinary.npz", model=manifest["id"], **usual)
    names = [*manifest["checksums"], *files, "ordinary.npz"]
    manifest |= {
        "format": 3,
        "checksums": {name: zlib.crc32((FOLDER / name).read_bytes()) for name in names},
        "sources": {"encoder": f"tiny@{'0' * 40}"},
    }
    (FOLDER / "model.json").write_text(json.dumps(manifest, indent=1) + "\n")


if __name__ == "__main__":
    main()
