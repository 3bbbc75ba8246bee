"""Finds the figures, dates and names in a summary that its body states otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from operator import itemgetter

from storylint.coverage.dates import Date
from storylint.coverage.figures import Figure
from storylint.summary.claims import Claim, Placed, likeness, statement_of
from storylint.summary.halves import Halves
from storylint.summary.rivals import Body, rivals_of

# The likeness at which a claim in the body is taken to be about the same thing, by kind. A story has few shares and
# sums of money, so these need little; it has many plain counts.
_SAME_THING = {"name": 2.3, "": 2.5, "ordinal": 4.0, "version": 3.5, "clock": 2.5, "%": 1.0, "money": 1.0, "times": 1.0}
_SAME_THING_OTHERWISE = 1.9
# Keeps a keystroke's work linear in the body. Past this many claims, a "summary" is a second story.
_MAX_CLAIMS = 200
_RIVALS_TRIED = 5


@dataclass(frozen=True, slots=True)
class Contradiction:
    # In the summary, and in the body.
    said: Placed
    told: Placed


def _states(claim: Claim, told: Claim) -> bool:
    a, b = claim.what, told.what
    if isinstance(a, Figure) and isinstance(b, Figure):
        return a.agrees(b)
    return isinstance(a, Date) and isinstance(b, Date) and a.agrees(b)


def _contradicting(said: Placed, summary: Sequence[Placed], body: Body) -> Placed | None:
    claim = said.claim
    kin = [other for _, other in summary if other.kind == claim.kind]
    needed = _SAME_THING.get(claim.kind, _SAME_THING_OTHERWISE)
    rivals = (rival for rival in rivals_of(said, claim is kin[0], body) if rival[0] >= needed)
    for _, prose, told in nlargest(_RIVALS_TRIED, rivals, key=itemgetter(0)):
        # The summary may state the body's value too, in a place that fits it about as well.
        if all(likeness(claim, told) > likeness(other, told) + 1 for other in kin if _states(other, told)):
            return Placed(prose, told)
    return None


def find_contradictions(halves: Halves) -> Iterator[Contradiction]:
    stated = (Placed(prose, claim) for prose in halves.summary for claim in statement_of(prose.text).claims)
    summary = list(islice(stated, _MAX_CLAIMS))
    if not summary:
        return
    body = Body(halves.body)
    for said in summary:
        is_code = any(span.start <= said.claim.start < span.end for span in said.prose.verbatim)
        if not is_code and (told := _contradicting(said, summary, body)):
            yield Contradiction(said, told)
