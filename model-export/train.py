"""Train the model on a corpus folder, export it as quantised ONNX, and evaluate what was exported."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from corpus import CATEGORIES, GENRES, MARKER_KINDS, Example, added_examples, corpus_examples, digest
from evaluate import category_scores, choose_biases, choose_thresholds, marker_scores
from export import LAYERS_FILE, WORDS_FILE, export_quantised
from fit import fit, load_average
from network import Network
from states import write_manifest
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from storylint.model.encoder import Model
from storylint.model.manifest import FORMAT, GRAPH, TOKENIZER, Manifest, checksum
from storylint.model.tokens import MAX_TOKENS

ADDED = Path(__file__).parent / "data"


def load_tokenizer(encoder: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.enable_truncation(MAX_TOKENS)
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
    files = [name for name in (GRAPH, LAYERS_FILE, WORDS_FILE, TOKENIZER) if (folder / name).exists()]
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with labels/*.train.jsonl")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model folder to write")
    parser.add_argument("--encoder", default="distilbert/distilbert-base-uncased", help="a model name or folder")
    parser.add_argument("--added", type=Path, default=ADDED, help="further labelled sentences")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument(
        "--checkpoints", type=Path, default=Path("build/checkpoints"), help="training resumes from here"
    )
    arguments = parser.parse_args(argv)
    if not (arguments.corpus / "labels").is_dir():
        parser.error(f"{arguments.corpus} has no labels folder")
    training, validation = corpus_examples(arguments.corpus, arguments.added)
    if arguments.epochs < 3:
        parser.error("--epochs must be 3 or more")
    torch.manual_seed(0)
    network, tokenizer = Network(arguments.encoder), load_tokenizer(arguments.encoder)
    arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    for schedule in branches(training, arguments.added, arguments.epochs, arguments.checkpoints):
        fit(network, tokenizer, schedule)
    load_average(network, averaged_checkpoints(arguments.epochs, arguments.checkpoints))
    print(json.dumps(write_model(network, tokenizer, validation, arguments.output), indent=1))


if __name__ == "__main__":
    main()
