"""The change that a title claims, set against the before and after in the story."""

from collections.abc import Iterator
from itertools import permutations

from storylint.document import Heading
from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited
from storylint.facts.roles import MOVE
from storylint.facts.words import content_stems
from storylint.reckoning.changes import Pair, fits, wrong_change
from storylint.reckoning.columns import compared_rows
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.wrong import WrongFigure

_MOST_AMOUNTS = 150


def pairs_in(ledger: Ledger) -> Iterator[Pair]:
    """Every before with its after, in the prose and then in the tables."""
    for line in ledger.measuring:
        yield from (Pair(Cited(line, before), Cited(line, after)) for before, after, _ in line.statement.changes)
    for table in ledger.tables:
        yield from (pair for _, pair in compared_rows(ledger, table))


def topic_of(pair: Pair, ledger: Ledger) -> frozenset[str]:
    return pair.after.amount.topic | content_stems(ledger.label_of(pair.after.line))


def is_worked_out(claim: Amount, neighbours: Neighbours) -> bool:
    """Does any before and after give it, or any two like amounts that have a word in common?"""
    ledger, unit = neighbours.ledger, claim.figure.unit
    stated = [(pair.before, pair.after) for pair in pairs_in(ledger)]
    apart = (
        (a, b)
        for a, b in permutations(ledger.amounts[:_MOST_AMOUNTS], 2)
        if a.figure.unit == b.figure.unit and a.line.index <= b.line.index and a.amount is not claim
        if a.amount.topic & b.amount.topic & claim.topic
        or (a.amount.noun and a.amount.noun == b.amount.noun in claim.topic)
    )
    terms = ((a.figure, b.figure) for pairs in (stated, apart) for a, b in pairs)
    return any(a.value and b.value and unit in ("%", "times", a.unit) and fits(claim, a, b) for a, b in terms)


def wrong_headline(neighbours: Neighbours) -> Iterator[WrongFigure]:
    ledger = neighbours.ledger
    title = ledger.lines[0] if ledger.lines and isinstance(ledger.lines[0].prose, Heading) else None
    for claim in title.statement.amounts if title and not title.statement.changes else ():
        figure = claim.figure
        if not title or claim.role != "change" or figure.unit not in ("%", "times") or figure.is_unsure:
            continue
        # A title that the story repeats is checked there.
        if any(other.amount is not claim for other in neighbours.within(figure.unit, figure.stated)):
            continue
        about = claim.topic - content_stems(" ".join(MOVE.findall(title.prose.text.lower())))
        pairs = [pair for pair in pairs_in(ledger) if about & topic_of(pair, ledger) and all(pair.values)]
        if len({pair.values for pair in pairs}) == 1 and not is_worked_out(claim, neighbours):
            yield wrong_change(Cited(title, claim), pairs[0])
