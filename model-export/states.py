"""The encoder's frozen states, which the heads are trained on."""

import json
import os
import pickle
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy as np
import onnx
from numpy.typing import NDArray
from tokenizers import Tokenizer

from storylint.model.encoder import CORES, open_session
from storylint.model.manifest import GRAPH, MANIFEST, STATES, TOKENIZER, Manifest, checksum, read_manifest
from storylint.model.tokens import tokenize

States = dict[str, NDArray[np.float16]]


def write_manifest(manifest: Manifest, folder: Path) -> None:
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest), indent=1) + "\n", "utf-8")


def expose_states(folder: Path) -> None:
    """Adds an output: the states a third, two thirds and all of the way up. The top alone has lost the wording.

    No weight changes, so the model keeps its id.
    """
    manifest, model = read_manifest(folder), onnx.load(folder / GRAPH, load_external_data=False)
    if any(output.name == STATES for output in model.graph.output):
        return
    layers = [node.output[0] for node in model.graph.node if node.name.endswith("output_layer_norm/LayerNormalization")]
    taken = [layers[max(len(layers) * third // 3 - 1, 0)] for third in (1, 2, 3)]
    model.graph.node.append(onnx.helper.make_node("Concat", taken, [STATES], axis=-1))
    model.graph.output.append(
        onnx.helper.make_tensor_value_info(STATES, onnx.TensorProto.FLOAT, [1, "tokens", "width"])
    )
    (folder / GRAPH).write_bytes(model.SerializeToString())
    write_manifest(replace(manifest, checksums=manifest.checksums | {GRAPH: checksum(folder / GRAPH)}), folder)


def kept_states(path: Path) -> States:
    states: States = {}
    if path.exists():
        with path.open("rb") as file:
            while file.peek(1):
                states |= pickle.load(file)
    return states


def read_states(folder: Path, texts: Iterable[str], checkpoints: Path) -> States:
    """A row for each token of each text. Those read before, by this encoder, come from `checkpoints`."""
    kept = checkpoints / f"states-{read_manifest(folder).id}.pickle"
    states = kept_states(kept)
    session, tokenizer = open_session(folder / GRAPH, threads=1), Tokenizer.from_file(str(folder / TOKENIZER))

    def read(text: str) -> NDArray[np.float16]:
        return np.asarray(session.run([STATES], tokenize(tokenizer, text).inputs)[0][0], np.float16)

    missing = [text for text in dict.fromkeys(texts) if text not in states]
    with ThreadPoolExecutor(CORES) as pool, kept.open("ab") as log:
        fresh = dict(zip(missing, pool.map(read, missing), strict=True))
        pickle.dump(fresh, log)
    return states | fresh
