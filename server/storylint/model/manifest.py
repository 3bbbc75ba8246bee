"""`model.json`: what a model folder holds and how to read its outputs."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path

from storylint.errors import StorylintError
from storylint.files import read_json

FORMAT = 3
BUNDLED = Path(__file__).parent / "weights"
MANIFEST, GRAPH, TOKENIZER = "model.json", "encoder.onnx", "tokenizer.json"
HEADS, SECOND_OPINION, CONTEXT = "heads.onnx", "categories.onnx", "context.json"
# The output of the graph that the heads read.
STATES = "states"
CURE = "Reinstall Storylint, or point the `model` setting at a complete model folder."


@dataclass(frozen=True, eq=False)
class Manifest:
    format: int
    id: str
    # Genre -> category -> threshold, in the order of the `categories` output.
    thresholds: dict[str, dict[str, float]]
    genres: tuple[str, ...]
    # Marker kind -> what is added to the log-odds of being in a span, in the order of the `tags` output.
    tag_biases: dict[str, float]
    checksums: dict[str, int]
    # An editor's point -> its threshold, in the order of the heads' `points` output. Format 1 has no heads.
    points: dict[str, float] = field(default_factory=dict)
    # For each kind of tie between sentences, such as `repeats`: what each of its signs weighs.
    ties: dict[str, dict[str, float]] = field(default_factory=dict)
    # The pretrained models that it was made from, each as `name@commit`: the `encoder`, and the heads' teachers.
    sources: dict[str, str] = field(default_factory=dict)

    @property
    def has_context(self) -> bool:
        return {SECOND_OPINION, CONTEXT} <= self.checksums.keys()

    @property
    def outputs(self) -> list[tuple[str, str]]:
        """The genre and category of each column of the `categories` output."""
        return [(genre, category) for genre, categories in self.thresholds.items() for category in categories]


def checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 18):
            value = zlib.crc32(chunk, value)
    return value


def read_manifest(folder: Path) -> Manifest:
    """Also checks the other files: damaged weights would load, and label at random."""
    manifest = read_json(folder / MANIFEST, Manifest, FORMAT, CURE)
    for name, expected in manifest.checksums.items():
        try:
            found = checksum(folder / name)
        except OSError as error:
            raise StorylintError(f"{folder / name}: cannot be read ({error.strerror}). {CURE}") from error
        if found != expected:
            raise StorylintError(f"{folder / name}: is damaged (its checksum is wrong). {CURE}")
    return manifest
