"""Fit the weights with which `auto` tells a story of either genre from other text."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from corpus import is_held_out
from logistic import fit_logistic
from model_folder import store
from workshop import Workshop, step_parser

from storylint.document import Syntax, parse, read_draft
from storylint.model.fitted import GENRE
from storylint.story.genre import SAMPLE_SENTENCES, signs

# A draft is judged as it grows, so its openings are examples too.
OPENINGS = (3, 6, 12, SAMPLE_SENTENCES)
# The model is too sure of the stories that it was trained on, so a held-out one counts for more.
HELD_OUT_WEIGHT = 5
PENALTY = 0.02
# A story taken for other text gets no advice at all, so the doubt goes in its favour, by these log-odds.
DOUBT = 0.2
# Loose sentences of other text make documents of this length.
LOOSE_SENTENCES = 15


def openings(shop: Workshop, text: str, syntax: Syntax = "markdown") -> list[dict[str, float]]:
    document = parse(text, syntax)
    readings = shop.read([sentence.text for sentence in document.sentences[:SAMPLE_SENTENCES]])
    return [signs(document, readings[:size], shop.model.manifest) for size in OPENINGS if readings]


def other_texts(shop: Workshop, more: Path | None) -> Iterator[tuple[str, Syntax]]:
    """The corpus's proposals, the model-written lines of manuals and policies, and any files in `more`.

    Its abstracts are left out: they have a story's headings, and would teach that headings mean nothing.
    """
    for path in [*sorted(shop.corpus.glob("genres/proposals/train/*.md")), *sorted(more.iterdir() if more else ())]:
        draft = read_draft(path)
        yield draft.text, draft.syntax
    for path in sorted(shop.added.glob("*/other.txt")):
        lines = path.read_text("utf-8").splitlines()
        for start in range(0, len(lines), LOOSE_SENTENCES):
            yield "\n\n".join(lines[start : start + LOOSE_SENTENCES]), "markdown"


def main(argv: list[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("others", type=Path, nargs="?", help="a folder of further files that are no stories")
    arguments = parser.parse_args(argv)
    shop = Workshop.of(arguments)
    counted = ((text, HELD_OUT_WEIGHT if is_held_out(name) else 1) for name, _, text in shop.documents())
    stories = [row for text, count in counted for row in openings(shop, text) * count]
    others = [row for other in other_texts(shop, arguments.others) for row in openings(shop, *other)]
    signals = {name: np.array([row[name] for row in stories + others]) for name in stories[0]}
    weights = fit_logistic(signals, [True] * len(stories) + [False] * len(others), PENALTY)
    store(shop.folder, GENRE, weights | {"bias": round(weights["bias"] + DOUBT, 2)}, indent=1)


if __name__ == "__main__":
    main()
