"""Fit the judge of sections and paragraphs on finished documents, as they are and with one part out of place."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from corpus import GROUP_GENRES, read_documents
from held_out import FOLDS, fold_of
from model_folder import store
from planting import in_three_parts, organisation
from point_data import read_pairs
from scipy.optimize import minimize
from workshop import Workshop, step_parser

from storylint.document import chunks_of, moved_order
from storylint.model.fitted import WHOLES
from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.choice import MAX_CHUNKS, SURE, THRESHOLD, Judge
from storylint.ordering.wholes.layout import Layout, layout_of
from storylint.ordering.wholes.shape import shift_signals
from storylint.ordering.wholes.shifts import candidate_shifts
from storylint.ordering.wholes.stretches import paragraph_moves, section_moves

# Of each kind of move in each document: how many are tried, and how many are kept.
TRIES, PLANTS = 14, 4
# A final has no lapse of order, and the encoder has not seen it. A published document may have some.
FINAL_WEIGHT, SOUND_WEIGHT = 2, 4
REGULARISATION = 1.0


@dataclass(frozen=True)
class Text:
    genre: str
    # Texts of one source fall in one fold.
    source: str
    is_final: bool
    story: Storyline


@dataclass(frozen=True)
class Case:
    text: Text
    # For each signal, a row for each move that could be made.
    signals: dict[str, np.ndarray]
    # The row that mends it; None in a sound text.
    mend: int | None

    @property
    def fold(self) -> int:
        return fold_of(self.text.source)

    def odds(self, judge: Judge) -> np.ndarray:
        return sum((rows @ judge.weights[name] for name, rows in self.signals.items()), np.zeros(1))


def read_texts(shop: Workshop) -> Iterator[Text]:
    for pair, _ in read_pairs(shop.corpus, shop.added):
        yield Text(pair["genre"], pair["id"], True, Storyline(shop.analysed(pair["final"], pair["genre"])))
    for group, genre in GROUP_GENRES.items():
        for rows in read_documents(shop.corpus, group):
            name = rows[0]["doc"]
            published = (shop.corpus / group / "train" / f"{name}.md").read_text("utf-8")
            forms = [published, *(in_three_parts(rows) if group == "written" else ())]
            yield from (Text(genre, organisation(name), False, Storyline(shop.analysed(form, genre))) for form in forms)


def _layouts(story: Storyline) -> Iterator[Layout]:
    """As it is; with headings that promise nothing; and with none, as many drafts have."""
    layout = layout_of(story, chunks_of(story.analysis.document))
    if len(layout) <= MAX_CHUNKS and layout.sizes.any():
        yield layout
        if layout.promises.any():
            unpromising = replace(layout, promises=0 * layout.promises)
            yield unpromising
            bare = unpromising.reordered(np.flatnonzero((layout.sizes > 0) | (layout.chunks == 0)).tolist())
            yield replace(bare, levels=bare.levels * (bare.sizes == 0), is_prose=bare.sizes > 0)


def _case(text: Text, layout: Layout, mend: tuple[int, int, int] | None) -> Case | None:
    """None where the move that mends it has no reason to give, as when two paragraphs of one kind change places."""
    shifts = candidate_shifts(text.story, layout)
    swaps = [shift.swapped for shift in shifts]
    if mend and mend not in swaps:
        return None
    return Case(text, shift_signals(text.story, layout, shifts) if shifts else {}, mend and swaps.index(mend))


def cases_of(text: Text, rng: random.Random) -> Iterator[Case]:
    for layout in _layouts(text.story):
        yield from filter(None, [_case(text, layout, None)])
        for moves in (list(section_moves(layout)), list(paragraph_moves(layout))):
            planted: list[Case] = []
            for start, stop, before in rng.sample(moves, min(TRIES, len(moves))):
                low, middle, high = sorted((start, stop, before))
                jumbled = layout.reordered(moved_order(len(layout), range(start, stop), before))
                if len(planted) < PLANTS and (case := _case(text, jumbled, (low, low + high - middle, high))):
                    planted.append(case)
            yield from planted


def fit_weights(cases: Sequence[Case]) -> dict[str, list[float]]:
    """A softmax over each case's moves and leaving it alone, whose score is 0."""
    cases = [case for case in cases if case.signals]
    tables = [np.hstack(list(case.signals.values())) for case in cases]
    table, sizes = np.vstack(tables).astype(np.float32), [len(rows) for rows in tables]
    starts = np.cumsum([0, *sizes[:-1]])
    counts = np.array([FINAL_WEIGHT**c.text.is_final * SOUND_WEIGHT ** (c.mend is None) for c in cases], float)
    wanted = sum(n * rows[c.mend] for n, rows, c in zip(counts, tables, cases, strict=True) if c.mend is not None)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = (table @ weights.astype(np.float32)).astype(float)
        totals = np.logaddexp(0, np.logaddexp.reduceat(odds, starts))
        shares = np.exp(odds - np.repeat(totals, sizes)) * np.repeat(counts, sizes)
        value = counts @ totals - wanted @ weights + REGULARISATION * weights @ weights
        return value, shares.astype(np.float32) @ table - wanted + 2 * REGULARISATION * weights

    fitted = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    edges = np.cumsum([rows.shape[1] for rows in cases[0].signals.values()])[:-1]
    return {name: part.round(2).tolist() for name, part in zip(cases[0].signals, np.split(fitted, edges), strict=True)}


def _belief(odds: np.ndarray, case: Case) -> float:
    return float(np.logaddexp.reduce(odds)) if case.signals else -np.inf


def fit_judge(cases: Sequence[Case]) -> Judge:
    """The figures that are printed come from sources that the weights never saw."""
    judges = [Judge(fit_weights([case for case in cases if case.fold != fold])) for fold in range(FOLDS)]
    judged = [(case, case.odds(judges[case.fold])) for case in cases]
    for is_final in (True, False):
        own = [(case, odds, _belief(odds, case)) for case, odds in judged if case.text.is_final == is_final]
        for name, least in (("findings", THRESHOLD), ("warnings", SURE)):
            alarms = np.mean([belief >= least for case, _, belief in own if case.mend is None])
            found = [(b >= least, b >= least and odds.argmax() == c.mend) for c, odds, b in own if c.mend is not None]
            caught, mended = np.mean(found, 0)
            print(
                f"  {'finals' if is_final else 'corpus'}, {name} from {least}: {alarms:.3f} on a sound text, "
                f"{caught:.0%} caught, {mended:.0%} restored exactly"
            )
    return Judge(fit_weights(cases))


def main(argv: list[str] | None = None) -> None:
    shop, rng = Workshop.of(step_parser(__doc__).parse_args(argv)), random.Random(0)
    cases = [case for text in read_texts(shop) for case in cases_of(text, rng)]
    judges = {}
    for genre in dict.fromkeys(GROUP_GENRES.values()):
        print(genre)
        judges[genre] = fit_judge([case for case in cases if case.text.genre == genre])
    store(shop.folder, WHOLES, judges)


if __name__ == "__main__":
    main()
