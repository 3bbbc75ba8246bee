"""Measure how ordinary sentences vary, so that a few examples can define a category against them."""

import numpy as np
from model_folder import replacing
from workshop import Workshop, step_parser

from storylint.document import parse
from storylint.library.genre.fitting import signal_scales
from storylint.model.fitted import ORDINARY
from storylint.story.own.classifier import signals_of

# One document in so many of each folder. The others are left to try detectors on.
STRIDES = {"stories": 2, "incidents": 3}
# The encoder's own categories get no share: a new category cuts across them.
GROUP_SHARES = (0.6, 0, 0.4)
AXES = 32


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    texts = [text for group, step in STRIDES.items() for *_, text in list(shop.documents(group))[::step]]
    readings = shop.read([sentence.text for text in texts for sentence in parse(text, "markdown").sentences])
    signals = np.array([signals_of(reading) for reading in readings], np.float32)
    scales = signal_scales(signals, readings[0], GROUP_SHARES)
    variances, axes = np.linalg.eigh(np.cov(signals * scales, rowvar=False))
    axes = axes.T[::-1][:AXES]
    with replacing(shop.folder, ORDINARY):
        np.savez_compressed(
            shop.folder / ORDINARY,
            model=shop.model.manifest.id,
            mean=signals.mean(0),
            scales=scales,
            axes=(127 * axes / np.abs(axes).max(1, keepdims=True)).round().astype(np.int8),
            variances=variances[::-1][:AXES],
        )


if __name__ == "__main__":
    main()
