"""Fit the weights with which `auto` tells a story of either genre from other text."""

import argparse
import json
from pathlib import Path

import numpy as np
from corpus import GROUP_GENRES, is_held_out
from logistic import fit_logistic

from storylint.checker import plan_check
from storylint.document import read_draft
from storylint.settings.resolve import Context
from storylint.story.genre import SAMPLE_SENTENCES, WEIGHTS_FILE, signs

# A draft is judged as it grows, so its openings are examples too.
OPENINGS = (3, 6, 12, SAMPLE_SENTENCES)
# The model is too sure of the stories that it was trained on, so a held-out one counts for more.
HELD_OUT_WEIGHT = 5
PENALTY = 0.02
# A story taken for other text gets no advice at all, so the doubt goes in its favour, by these log-odds.
DOUBT = 0.2


def openings(path: Path) -> list[dict[str, float]]:
    draft = read_draft(path)
    plan = plan_check(draft.text, draft.syntax, Context("text"))
    readings = plan.model.read_all(plan.texts[:SAMPLE_SENTENCES])
    return [signs(plan.document, readings[:size], plan.model.manifest) for size in OPENINGS if readings]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("others", type=Path, help="a folder of about 100 files that are no stories")
    arguments = parser.parse_args()
    paths = [path for group in GROUP_GENRES for path in sorted((arguments.corpus / group / "train").glob("*.md"))]
    stories = [row for path in paths for row in openings(path) * (HELD_OUT_WEIGHT if is_held_out(path.stem) else 1)]
    others = [row for path in sorted(arguments.others.iterdir()) for row in openings(path)]
    signals = {name: np.array([row[name] for row in stories + others]) for name in stories[0]}
    weights = fit_logistic(signals, [True] * len(stories) + [False] * len(others), PENALTY)
    weights["bias"] = round(weights["bias"] + DOUBT, 2)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
