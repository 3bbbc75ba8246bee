"""How the listings, the report and the model in `stored/` were made. It is a record: never run it to mend a test.

PYTHONPATH=RELEASE/server:tests python -m first_release.record, where RELEASE is a checkout of b9189c1.
"""

import ast
import inspect
import json
import os
import tempfile
import zlib
from contextlib import chdir
from importlib import import_module
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy as np
import onnx
from first_release.common import MODEL, STORED, run, write
from first_release.offered import json_keys, json_outputs, parameters, returned

import storylint

RELEASE = Path(storylint.__file__).parent
PACKAGES = ("document", "spelling", "summary")
MODULES = ("checker", "errors", "reorder", "rules.finding", "profile.storage", "settings.layer", "settings.resolve")
# The tiny model knows a word for each column of `categories`, a word for each kind of marker, and a genre by "outage".
CUES = "founded late knew built fell thanked runs outage alert because restored learned will".split()
TAGGED = {"zorbel": "Skill", "wrangler": "Role", "rerouting": "Task", "postgresql": "Concept"}
GRAPH = """<ir_version: 10, opset_import: ["" : 21]>
tiny (int64[1, tokens] ids, int64[1, tokens] casings) => (
    float[1, 13] categories, float[1, tokens, 4, 3] tags, float[1, 3] genres, float[1, 5] places,
    float[1, 768] embedding
) <int64[1] across = {1}, int64[4] padding = {0, 0, 0, 755}> {
    cues = Gather(word_categories, ids)
    categories = ReduceMax<keepdims = 0>(cues, across)
    by_word = Gather(word_tags, ids)
    by_casing = Gather(casing_tags, casings)
    tag_logits = Add(by_word, by_casing)
    tags = Softmax(tag_logits)
    genre_logits = MatMul(categories, to_genres)
    genres = Softmax(genre_logits)
    place_logits = MatMul(categories, to_places)
    places = Softmax(place_logits)
    padded = Pad(categories, padding)
    embedding = LpNormalization(padded)
}"""


def public_names(module):
    for node in ast.parse(inspect.getsource(module)).body:
        targets = [target.id for target in node.targets] if isinstance(node, ast.Assign) else []
        yield from (name for name in targets or [getattr(node, "name", "_")] if not name.startswith("_"))


def described(name, thing, is_returned=False):
    thing = inspect.unwrap(thing)
    is_ours = is_returned or inspect.isfunction(thing) or inspect.isclass(thing)
    is_called = is_ours and not is_returned and thing is not storylint.errors.StorylintError
    inherited = set(dir(BaseException)) | ({"count", "index"} if hasattr(thing, "_fields") else set())
    names = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())} - inherited if is_ours else ()
    members = sorted(member for member in names if not member.startswith("_"))
    kind = type(thing) if is_returned else thing
    methods = [member for member in members if inspect.isfunction(getattr(kind, member, None))]
    call = f"({', '.join(parameters(thing))})" if is_called else ""
    yield name + call + "".join(f" .{member}" for member in members if member not in methods)
    for method in methods:
        yield f"{name}.{method}({', '.join(parameters(getattr(thing, method)))})"


def python_names():
    yield from ("storylint.__version__", "storylint.rules.RULES")
    for name in (*PACKAGES, *MODULES):
        module = import_module(f"storylint.{name}")
        for member in module.__all__ if name in PACKAGES else public_names(module):
            yield from described(f"{module.__name__}.{member}", getattr(module, member))
    for name, thing in returned().items():
        yield from described(name, thing, is_returned=True)


def write_model():
    manifest = json.loads((RELEASE / "model/weights/model.json").read_bytes())
    tokenizer = json.loads((RELEASE / "model/weights/tokenizer.json").read_bytes())
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *CUES, *TAGGED]
    tokenizer["model"]["vocab"] = ids = {word: number for number, word in enumerate(words)}
    for token in tokenizer["added_tokens"]:
        token["id"] = ids[token["content"]]
    for token in tokenizer["post_processor"]["special_tokens"].values():
        token["ids"] = [ids[token["id"]]]
    write(MODEL / "tokenizer.json", json.dumps(tokenizer) + "\n")

    categories, tags = np.full((len(words), 13), 0.02), np.tile([0.0, -12, -12], (len(words), 4, 1))
    for column, cue in enumerate(CUES):
        categories[ids[cue], column] = 0.6 if cue == "thanked" else 0.9
    for column, word in enumerate(TAGGED):
        tags[ids[word], column, 1] = -1 if word == "wrangler" else 4
    # A skill needs its capital.
    casings = np.zeros((4, 4, 3))
    casings[0, 0, 1] = -12
    genres = np.array([[8.0, 0, 0]] * 6 + [[0, 6.0, 0]] * 7)
    places = np.eye(5)[[0, 1, 2, 2, 3, 4, 0, 1, 1, 2, 3, 4, 4]]
    model = onnx.parser.parse_model(GRAPH)
    weights = {"word_categories": categories, "word_tags": tags, "casing_tags": casings}
    for name, array in (weights | {"to_genres": genres, "to_places": places}).items():
        tensor = onnx.numpy_helper.from_array(array.astype(np.float32), name)
        onnx.external_data_helper.set_external_data(tensor, "words.bin" if "word" in name else "layers.bin")
        model.graph.initializer.append(tensor)
    for name in ("words.bin", "layers.bin"):
        write(MODEL / name, "")
    onnx.save(model, MODEL / "encoder.onnx")

    # Only these two keep "thanked" from being a category, and make "wrangler" a role.
    manifest["thresholds"]["story"]["Client_Appreciation"] = 0.99
    manifest["tag_biases"]["Role"] = 2.0
    checksums = {name: zlib.crc32((MODEL / name).read_bytes()) for name in manifest["checksums"]}
    write(MODEL / "model.json", json.dumps(manifest | {"id": "tiny", "checksums": checksums}, indent=1) + "\n")


if __name__ == "__main__":
    write_model()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path(".storylint").mkdir()
        write(STORED / "python-names.txt", "".join(f"{line}\n" for line in python_names()))
        keys = [pair for name, output in json_outputs().items() for pair in json_keys(output, name).items()]
        write(STORED / "json-keys.txt", "".join(f"{' '.join([path, *sorted(types)])}\n" for path, types in keys))
        write(STORED / "report-1.json", run("check", "draft.md", "--format", "json").out)
