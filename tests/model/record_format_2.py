"""How `format-2/` was made, from the tiny model of format 1. It is a record: never run it to mend a test."""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import onnx

FOLDER = Path(__file__).parent / "format-2"
FIRST = Path(__file__).parents[1] / "first_release/stored/model"
BUNDLED = Path(__file__).parents[2] / "server/storylint/model/weights"
HEADER = '<ir_version: 10, opset_import: ["" : 21]>'
# A word's state is what it says of each of the 13 categories.
HEADS = """heads (float[1, tokens, 13] states) => (
    float[1, 12] points, float[1, tokens, 12] shares, float[1, 13] meaning
) <int64[1] across = {1}> {
    shares = MatMul(states, mix)
    points = ReduceMax<keepdims = 0>(shares, across)
    most = ReduceMax<keepdims = 0>(states, across)
    meaning = LpNormalization(most)
}"""
SECOND_OPINION = """second (float[1, tokens, 13] states) => (float[1, 13] categories) <int64[1] across = {1}> {
    mixed = MatMul(states, mix)
    categories = ReduceMax<keepdims = 0>(mixed, across)
}"""


def write_graph(text, mix, name):
    model = onnx.parser.parse_model(f"{HEADER}\n{text}")
    model.graph.initializer.append(onnx.numpy_helper.from_array(mix.astype(np.float32), "mix"))
    onnx.save(model, FOLDER / name)


def context_of(count):
    """A sentence keeps its odds, and leans to the category of the one before: half directly, half by a hidden unit."""
    same, none = np.eye(count), np.zeros((count, count))
    previous = np.vstack([np.hstack([2 * same, same]), np.zeros(2 * count)])
    signals = {"odds": np.hstack([3 * same, none]).tolist(), "previous": previous.tolist()}
    return {"signals": signals, "hidden": (2 * same).tolist()}


def main():
    shutil.copytree(FIRST, FOLDER, dirs_exist_ok=True)
    encoder = onnx.load(FOLDER / "encoder.onnx", load_external_data=False)
    encoder.graph.node.append(onnx.helper.make_node("Identity", ["cues"], ["states"]))
    encoder.graph.output.append(onnx.helper.make_tensor_value_info("states", onnx.TensorProto.FLOAT, [1, "tokens", 13]))
    (FOLDER / "encoder.onnx").write_bytes(encoder.SerializeToString())

    # "thanked" is hype, the second point. To the second head, "knew" is a Solution and no Expert_Knowledge.
    to_points = np.zeros((13, 12))
    to_points[5, 1] = 1
    write_graph(HEADS, to_points, "heads.onnx")
    to_categories = np.eye(13)
    to_categories[2, [2, 3]] = 0.02, 1
    write_graph(SECOND_OPINION, to_categories, "categories.onnx")

    manifest, bundled = (json.loads((folder / "model.json").read_bytes()) for folder in (FIRST, BUNDLED))
    genres = {genre: context_of(len(categories)) for genre, categories in manifest["thresholds"].items()}
    (FOLDER / "context.json").write_text(json.dumps({"format": 2, "genres": genres}) + "\n")
    names = [*manifest["checksums"], "heads.onnx", "categories.onnx", "context.json"]
    manifest |= {
        "format": 2,
        "checksums": {name: zlib.crc32((FOLDER / name).read_bytes()) for name in names},
        "points": dict.fromkeys(bundled["points"], 0.5),
        "ties": bundled["ties"],
    }
    (FOLDER / "model.json").write_text(json.dumps(manifest, indent=1) + "\n")


if __name__ == "__main__":
    main()
