"""Train the heads for an editor's points on a model folder's frozen encoder, and add them to that folder."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from corpus import added_examples
from export import export_heads
from fit_meaning import fit_meaning, teach
from fit_points import fit_points
from heads import Served
from point_data import POINTS, Marked, akin_to, marked_sentences, relations
from states import expose_states, read_states, write_manifest

from storylint.model.encoder import Model
from storylint.model.manifest import BUNDLED, FORMAT, HEADS, checksum, read_manifest

ADDED = Path(__file__).parent / "data"
# The precision that a point's threshold is set for: higher where it makes a warning, and for actions, since a report
# has many. The rest only inform a rule.
_PRECISION = {"N": 0.9, "P": 0.9, "E": 0.9, "H": 0.9, "L": 0.85, "A": 0.97, "V": 0.84}
# The written near misses are harder than real text, so a threshold stops short of where they alone would take it.
_THRESHOLDS = np.arange(0.5, 0.81, 0.05)


def _counts(marked: Sequence[Marked], scores: np.ndarray, code: str, threshold: float) -> tuple[int, int, int]:
    """Found, imagined, and there to be found."""
    has = np.array([code in own.has for own in marked], bool)
    lacks = np.array([code in own.lacks and not set(akin_to(code)) & set(own.has) for own in marked], bool)
    return int((scores[has] >= threshold).sum()), int((scores[lacks] >= threshold).sum()), int(has.sum())


def choose_thresholds(folder: Path, held_out: Sequence[Marked]) -> dict[str, float]:
    """On the quantised heads' own output. Prints each one's precision and recall."""
    table = np.array([reading.points for reading in Model(folder).read_all([own.text for own in held_out])])
    thresholds = {}
    print(
        "| point | threshold | precision | recall | held-out sentences that have it |\n| --- | --- | --- | --- | --- |"
    )
    for (code, point), scores in zip(POINTS.items(), table.T, strict=True):
        for threshold in _THRESHOLDS.round(2).tolist():
            found, imagined, there = _counts(held_out, scores, code, threshold)
            if (precision := found / max(found + imagined, 1)) >= _PRECISION.get(code, 0):
                break
        thresholds[point] = threshold
        print(f"| {point} | {threshold:.2f} | {precision:.2f} | {found / max(there, 1):.2f} | {there} |")
    return thresholds


def write_heads(heads: Served, width: int, held_out: Sequence[Marked], folder: Path) -> None:
    export_heads(heads, width, folder)
    manifest = read_manifest(folder)
    checksums = manifest.checksums | {HEADS: checksum(folder / HEADS)}
    manifest = replace(manifest, format=FORMAT, checksums=checksums, points=dict.fromkeys(POINTS.values(), 0.5))
    write_manifest(manifest, folder)
    write_manifest(replace(manifest, points=choose_thresholds(folder, held_out)), folder)


def drop_heads(folder: Path) -> None:
    manifest = read_manifest(folder)
    checksums = {name: value for name, value in manifest.checksums.items() if name != HEADS}
    write_manifest(replace(manifest, checksums=checksums, points={}), folder)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with labels/*.train.jsonl and pairs/train/")
    parser.add_argument("-m", "--model", type=Path, default=BUNDLED, help="the model folder")
    parser.add_argument("--teacher", default="sentence-transformers/all-MiniLM-L6-v2", help="a model name or folder")
    parser.add_argument("--added", type=Path, default=ADDED, help="the labelled sentences")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"), help="keeps the states")
    arguments = parser.parse_args(argv)
    if not (arguments.corpus / "labels").is_dir():
        parser.error(f"{arguments.corpus} has no labels folder")
    folder, marked, sets = (
        arguments.model,
        marked_sentences(arguments.corpus, arguments.added),
        relations(arguments.added),
    )
    texts = [own.text for own in marked] + [example.text for example in added_examples(arguments.added / "documents")]
    texts += [text for own in sets for text in (own.anchor, own.match, *own.misses)]
    arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    expose_states(folder)
    states = read_states(folder, texts, arguments.checkpoints)
    sample = torch.cat([torch.from_numpy(states[text]) for text in texts[:: len(texts) // 1000 + 1]]).float()
    points = fit_points([own for own in marked if not own.is_held_out], states, sample, arguments.epochs)
    taught = teach(arguments.teacher, list(dict.fromkeys(texts)))
    meaning = fit_meaning(taught, [own for own in sets if not own.is_held_out], states, sample, arguments.epochs // 2)
    drop_heads(folder)
    write_heads(Served(points, meaning), sample.shape[1], [own for own in marked if own.is_held_out], folder)


if __name__ == "__main__":
    main()
