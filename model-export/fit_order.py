"""Fit the order ranker on sentences planted out of place in the corpus's training stories."""

import argparse
import json
import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from corpus import is_held_out, read_documents
from logistic import fit_logistic
from planting import Row, as_markdown, plant

from storylint.document import parse
from storylint.model.encoder import load_model
from storylint.ordering.moves import editor_moves
from storylint.ordering.ranker import WEIGHTS_FILE, Ranker
from storylint.ordering.runs import EARLIER, LATER, candidate_runs
from storylint.ordering.signals import placement_signals, wording_signals
from storylint.ordering.storyline import Storyline
from storylint.profile.storage import load_profile
from storylint.story.analysis import Analysis
from storylint.story.labels import Label, Labeller
from storylint.story.settings import Settings

PROFILES = {"stories": "case-study", "written": "contextual-master"}
PLANTS_PER_STORY = 8
FALSE_ALARMS_IN_25 = 0.5
REGULARISATION = 0.5
# Where a story's opening ends and its ending begins.
PARTS = (0.22, 0.75)
ENOUGH_ALIKE = 5


@dataclass(frozen=True)
class Case:
    group: str
    is_held_out: bool
    analysis: Analysis
    # The sentences that were planted; none in a story as it was published.
    planted: frozenset[int]


def _case(group: str, rows: Sequence[Row], planted: range, label: Callable[[Row], Label], headings: bool) -> Case:
    text, starts = as_markdown(rows, headings)
    document = parse(text, "markdown")
    origins = [bisect_right(starts, sentence.end - 1) - 1 for sentence in document.sentences]
    analysis = Analysis(document, load_profile(PROFILES[group]), Settings(), [label(rows[i]) for i in origins])
    moved = frozenset(index for index, origin in enumerate(origins) if origin in planted)
    return Case(group, is_held_out(rows[0]["doc"]), analysis, moved)


def _kinds(row: Row) -> list[tuple[object, ...]]:
    """From the narrowest to the widest."""
    return [("part", row["part"], *row["categories"]), ("all", *row["categories"]), ("first", *row["categories"][:1])]


def cases(corpus: Path, group: str, rng: random.Random) -> Iterator[Case]:
    """The model is too sure of the stories that it was trained on, so their sentences borrow its labels for
    held-out sentences of the same true categories and part of a story.
    That gives them the errors that it makes on new text."""
    stories, model = read_documents(corpus, group), load_model(None)
    labeller = Labeller(model.manifest, load_profile(PROFILES[group]), frozenset(), frozenset())
    for story in stories:
        for index, row in enumerate(story):
            row["part"] = bisect_right(PARTS, index / len(story))
    unseen = [row for story in stories for row in story if is_held_out(row["doc"])]
    real = {reading.text: labeller.label(reading) for reading in model.read_all([row["text"] for row in unseen])}
    alike = defaultdict(list)
    for row in unseen:
        for kind in _kinds(row):
            alike[kind].append(real[row["text"]])

    def label(row: Row) -> Label:
        pools = [alike[kind] for kind in _kinds(row)]
        return real.get(row["text"]) or rng.choice(next((p for p in pools if len(p) >= ENOUGH_ALIKE), pools[-1]))

    for story in stories:
        if 10 <= len(story) <= 70:
            for turn in range(PLANTS_PER_STORY):
                # Many rough drafts have no headings.
                headings = turn % 4 != 3
                if turn < 4:
                    yield _case(group, story, range(0), label, headings)
                if planted := plant(story, rng):
                    yield _case(group, planted[0], planted[1], label, headings)


def fit_weights(examples: Sequence[Case], direction: int) -> dict[str, float]:
    tables, truths = [], []
    for case in examples:
        story = Storyline(case.analysis)
        runs = [r for r in candidate_runs(story) if not case.planted or set(range(r.first, r.last + 1)) == case.planted]
        if runs := [run for run in runs if run.direction == direction]:
            tables.append(placement_signals(story, runs) | wording_signals(story, runs))
            truths += [bool(case.planted)] * len(runs)
    signals = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return fit_logistic(signals, truths, REGULARISATION)


def false_alarms(examples: Sequence[Case], ranker: Ranker) -> float:
    """In 25 sentences of the stories as they were published."""
    clean = [case.analysis for case in examples if not case.planted]
    return 25 * sum(len(editor_moves(a, ranker)) for a in clean) / sum(len(a.labels) for a in clean)


def caught(examples: Sequence[Case], ranker: Ranker) -> float:
    planted = [case for case in examples if case.planted]
    found = (any(m.first in case.planted for m in editor_moves(case.analysis, ranker)) for case in planted)
    return sum(found) / len(planted)


def fit_ranker(examples: Sequence[Case]) -> Ranker:
    training = [case for case in examples if not case.is_held_out]
    weights = fit_weights(training, LATER), fit_weights(training, EARLIER)
    groups = [[case for case in examples if case.group == group] for group in PROFILES]
    low, high = -1.5, 1.5
    while high - low > 0.05:
        middle = (low + high) / 2
        is_noisy = any(false_alarms(group, Ranker(*weights, middle)) > FALSE_ALARMS_IN_25 for group in groups)
        low, high = (middle, high) if is_noisy else (low, middle)
    return Ranker(*weights, round(high, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus, rng = parser.parse_args().corpus, random.Random(0)
    examples = [case for group in PROFILES for case in cases(corpus, group, rng)]
    ranker = fit_ranker(examples)
    WEIGHTS_FILE.write_text(json.dumps(asdict(ranker), indent=1) + "\n", "utf-8")
    for group in PROFILES:
        held_out = [case for case in examples if case.group == group and case.is_held_out]
        alarms, recall = false_alarms(held_out, ranker), caught(held_out, ranker)
        print(f"{group}, held out: {alarms:.2f} false alarms in 25 sentences, {recall:.0%} caught")


if __name__ == "__main__":
    main()
