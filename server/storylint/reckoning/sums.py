"""Every sum that a draft states, done again."""

from collections.abc import Iterator

from storylint.facts.ledger import Ledger
from storylint.reckoning.changes import wrong_changes
from storylint.reckoning.columns import wrong_cells
from storylint.reckoning.differences import wrong_differences
from storylint.reckoning.headline import wrong_headlines
from storylint.reckoning.lists import wrong_count
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.products import wrong_products
from storylint.reckoning.rates import wrong_rates
from storylint.reckoning.shares import wrong_shares
from storylint.reckoning.totals import wrong_totals
from storylint.reckoning.wrong import WrongFigure


def _beside_their_terms(ledger: Ledger, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for line in ledger.measuring:
        yield from wrong_changes(line, neighbours)
        yield from wrong_shares(line, neighbours)
        yield from wrong_totals(line, neighbours)
        yield from wrong_differences(line, neighbours)
        yield from wrong_rates(line, neighbours)
        yield from wrong_products(line, neighbours)
        yield from filter(None, [wrong_count(line, ledger)])
    yield from wrong_cells(ledger)


def wrong_sums(ledger: Ledger) -> list[WrongFigure]:
    """Each figure once."""
    neighbours = Neighbours(ledger)
    found = {wrong.stated.span: wrong for wrong in _beside_their_terms(ledger, neighbours)}
    return [*found.values(), *wrong_headlines(neighbours, {wrong.stated.amount for wrong in found.values()})]
