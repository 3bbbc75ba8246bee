"""Measure how ordinary sentences vary, so that a few examples can define a category against them."""

import argparse
from pathlib import Path

import numpy as np

from storylint.document import parse
from storylint.library.genre.examples import ORDINARY_FILE
from storylint.library.genre.fitting import signal_scales
from storylint.model.encoder import load_model
from storylint.story.own.classifier import signals_of

# One document in so many of each folder. The others are left to try detectors on.
STRIDES = {"stories": 2, "incidents": 3}
# The encoder's own categories get no share: a new category cuts across them.
GROUP_SHARES = (0.6, 0, 0.4)
AXES = 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus, model = parser.parse_args().corpus, load_model(None)
    paths = [path for group, step in STRIDES.items() for path in sorted(corpus.glob(f"{group}/train/*.md"))[::step]]
    texts = [sentence.text for path in paths for sentence in parse(path.read_text("utf-8"), "markdown").sentences]
    readings = model.read_all(texts)
    signals = np.array([signals_of(reading) for reading in readings], np.float32)
    scales = signal_scales(signals, readings[0], GROUP_SHARES)
    variances, axes = np.linalg.eigh(np.cov(signals * scales, rowvar=False))
    axes = axes.T[::-1][:AXES]
    np.savez_compressed(
        ORDINARY_FILE,
        model=model.manifest.id,
        mean=signals.mean(0),
        scales=scales,
        axes=(127 * axes / np.abs(axes).max(1, keepdims=True)).round().astype(np.int8),
        variances=variances[::-1][:AXES],
    )


if __name__ == "__main__":
    main()
