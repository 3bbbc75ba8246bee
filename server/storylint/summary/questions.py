"""What each component asks of a summary, in a writer's words."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from storylint.facts.entries import HEADLINE_KINDS
from storylint.story.analysis import Analysis
from storylint.summary import proposals
from storylint.summary.body import Body
from storylint.summary.forms import is_diary_date
from storylint.summary.mentions import mentions_in

# A summary packs several things into a sentence, so a faint sign of one is enough.
_FAINT = 0.15


class Question(NamedTuple):
    words: str
    find: Callable[[Analysis, Body], list[proposals.Proposal]] | None = None
    # Whether the summary has an answer of its own, so that it would be wrong to say that it has none.
    is_answered: Callable[[Analysis, Body], bool] = lambda analysis, body: False


def _says(analysis: Analysis, category: str) -> bool:
    return not analysis.likely(category, _FAINT).isdisjoint(analysis.summary)


def _is_dated(analysis: Analysis, body: Body) -> bool:
    """A summary is read with the title and the heading block above it, and need not repeat their date."""
    summary = body.halves.summary
    above = takewhile(lambda line: bool(summary) and line.index < summary[0].index, body.halves.body)
    mentions = mentions_in(filter(None, (*summary, body.halves.title, *above)))
    return any(said.entry.kind == "date" and not is_diary_date(said, body.ledger) for said in mentions)


def _tells_trouble(analysis: Analysis, body: Body) -> bool:
    return _says(analysis, analysis.plot.trouble)


def _tells_repair(analysis: Analysis, body: Body) -> bool:
    """A repair can be put in other words, but a tool has only its name."""
    return analysis.plot.is_repair and _says(analysis, analysis.plot.remedy)


def _has_result(analysis: Analysis, body: Body) -> bool:
    kinds = HEADLINE_KINDS if analysis.plot.is_repair else HEADLINE_KINDS - {"seconds"}
    amounts = (amount for line in body.halves.summary for amount in line.statement.amounts)
    is_counted = any(a.role in ("after", "change") or (analysis.plot.is_repair and a.noun) for a in amounts)
    return is_counted or any(entry.kind in kinds for _, entry in mentions_in(body.halves.summary))


_OBSTACLE = Question("what stood in the way", proposals.obstacle, _tells_trouble)
_MEANS = Question("by what means", proposals.means, _tells_repair)
_RESULT = Question("with what result", proposals.result, _has_result)
QUESTIONS = {
    "Protagonist": Question("who", proposals.who),
    "Arena": Question("where", proposals.where),
    "Timeframe": Question("when", proposals.when, _is_dated),
    "Antagonist": _OBSTACLE,
    "Resistance": _OBSTACLE,
    "Means": _MEANS,
    "Modus_Operandi": _MEANS,
    "Primary_Objective": _RESULT,
    "Result": _RESULT,
    "Motivation": Question("why"),
}
