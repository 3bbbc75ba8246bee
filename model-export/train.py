"""Train the model on a corpus folder, export it as quantised ONNX, and evaluate what was exported."""

import argparse
import json
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import refit
import torch
from corpus import CATEGORIES, GENRES, MARKER_KINDS, Example, added_examples, corpus_examples, digest
from evaluate import category_scores, choose_biases, choose_thresholds, marker_scores
from export import export_quantised
from fingerprints import fingerprint, of_code
from fit import fit, load_average
from model_folder import ENCODER_FILES, record_source, write_manifest
from network import Network
from pretrained import ENCODER, HELP, pinned
from resuming import claim
from tokenizers import Tokenizer
from transformers import AutoTokenizer
from workshop import data_parser

from storylint.errors import StorylintError
from storylint.model import tokens
from storylint.model.encoder import Model
from storylint.model.manifest import FORMAT, TOKENIZER, Manifest, checksum

# The code whose constants and structure decide what a checkpoint holds.
_TRAINING_CODE = [Path(__file__).with_name(f"{name}.py") for name in ("batches", "corpus", "fit", "network", "train")]


def load_tokenizer(encoder: str, revision: str | None = None) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(encoder, revision=revision).backend_tokenizer
    tokenizer.enable_truncation(tokens.MAX_TOKENS)
    tokenizer.no_padding()
    return tokenizer


def branches(training: list[Example], added: Path, epochs: int, folder: Path) -> Iterator[dict[Path, list[Example]]]:
    """Two runs from one first epoch on real text alone. Both end on mostly real text, which is what will be read."""
    confusable = list(added_examples(added / "confusable"))
    written = confusable + list(added_examples(added / "documents"))
    extras = {"narrow": [confusable] * (epochs - 1), "wide": [*[written] * (epochs - 2), written[::2]]}
    for name, of_epochs in extras.items():
        later = {folder / f"{name}-{epoch}.pt": training + extra for epoch, extra in enumerate(of_epochs, 2)}
        yield {folder / "first.pt": training, **later}


def averaged_checkpoints(epochs: int, folder: Path) -> list[Path]:
    return [folder / f"{name}.pt" for name in (f"narrow-{epochs}", f"wide-{epochs - 1}", f"wide-{epochs}")]


def write_model(network: Network, tokenizer: Tokenizer, validation: list[Example], folder: Path) -> dict[str, object]:
    """Thresholds are chosen on the quantised model's own output. Returns its validation scores."""
    folder.mkdir(parents=True, exist_ok=True)
    export_quantised(network, folder)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    files = [name for name in ENCODER_FILES if (folder / name).exists()]
    checksums = {name: checksum(folder / name) for name in files}
    untuned = {genre: dict.fromkeys(names, 0.5) for genre, names in CATEGORIES.items()}
    manifest = Manifest(
        FORMAT, digest(str(checksums)), untuned, tuple(GENRES), dict.fromkeys(MARKER_KINDS, 0.0), checksums
    )
    write_manifest(manifest, folder)
    pairs = list(zip(validation, Model(folder).read_all([example.text for example in validation]), strict=True))
    manifest = replace(manifest, thresholds=choose_thresholds(pairs), tag_biases=choose_biases(pairs))
    write_manifest(manifest, folder)
    return {**category_scores(pairs, manifest.thresholds), "markers": marker_scores(pairs, manifest.tag_biases)}


def main(argv: list[str] | None = None) -> None:
    parser = data_parser(__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model folder to write")
    parser.add_argument("--encoder", type=pinned, default=ENCODER, help=HELP)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--refit", nargs=argparse.REMAINDER, help="then run refit.py, with any arguments that follow")
    arguments = parser.parse_args(argv)
    encoder, epochs, checkpoints = arguments.encoder, arguments.epochs, arguments.checkpoints
    if epochs < 3:
        parser.error("--epochs must be 3 or more")
    training, validation = corpus_examples(arguments.corpus, arguments.added)
    written = [list(added_examples(arguments.added / name)) for name in ("confusable", "documents")]
    run = {
        "data": fingerprint(training, written),
        "settings": fingerprint(epochs, of_code([*_TRAINING_CODE, Path(tokens.__file__)])),
        "encoder": str(encoder),
    }
    try:
        claim(checkpoints, run)
    except StorylintError as error:
        raise SystemExit(str(error)) from error
    torch.manual_seed(0)
    network, tokenizer = Network(*encoder), load_tokenizer(*encoder)
    for schedule in branches(training, arguments.added, epochs, checkpoints):
        fit(network, tokenizer, schedule)
    load_average(network, averaged_checkpoints(epochs, checkpoints))
    print(json.dumps(write_model(network, tokenizer, validation, arguments.output), indent=1))
    record_source(arguments.output, "encoder", encoder)
    paths = {"model": arguments.output, "added": arguments.added, "checkpoints": checkpoints}
    onward = [str(arguments.corpus), *(f"--{flag}={path}" for flag, path in paths.items())]
    if arguments.refit is None:
        print(f"Now fit the rest: python model-export/refit.py {shlex.join(onward)}")
    else:
        refit.main([*onward, *arguments.refit])


if __name__ == "__main__":
    main()
