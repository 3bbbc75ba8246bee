"""Finds the figures, dates and names in a summary that its body states otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from operator import itemgetter

from storylint.facts.dates import Date
from storylint.facts.entries import Entry, Placed, likeness
from storylint.facts.figures import Figure
from storylint.facts.statement import statement_of
from storylint.summary.body import Body
from storylint.summary.halves import Halves
from storylint.summary.name_rivals import name_rivals
from storylint.summary.value_rivals import date_rivals, figure_rivals

# Keeps a keystroke's work linear in the body. Past this many claims, a "summary" is a second story.
_MAX_CLAIMS = 200
_RIVALS_TRIED = 5


@dataclass(frozen=True, slots=True)
class Contradiction:
    # In the summary, and in the body.
    said: Placed
    told: Placed


def _states(entry: Entry, told: Entry) -> bool:
    a, b = entry.what, told.what
    if isinstance(a, Figure) and isinstance(b, Figure):
        return a.agrees(b)
    return isinstance(a, Date) and isinstance(b, Date) and a.agrees(b)


def _contradicting(said: Placed, summary: Sequence[Placed], body: Body) -> Placed | None:
    entry = said.entry
    kin = [other for other in summary if other.entry.kind == entry.kind]
    if isinstance(entry.what, Figure):
        rivals = figure_rivals(said, entry.what, body)
    elif isinstance(entry.what, Date):
        rivals = date_rivals(said, entry.what, said is kin[0], body)
    else:
        rivals = name_rivals(said, kin, body)
    for _, told in nlargest(_RIVALS_TRIED, (rival for rival in rivals if rival[0] >= 0), key=itemgetter(0)):
        # The summary may state the body's value too, in a place that fits it about as well.
        fit = likeness(entry, told.entry)
        if all(fit > likeness(other, told.entry) + 1 for _, other in kin if _states(other, told.entry)):
            return told
    return None


def find_contradictions(halves: Halves) -> Iterator[Contradiction]:
    stated = (Placed(prose, entry) for prose in halves.summary for entry in statement_of(prose.text).entries)
    summary = list(islice(stated, _MAX_CLAIMS))
    if not summary:
        return
    body = Body(halves)
    for said in summary:
        is_code = any(span.start <= said.entry.start < span.end for span in said.prose.verbatim)
        if not is_code and (told := _contradicting(said, summary, body)):
            yield Contradiction(said, told)
