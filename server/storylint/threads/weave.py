"""Ties each problem to the result that answers it, and each cause to its action."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from storylint.profile.genre import Pair
from storylint.profile.guide import load_guide
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.ties import weigh
from storylint.threads.signs import Strands

Kind = Literal["problem", "cause"]
# How many sentences are taken to tell the main trouble, and how many threads are drawn.
TOLD_IN, _MOST = 3, 4
# In log-odds: how much less like the main trouble a side one may be, and how sure its answer must be to be drawn.
_SIDE, _SURE = 1.5, 1.0


class Thread(NamedTuple):
    kind: Kind
    pair: Pair
    # Into the document's sentences. A loose end has no answer.
    sentence: int
    answer: int | None
    is_main: bool
    # What a loose end is offered in place of an answer, the nearest first.
    offered: tuple[int, ...] = ()
    # Whether nothing even comes near to answering it.
    is_plainly_loose: bool = False


def kind_of(analysis: Analysis) -> Kind:
    return "cause" if analysis.plot.is_repair else "problem"


def strands_of(analysis: Analysis) -> Strands:
    """Of a bundled genre's own thread."""
    return Strands(analysis, load_guide(analysis.profile.genre).pairs[0])


def by_importance(strands: Strands, weights: Mapping[str, float]) -> list[tuple[float, int]]:
    return sorted(((weigh(weights, strands.main_signs(index)), index) for index in strands.troubles), reverse=True)


def by_fit(strands: Strands, troubles: list[int], weights: Mapping[str, float]) -> list[tuple[float, int]]:
    others = (index for index in strands.answers if index not in troubles)
    return sorted(((weigh(weights, strands.answer_signs(troubles, index)), index) for index in others), reverse=True)


def _thread(strands: Strands, troubles: list[int], is_main: bool) -> Thread | None:
    kind = kind_of(strands.analysis)
    weights = strands.analysis.ties[f"{kind}_answer"]
    if not (fits := by_fit(strands, troubles, weights)):
        return None
    if fits[0][0] > (0 if is_main else _SURE):
        return Thread(kind, strands.pair, troubles[0], fits[0][1], is_main)
    if kind == "problem" and (answer := strands.same_measure(troubles)) is not None:
        return Thread(kind, strands.pair, troubles[0], answer, is_main)
    offered = tuple(index for _, index in fits[:3])
    return Thread(kind, strands.pair, troubles[0], None, is_main, offered, fits[0][0] < weights["plainly"])


def _threads(analysis: Analysis, pair: Pair, most: int) -> list[Thread]:
    strands = Strands(analysis, pair)
    ranked = by_importance(strands, analysis.ties[f"main_{kind_of(analysis)}"])
    is_clear = len(ranked) == 1 or (bool(ranked) and ranked[0][0] >= 0)
    if not is_clear or not (main := _thread(strands, [index for _, index in ranked[:TOLD_IN]], True)):
        return []
    blocks, threads = {analysis.document.sentences[main.sentence].block}, [main]
    for odds, index in ranked[1:]:
        block = analysis.document.sentences[index].block
        if len(threads) < most and odds > ranked[0][0] - _SIDE and block not in blocks:
            blocks.add(block)
            threads += filter(None, [_thread(strands, [index], False)])
    return threads


def threads_of(analysis: Analysis, most: int = _MOST) -> list[Thread]:
    """For each of the profile's pairs, the main one first. None where that is unclear, or nothing answers yet."""
    pairs = analysis.profile.guide.pairs if analysis.has_heads and analysis.is_scored else ()
    return [thread for pair in pairs for thread in _threads(analysis, pair, most)]


@once_an_analysis
def main_threads(analysis: Analysis) -> list[Thread]:
    """Several rules ask for them in turn."""
    return threads_of(analysis, most=1)
