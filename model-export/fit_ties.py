"""Fit the weights that tell a repeat, a story's main problem or cause, and what answers it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from corpus import digest, read_rows
from logistic import fit_signs
from model_folder import amend
from point_data import read_pairs
from workshop import Workshop, step_parser

from storylint.document import Edit, apply_edits
from storylint.story.analysis import Analysis
from storylint.story.ties import Signs, weigh
from storylint.threads.weave import TOLD_IN, by_fit, by_importance, strands_of
from storylint.wording.repeats import candidates, repeat_signs

KINDS = {"story": "problem", "incident": "cause"}
# In log-odds. Below this, no sentence stands out as the main problem or cause.
_UNCLEAR = -0.5
_PENALTY, _FOLDS = 0.05, 5
# The share of sound drafts that each rule may mark.
_FALSE_REPEATS, _FALSE_LOOSE_ENDS = 0.04, 0.1
# And the share of them on which a loose end may be a warning.
_FALSE_WARNINGS = 0.01

Weights = dict[str, float]
_fit = partial(fit_signs, penalty=_PENALTY)


class Pair(NamedTuple):
    genre: str
    final: Analysis
    draft: Analysis
    notes: list[dict[str, Any]]
    # Of the final's sentences.
    main: set[int]
    answers: set[int]
    # The final, with its answers cut out.
    cut: Analysis


def pairs_of(shop: Workshop) -> Iterator[Pair]:
    analysed = partial(shop.analysed, with_context=True)
    threads = {row["id"]: row for row in read_rows(shop.added / "pairs" / "threads.jsonl")}
    for pair, _ in read_pairs(shop.corpus, shop.added):
        final, draft = (analysed(pair[side], pair["genre"]) for side in ("final", "draft"))
        sentences = final.document.sentences
        main, answers = (
            {i for i, s in enumerate(sentences) if digest(s.text) in threads[pair["id"]][key]}
            for key in ("main", "answers")
        )
        rest = apply_edits(pair["final"], (Edit(sentences[i].start, sentences[i].end, "") for i in answers - main))
        yield Pair(pair["genre"], final, draft, pair["notes"], main, answers, analysed(rest, pair["genre"]))


def _folds(pairs: Sequence[Pair]) -> Iterator[tuple[list[Pair], list[Pair]]]:
    for fold in range(_FOLDS):
        yield [pair for index, pair in enumerate(pairs) if index % _FOLDS != fold], list(pairs[fold::_FOLDS])


def _repeated(pair: Pair) -> Iterator[list[Signs]]:
    """For each noted repeat, its signs, if it is a candidate at all."""
    text, sentences = pair.draft.document.text, pair.draft.document.sentences
    for note in (note for note in pair.notes if note["kind"] == "reader/repeat"):
        spans = [(text.index(quote), text.index(quote) + len(quote)) for quote in note["quotes"]]
        quoted = {i for i, s in enumerate(sentences) if any(start < s.end and s.start < end for start, end in spans)}
        found = (
            ends
            for ends in candidates(pair.draft)
            if ends[1] == max(quoted) and (len(quoted) == 1 or ends[0] in quoted)
        )
        yield [repeat_signs(pair.draft, *ends) for ends in found][:1]


def fit_repeats(pairs: Sequence[Pair], published: Sequence[Analysis]) -> Weights:
    """Published prose keeps closer to its subject than the drafts do, and is taken to have no repeats.

    The weights are fitted on it too, so it is allowed half the share of false findings.
    """
    others = [[repeat_signs(analysis, *ends) for ends in candidates(analysis)] for analysis in published]

    def sound(pair: Pair) -> list[Signs]:
        return [repeat_signs(pair.final, *ends) for ends in candidates(pair.final)]

    def fit(own: Sequence[Pair]) -> Weights:
        wrong = [(signs, True) for pair in own for found in _repeated(pair) for signs in found]
        return _fit(
            wrong
            + [(signs, False) for pair in own for signs in sound(pair)]
            + [(signs, False) for own in others for signs in own]
        )

    false, true = [], []
    for training, held_out in _folds(pairs):
        weights = fit(training)
        false += [max((weigh(weights, signs) for signs in sound(pair)), default=-99) for pair in held_out]
        true += [weigh(weights, found[0]) if found else -99 for pair in held_out for found in _repeated(pair)]
    weights = fit(pairs)
    in_published = [max((weigh(weights, signs) for signs in own), default=-99) for own in others]
    threshold = float(max(np.quantile(false, 1 - _FALSE_REPEATS), np.quantile(in_published, 1 - _FALSE_REPEATS / 2)))
    print(f"repeats: {sum(odds > threshold for odds in true)} of {len(true)} found")
    return weights | {"threshold": round(threshold, 2)}


def _told(analysis: Analysis, main: Weights) -> list[int]:
    return [index for _, index in by_importance(strands_of(analysis), main)[:TOLD_IN]]


def _fit_thread(pairs: Sequence[Pair]) -> tuple[Weights, Weights]:
    strands = [(pair, strands_of(pair.final)) for pair in pairs]
    main = _fit([(own.main_signs(index), index in pair.main) for pair, own in strands for index in own.troubles])
    told = [(pair, own, _told(pair.final, main)) for pair, own in strands if own.troubles]
    fits = [
        (own.answer_signs(troubles, i), i in pair.answers)
        for pair, own, troubles in told
        for i in own.answers
        if i not in troubles
    ]
    return main, _fit(fits)


def _best_answer(analysis: Analysis, main: Weights, answer: Weights) -> float:
    troubles = _told(analysis, main)
    fits = by_fit(strands_of(analysis), troubles, answer) if troubles else []
    return fits[0][0] if fits else 99


def fit_threads(pairs: Sequence[Pair], kind: str) -> dict[str, Weights]:
    sound, cut, noted = [], [], []
    for training, held_out in _folds(pairs):
        weights = _fit_thread(training)
        sound += [_best_answer(pair.final, *weights) for pair in held_out]
        cut += [_best_answer(pair.cut, *weights) for pair in held_out]
        noted += [
            _best_answer(p.draft, *weights) for p in held_out if any(n["kind"] == f"thread/{kind}" for n in p.notes)
        ]
    threshold, plainly = np.quantile(sound, (_FALSE_LOOSE_ENDS, _FALSE_WARNINGS)).tolist()
    for name, best in (("noted in drafts", noted), ("made by cutting the answers", cut)):
        found, sure = (sum(odds <= limit for odds in best) for limit in (threshold, plainly))
        print(f"loose {kind}s {name}: {found} of {len(best)} found, {sure} as warnings")
    main, answer = _fit_thread(pairs)
    return {
        f"main_{kind}": main | {"threshold": _UNCLEAR},
        f"{kind}_answer": answer | {"threshold": round(threshold, 2), "plainly": round(plainly - threshold, 2)},
    }


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    pairs = list(pairs_of(shop))
    published = [shop.analysed(text, genre, True) for _, genre, text in shop.documents("stories", "incidents")]
    ties = {"repeats": fit_repeats(pairs, published)}
    for genre, kind in KINDS.items():
        ties |= fit_threads([pair for pair in pairs if pair.genre == genre], kind)
    amend(shop.folder, ties=ties)


if __name__ == "__main__":
    main()
