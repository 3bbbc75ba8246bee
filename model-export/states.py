"""The encoder's frozen states, which the heads are trained on."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy as np
import onnx
import torch
from fingerprints import fingerprint, of_code, of_files
from kept import States, kept
from model_folder import ENCODER_FILES, replacing
from numpy.typing import NDArray
from tokenizers import Tokenizer

from storylint.files import write_atomically
from storylint.model import tokens
from storylint.model.encoder import open_session
from storylint.model.manifest import GRAPH, STATES, TOKENIZER


def expose_states(folder: Path) -> None:
    """Adds an output: the states a third, two thirds and all of the way up. The top alone has lost the wording.

    No weight changes, so the model keeps its id.
    """
    model = onnx.load(folder / GRAPH, load_external_data=False)
    if any(output.name == STATES for output in model.graph.output):
        return
    layers = [node.output[0] for node in model.graph.node if node.name.endswith("output_layer_norm/LayerNormalization")]
    taken = [layers[max(len(layers) * third // 3 - 1, 0)] for third in (1, 2, 3)]
    model.graph.node.append(onnx.helper.make_node("Concat", taken, [STATES], axis=-1))
    model.graph.output.append(
        onnx.helper.make_tensor_value_info(STATES, onnx.TensorProto.FLOAT, [1, "tokens", "width"])
    )
    with replacing(folder, GRAPH):
        write_atomically(folder / GRAPH, model.SerializeToString())


def read_states(folder: Path, texts: Iterable[str], checkpoints: Path) -> States:
    """Those read before, by the same encoder in the same way, come from `checkpoints`."""
    session, tokenizer = open_session(folder / GRAPH, threads=1), Tokenizer.from_file(str(folder / TOKENIZER))

    def read(text: str) -> NDArray[np.float16]:
        return np.asarray(session.run([STATES], tokens.tokenize(tokenizer, text).inputs)[0][0], np.float16)

    encoder = of_files(folder, (folder / name for name in ENCODER_FILES))
    reader = fingerprint(encoder, of_code([Path(tokens.__file__)]), version("onnxruntime"))
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        return kept(checkpoints / f"states-{reader}.sqlite", texts, partial(pool.map, read))
