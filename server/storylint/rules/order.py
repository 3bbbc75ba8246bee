"""`order/<Category>`: a sentence stands where a reader does not expect it."""

from collections.abc import Iterator
from functools import partial

from storylint.analysis import Analysis
from storylint.document import Gap, move
from storylint.metrics.flow import position
from storylint.ordering.moves import Move, editor_moves, paper_moves
from storylint.profile.types import spoken
from storylint.rules.finding import Finding, Fix, Related


def _fixes(analysis: Analysis, proposed: Move, gap: Gap) -> list[Fix]:
    edits = move(analysis.document, proposed.first, proposed.last, gap)
    what = "this {} sentence" if proposed.first == proposed.last else "these {} sentences"
    title = f"Move {what.format(spoken(proposed.category))} {'later' if proposed.is_early else 'earlier'}"
    return [Fix(title, edits)] if edits else []


def _finding(analysis: Analysis, proposed: Move) -> Finding:
    sentences, name, gap = analysis.document.sentences, spoken(proposed.category), proposed.gap
    advice, band = analysis.profile.advice[proposed.category], analysis.profile.positions[proposed.category]
    plain = f"This {name} sentence comes {'earlier' if proposed.is_early else 'later'} than is usual."
    reason = advice.too_early if proposed.is_early else advice.too_late
    beside = gap and sentences[gap.sentence]
    return Finding(
        rule=f"order/{proposed.category}",
        severity="warning",
        start=sentences[proposed.first].start,
        end=sentences[proposed.last].end,
        message=reason if reason and analysis.settings.order == "editor" else plain,
        subject=sentences[proposed.first].text,
        detail=f"It stands {position(proposed.first, len(sentences)):.0%} of the way through. "
        f"{name} sentences usually stand between {max(band.low, 0):.0%} and {min(band.high, 1):.0%}.",
        related=(Related(beside.start, beside.end, f"It would go {gap.side} this sentence."),)
        if gap and beside
        else (),
        fixes=partial(_fixes, analysis, proposed, gap) if gap else tuple,
    )


def check(analysis: Analysis) -> Iterator[Finding]:
    if analysis.is_scored:
        for proposed in (paper_moves if analysis.settings.order == "paper" else editor_moves)(analysis):
            yield _finding(analysis, proposed)
