"""Every sum that a draft states, done again."""

from collections.abc import Callable, Iterable, Iterator

from storylint.batches import places_where
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.reckoning.changes import may_state_change, wrong_changes
from storylint.reckoning.columns import wrong_cells
from storylint.reckoning.differences import may_state_difference, wrong_differences
from storylint.reckoning.headline import wrong_headlines
from storylint.reckoning.lists import may_state_count, wrong_count
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.products import may_state_product, wrong_products
from storylint.reckoning.rates import may_state_rate, wrong_rates
from storylint.reckoning.shares import may_state_share, wrong_shares
from storylint.reckoning.totals import may_state_total, wrong_totals
from storylint.reckoning.wrong import WrongFigure

Reckoner = Callable[[Line, Neighbours], Iterable[WrongFigure]]


def _wrong_counts(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    return filter(None, [wrong_count(line, neighbours.ledger)])


# Each can find something only in a sentence that passes its test.
_RECKONERS: tuple[tuple[Callable[[Statement], bool], Reckoner], ...] = (
    (may_state_change, wrong_changes),
    (may_state_share, wrong_shares),
    (may_state_total, wrong_totals),
    (may_state_difference, wrong_differences),
    (may_state_rate, wrong_rates),
    (may_state_product, wrong_products),
    (may_state_count, _wrong_counts),
)


@once_a_statement
def _reckoners_for(statement: Statement) -> tuple[Reckoner, ...]:
    return tuple(reckoner for applies, reckoner in _RECKONERS if applies(statement))


@places_where
def _with_sums(statement: Statement) -> bool:
    return bool(statement.amounts and _reckoners_for(statement))


def _beside_their_terms(ledger: Ledger, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for line in ledger.lines_at(_with_sums):
        for reckoner in _reckoners_for(line.statement):
            yield from reckoner(line, neighbours)
    yield from wrong_cells(ledger)


def wrong_sums(ledger: Ledger) -> list[WrongFigure]:
    """Each figure once."""
    neighbours = Neighbours(ledger)
    found = {wrong.stated.span: wrong for wrong in _beside_their_terms(ledger, neighbours)}
    return [*found.values(), *wrong_headlines(neighbours, {wrong.stated.amount for wrong in found.values()})]
