"""A change that a title or a sentence claims alone, set against the before and after elsewhere in the story."""

import re
from collections.abc import Collection, Iterator
from itertools import islice, permutations

from storylint.batches import places_where
from storylint.document import Heading
from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited
from storylint.facts.roles import MOVE, Change
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import content_stems
from storylint.reckoning.changes import Pair, fits, wrong_change
from storylint.reckoning.columns import compared_rows
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.wrong import WrongFigure

_MOST_AMOUNTS = 150
# "Cut" and "set" are left out, since a list of results opens with them too.
_MEANT = re.compile(
    r"^\W*(?:[\w ]{1,20}: )?(?:keep|raise|lower|reduce|increase|extend|shorten|lengthen|change|move|bring|retain"
    r"|make|use|run|check|alert|limit|bump)\b(?! (?:in|of|was|is|times?|rates?|volumes?|fell|rose|went)\b)(?![-:])"
    r"|\b(?:(?:target|goal|aim|plan|objective|brief|proposal|ambition)s? (?:is|was|were|are)(?: \w+)? to"
    r"|(?:aim|plan|intend|propos|hop|want|need|promis)\w* to|set out to|going to|will|shall|should|must)\b"
    r"(?!.*(?:[;:]|\b(?:but|and (?:we|it|they))\b))"
)
_VAGUE = content_stems("average total year month week day million thousand number")


@once_a_statement
def _achieved(statement: Statement) -> list[Change]:
    """Less any change that is only meant: an order, an aim or a promise."""
    text = statement.terms.text.lower()
    return [change for change in statement.changes if not _MEANT.search(text, 0, change.in_order[0].start)]


@places_where
def _with_pairs(statement: Statement) -> bool:
    return bool(statement.changes and _achieved(statement))


def pairs_in(ledger: Ledger) -> Iterator[Pair]:
    """Every before with the after that came of it, in the prose and then in the tables."""
    for line in ledger.lines_at(_with_pairs):
        for before, after, _ in _achieved(line.statement):
            yield Pair(Cited(line, before), Cited(line, after))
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


def wrong_headlines(neighbours: Neighbours, marked: Collection[Amount]) -> Iterator[WrongFigure]:
    ledger = neighbours.ledger
    claims = [
        cited
        for cited in (*neighbours.of_unit("%")[:_MOST_AMOUNTS], *neighbours.of_unit("times")[:_MOST_AMOUNTS])
        if cited.amount.role == "change" and not (cited.figure.is_unsure or cited.line.statement.changes)
        if cited.line.block not in ledger.cells and cited.amount not in marked
    ]
    if not claims:
        return
    pairs = [(pair, topic_of(pair, ledger)) for pair in islice(pairs_in(ledger), _MOST_AMOUNTS) if all(pair.values)]
    for claim in claims:
        # In "bills sent within a week have doubled", the subject lies before another amount.
        topic = claim.amount.topic or claim.line.statement.stems
        about = topic - content_stems(" ".join(MOVE.findall(claim.line.prose.text.lower())))
        # A sentence must name all that a row of a table does, where a title need only touch on it.
        is_title = not claim.line.index and isinstance(claim.line.prose, Heading)
        alike = [pair for pair, own in pairs if about & own and (is_title or 2 * len(about & own) > len(own - _VAGUE))]
        if len({pair.values for pair in alike}) != 1 or is_worked_out(claim.amount, neighbours):
            continue
        # One that the story repeats is checked there.
        if not any(other != claim for other in neighbours.within(claim.figure.unit, claim.figure.stated)):
            yield wrong_change(claim, alike[0])
