"""Finds the figures, dates, names and directions in a summary that its body states otherwise."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter

from storylint.document import overlaps
from storylint.facts.dates import Date
from storylint.facts.entries import likeness
from storylint.facts.figures import Figure
from storylint.summary.body import Body
from storylint.summary.date_rivals import date_rivals
from storylint.summary.directions import bare_reversals, reversal
from storylint.summary.figure_rivals import figure_rivals
from storylint.summary.forms import is_diary_date, is_label, is_paperwork
from storylint.summary.measures import measure_of
from storylint.summary.mentions import Mention, Rival, mentions_in
from storylint.summary.name_rivals import name_rivals
from storylint.summary.sameness import has_same_role, says_the_same

# Keeps a keystroke's work linear in the body. Past this many claims, a "summary" is a second story.
_MAX_CLAIMS = 200
_RIVALS_TRIED = 5


@dataclass(frozen=True, slots=True)
class Contradiction:
    # In the summary or the title, and in the body.
    said: Mention
    told: Mention


def _is_claim(said: Mention, body: Body) -> bool:
    if any(overlaps(said.entry, code) for code in said.line.prose.verbatim) or is_paperwork(said.line, body.ledger):
        return False
    kind = said.entry.kind
    return not (is_label(said, body.ledger) if kind == "name" else kind == "date" and is_diary_date(said, body.ledger))


def _states(said: Mention, told: Mention, body: Body) -> bool:
    ours, theirs = measure_of(said, body.ledger), measure_of(told, body.ledger)
    if ours and theirs:
        return says_the_same(ours.figure, theirs.figure) and has_same_role(ours, theirs)
    a, b = said.entry.what, told.entry.what
    if isinstance(a, Figure) and isinstance(b, Figure):
        return a.agrees(b)
    return isinstance(a, Date) and isinstance(b, Date) and a.agrees(b)


def _contradicting(said: Mention, claims: Sequence[Mention], body: Body) -> Mention | None:
    entry = said.entry
    kin = [other for other in claims if other.entry.kind == entry.kind]
    rivals: Iterable[Rival]
    if isinstance(entry.what, Figure):
        rivals = figure_rivals(said, entry.what, body)
    elif isinstance(entry.what, Date):
        rivals = date_rivals(said, said is kin[0], body)
    else:
        rivals = name_rivals(said, kin, body)
    for _, told in nlargest(_RIVALS_TRIED, (rival for rival in rivals if rival[0] >= 0), key=itemgetter(0)):
        # The summary may state the body's value too, in a place that fits it about as well.
        fit, stating = likeness(entry, told.entry), [other for other in kin if _states(other, told, body)]
        # Only a value that the body has too can have been swapped with it. Any other is one more fact.
        if stating and not any(_states(said, other, body) for other in body.nearest(entry)):
            continue
        if all(fit > likeness(other.entry, told.entry) + 1 for other in stating):
            return told
    return None


def contradicted_claims(body: Body) -> Iterator[Contradiction]:
    """The summary's figures, dates and names. These need no labels."""
    claims = [said for said in mentions_in(body.halves.summary[:_MAX_CLAIMS])[:_MAX_CLAIMS] if _is_claim(said, body)]
    for said in claims:
        if told := _contradicting(said, claims, body):
            yield Contradiction(said, told)
        elif words := reversal(said, body):
            yield Contradiction(*words)


def reversed_results(body: Body, results: Container[int]) -> Iterator[Contradiction]:
    """`results` are the sentences that tell a story's outcome."""
    for line in body.halves.summary[:_MAX_CLAIMS]:
        yield from (Contradiction(*words) for words in bare_reversals(line, results, body))


def _repeats(title: Mention, said: Mention, body: Body) -> bool:
    if isinstance(said.entry.what, tuple):
        return title.entry.kind == said.entry.kind == "name" and title.text == said.text
    return title.entry.kind == said.entry.kind and _states(title, said, body) and _states(said, title, body)


def as_marked(contradictions: Iterable[Contradiction], body: Body) -> list[Contradiction]:
    """Each once. A slip that the title repeats is marked there too."""
    found = {(c.said.line, c.said.entry.start): c for c in contradictions}
    # The fix for a date mends its weekday too.
    redated = [c.said.stamp for c in found.values() if c.said.entry.kind == "date"]
    slips = [c for c in found.values() if not (c.said.entry.kind == "weekday" and c.said.stamp in redated)]
    for title in mentions_in(filter(None, [body.halves.title])):
        repeated = (c for c in slips if c.told.line is not title.line and _repeats(title, c.said, body))
        if slip := next(repeated, None):
            slips.append(Contradiction(title, slip.told))
    return slips
