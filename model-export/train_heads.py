"""Train the heads for an editor's points on a model folder's frozen encoder, and add them to that folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from corpus import added_examples
from export import export_heads
from fit_meaning import fit_meaning, teach
from fit_points import fit_points
from heads import Served
from model_folder import amend, record_source, replacing
from point_data import POINTS, Marked, akin_to, marked_sentences, relations
from pretrained import HELP, MEANING_TEACHER, pinned
from states import expose_states, read_states
from workshop import step_parser

from storylint.model.encoder import Model
from storylint.model.manifest import HEADS

# The precision that a point's threshold is set for: higher where it makes a warning, and for actions, since a report
# has many. The rest only inform a rule.
_PRECISION = {"N": 0.9, "P": 0.9, "E": 0.9, "H": 0.9, "L": 0.85, "A": 0.97, "V": 0.84}
# The written near misses are harder than real text, so a threshold stops short of where they alone would take it.
_THRESHOLDS = np.arange(0.5, 0.81, 0.05)


def _counts(marked: Sequence[Marked], scores: np.ndarray, code: str, threshold: float) -> tuple[int, int, int]:
    """Found, imagined, and there to be found."""
    has = np.array([code in own.has for own in marked], bool)
    lacks = np.array([code in own.lacks and not set(akin_to(code)) & set(own.has) for own in marked], bool)
    return int((scores[has] >= threshold).sum()), int((scores[lacks] >= threshold).sum()), int(has.sum())


def choose_thresholds(folder: Path, held_out: Sequence[Marked]) -> dict[str, float]:
    """On the quantised heads' own output. Prints each one's precision and recall."""
    table = np.array([reading.points for reading in Model(folder).read_all([own.text for own in held_out])])
    thresholds = {}
    print(
        "| point | threshold | precision | recall | held-out sentences that have it |\n| --- | --- | --- | --- | --- |"
    )
    for (code, point), scores in zip(POINTS.items(), table.T, strict=True):
        for threshold in _THRESHOLDS.round(2).tolist():
            found, imagined, there = _counts(held_out, scores, code, threshold)
            if (precision := found / max(found + imagined, 1)) >= _PRECISION.get(code, 0):
                break
        thresholds[point] = threshold
        print(f"| {point} | {threshold:.2f} | {precision:.2f} | {found / max(there, 1):.2f} | {there} |")
    return thresholds


def write_heads(heads: Served, width: int, held_out: Sequence[Marked], folder: Path) -> None:
    amend(folder, points={})
    with replacing(folder, HEADS):
        export_heads(heads, width, folder)
    amend(folder, points=dict.fromkeys(POINTS.values(), 0.5))
    amend(folder, points=choose_thresholds(folder, held_out))


def main(argv: list[str] | None = None) -> None:
    parser = step_parser(__doc__)
    parser.add_argument("--teacher", type=pinned, default=MEANING_TEACHER, help=HELP)
    parser.add_argument("--epochs", type=int, default=6)
    arguments = parser.parse_args(argv)
    folder = arguments.model
    marked, sets = marked_sentences(arguments.corpus, arguments.added), relations(arguments.added)
    texts = [own.text for own in marked] + [example.text for example in added_examples(arguments.added / "documents")]
    texts += [text for own in sets for text in (own.anchor, own.match, *own.misses)]
    expose_states(folder)
    states = read_states(folder, texts, arguments.checkpoints)
    sample = torch.cat([torch.from_numpy(states[text]) for text in texts[:: len(texts) // 1000 + 1]]).float()
    points = fit_points([own for own in marked if not own.is_held_out], states, sample, arguments.epochs)
    taught = teach(arguments.teacher, texts, arguments.checkpoints)
    meaning = fit_meaning(taught, [own for own in sets if not own.is_held_out], states, sample, arguments.epochs // 2)
    write_heads(Served(points, meaning), sample.shape[1], [own for own in marked if own.is_held_out], folder)
    record_source(folder, "meaning_teacher", arguments.teacher)


if __name__ == "__main__":
    main()
