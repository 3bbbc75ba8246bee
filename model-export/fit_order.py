"""Fit the order ranker on finished stories and reports, as they are and with sentences planted out of place."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from corpus import is_held_out, read_documents
from held_out import FOLDS, fold_of
from model_folder import store
from perceptron import fit_network
from planting import Row, as_markdown, choose, organisation, planted_order, rows_of
from point_data import read_pairs
from workshop import Workshop, step_parser

from storylint.document import Gap, apply_edits, move, parse
from storylint.model.fitted import ORDER
from storylint.ordering.moves import editor_moves
from storylint.ordering.network import Network, Signals
from storylint.ordering.proposals import Move
from storylint.ordering.ranker import Ranker, close_signals
from storylint.ordering.runs import candidate_runs
from storylint.ordering.signals import placement_signals
from storylint.ordering.storyline import Storyline
from storylint.ordering.subject import subject_signals
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
from storylint.story.settings import Settings

# Two groups of the corpus, and the two genres of the edited pairs, whose finals the encoder has never seen.
PROFILES = {"stories": "case-study", "written": "contextual-master", "story": "case-study", "incident": "incident"}
PUBLISHED, FINALS = ("stories", "written"), ("story", "incident")
PLANTS_PER_STORY = 16
# How often a plant between two paragraphs joins the second.
LEADING = 0.25
# False findings, and false warnings, on a final.
FINDINGS, WARNINGS = 0.075, 0.015
# Published stories have real lapses of order, and come many times over. A final has none, so it counts this often.
FINAL_WEIGHT = 22
# A story with its own labels counts for more than one with borrowed ones; so does a plant under the paper's profile,
# whose stories keep a strict order.
UNSEEN_WEIGHT = STRICT_WEIGHT = 2
# Where a story's opening ends and its ending begins.
PARTS = (0.22, 0.75)
ENOUGH_ALIKE = 5


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    analysis: Analysis
    # The sentences that were planted; none in a story as it was published.
    planted: frozenset[int] = frozenset()

    @property
    def fold(self) -> int:
        return fold_of(organisation(self.name))

    @property
    def is_unseen(self) -> bool:
        return self.group in FINALS or is_held_out(self.name)


def _case(shop: Workshop, group: str, rows: Sequence[Row], labels: Sequence[Label], headings: bool) -> Case:
    text, starts = as_markdown(rows, headings)
    document, profile = parse(text, "markdown"), shop.profile(PROFILES[group])
    origins = [bisect_right(starts, sentence.end - 1) - 1 for sentence in document.sentences]
    analysis = Analysis(document, profile, Settings(), [labels[i] for i in origins], fitted=shop.model.fitted)
    return Case(group, rows[0]["doc"], analysis, frozenset(i for i, at in enumerate(origins) if "planted" in rows[at]))


def _kinds(row: Row) -> list[tuple[object, ...]]:
    """From the narrowest to the widest."""
    return [("part", row["part"], *row["categories"]), ("all", *row["categories"]), ("first", *row["categories"][:1])]


def published_cases(shop: Workshop, group: str, rng: random.Random) -> Iterator[Case]:
    """The model is too sure of the stories that it was trained on, so their sentences borrow its labels for
    held-out sentences of the same true categories and part of a story, and keep only their own meanings.
    That gives them the errors that it makes on new text."""
    stories = [story for story in read_documents(shop.corpus, group) if 10 <= len(story) <= 70]
    alike = defaultdict(list)
    for story in stories:
        labels = shop.labels([row["text"] for row in story], shop.profile(PROFILES[group]))
        for index, (row, own) in enumerate(zip(story, labels, strict=True)):
            row.update(part=bisect_right(PARTS, index / len(story)), label=own)
            for kind in _kinds(row) if is_held_out(row["doc"]) else ():
                alike[kind].append(own)

    def label(row: Row) -> Label:
        own: Label = row["label"]
        pools = [alike[kind] for kind in _kinds(row)]
        pool = next((pool for pool in pools if len(pool) >= ENOUGH_ALIKE), pools[-1])
        return replace(rng.choice(pool), meaning=own.meaning) if pool and not is_held_out(row["doc"]) else own

    for story in stories:
        for turn in range(PLANTS_PER_STORY):
            # Many rough drafts have no headings.
            headings = turn % 4 != 3
            if turn < PLANTS_PER_STORY // 2:
                yield _case(shop, group, story, list(map(label, story)), headings)
            if chosen := choose(story, rng):
                run, after = chosen
                host = after + 1 if after + 1 < len(story) and rng.random() < LEADING else after
                setting = {key: story[host][key] for key in ("heading", "block", "kind")} | {"planted": True}
                rows = [story[i] | setting if i in run else story[i] for i in planted_order(len(story), run, after)]
                yield _case(shop, group, rows, list(map(label, rows)), headings)


def final_cases(shop: Workshop, rng: random.Random) -> Iterator[Case]:
    for pair, _ in read_pairs(shop.corpus, shop.added):
        group, analysis = pair["genre"], shop.analysed(pair["final"], pair["genre"])
        document, labels = analysis.document, analysis.labels
        yield Case(group, pair["id"], analysis)
        rows = rows_of(analysis)
        for run, after in filter(None, [choose(rows, rng) for _ in range(PLANTS_PER_STORY)]):
            leads = after + 1 < len(rows) and rng.random() < LEADING
            if edits := move(document, run[0], run[-1], Gap(after + 1, "before") if leads else Gap(after, "after")):
                order, moved = (
                    planted_order(len(rows), run, after),
                    parse(apply_edits(document.text, edits), "markdown"),
                )
                planted = replace(analysis, document=moved, labels=[labels[index] for index in order])
                yield Case(group, pair["id"], planted, frozenset(map(order.index, run)))


def evidence(case: Case) -> Signals:
    """On the planted run, or on every candidate in a sound text."""
    story = Storyline(case.analysis)
    runs = [r for r in candidate_runs(story) if not case.planted or set(range(r.first, r.last + 1)) == case.planted]
    return placement_signals(story, runs) | close_signals(story, runs, reads_meaning=True) if runs else {}


def _count(case: Case) -> float:
    if case.group in FINALS:
        return 1 if case.planted else FINAL_WEIGHT
    return (UNSEEN_WEIGHT if case.is_unseen else 1) * (STRICT_WEIGHT if case.group == "written" and case.planted else 1)


def _fitted(tables: Sequence[tuple[Case, Signals]], names: Iterable[str]) -> Network:
    signals = {name: np.concatenate([table[name] for _, table in tables]) for name in names}
    cases = [case for case, table in tables for _ in table["confidence"]]
    return fit_network(signals, np.array([bool(case.planted) for case in cases]), np.array(list(map(_count, cases))))


def _threshold(finals: Sequence[Case], rankers: Sequence[Ranker], alarms: float, sure: float = -np.inf) -> float:
    low, high = -2.0, 6.0
    while high - low > 0.03:
        middle = (low + high) / 2
        tried = [replace(ranker, threshold=middle, sure=max(sure, middle)) for ranker in rankers]
        count = sum(len(editor_moves(case.analysis, tried[case.fold])) for case in finals)
        low, high = (middle, high) if count > alarms * len(finals) else (low, middle)
    return round(high, 2)


def fit_rankers(tables: Sequence[tuple[Case, Signals]], finals: Sequence[Case], reads_meaning: bool) -> list[Ranker]:
    """One without each fold, and last one from all. The thresholds come from finals that the weights never saw."""
    story = Storyline(tables[0][0].analysis)
    unread = {} if reads_meaning else subject_signals(story, list(candidate_runs(story)))
    names = [name for name in tables[0][1] if name not in unread]
    networks = (_fitted([pair for pair in tables if pair[0].fold != fold], names) for fold in range(FOLDS + 1))
    rankers = [Ranker(reads_meaning, network, 0, 0) for network in networks]
    sure = _threshold(finals, rankers, WARNINGS)
    threshold = _threshold(finals, rankers, FINDINGS, sure)
    return [replace(ranker, threshold=threshold, sure=sure) for ranker in rankers]


def _measured(results: Sequence[tuple[Case, list[Move]]]) -> str:
    alarms = [len(moves) for case, moves in results if not case.planted]
    caught = [any(move.first in case.planted for move in moves) for case, moves in results if case.planted]
    return f"{np.mean(alarms):.2f} on a sound text, {np.mean(caught):.0%} caught"


def report(examples: Sequence[Case], rankers: Sequence[Ranker]) -> None:
    """Cross-validated, on the texts that the encoder has not seen."""
    for group in PROFILES:
        unseen = [case for case in examples if case.group == group and case.is_unseen]
        found = [(case, editor_moves(case.analysis, rankers[case.fold])) for case in unseen]
        sure = [(case, [move for move in moves if move.is_sure]) for case, moves in found]
        print(f"  {group}: findings {_measured(found)}; warnings {_measured(sure)}")


def main(argv: list[str] | None = None) -> None:
    shop, rng = Workshop.of(step_parser(__doc__).parse_args(argv)), random.Random(0)
    examples = [case for group in PUBLISHED for case in published_cases(shop, group, rng)]
    examples += final_cases(shop, rng)
    tables = [(case, table) for case in examples if (table := evidence(case))]
    finals, bundled = [case for case in examples if case.group in FINALS and not case.planted], []
    for reads_meaning in (True, False):
        rankers = fit_rankers(tables, finals, reads_meaning)
        print("With meanings" if reads_meaning else "Without meanings")
        report(examples, rankers)
        bundled.append(rankers[-1])
    store(shop.folder, ORDER, bundled)


if __name__ == "__main__":
    main()
