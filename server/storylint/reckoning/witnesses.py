"""What else in a draft bears out a figure: the same value elsewhere, or others that give it."""

from itertools import combinations

from storylint.facts.figures import Interval
from storylint.facts.lines import Cited
from storylint.facts.units import CURRENCIES
from storylint.reckoning.mentions import Mention
from storylint.reckoning.neighbours import Neighbours

_MOST_TERMS = 24
_MOST_SEARCHED = 200


def repeats(mention: Mention, neighbours: Neighbours) -> list[Cited]:
    """Everywhere else that its value is given."""
    figure, own = mention.amount.figure, mention.cited
    same = neighbours.within(figure.unit, figure.stated if figure.hedge else figure.given)
    return [cited for cited in same if cited != own and not cited.figure.is_bound]


def stand_together(one: Mention, other: Mention, neighbours: Neighbours) -> bool:
    """A writer who gives both in one sentence or table knows that there are two."""
    ledger = neighbours.ledger

    def places(mention: Mention) -> set[int]:
        lines = (cited.line for cited in (mention.cited, *repeats(mention, neighbours)))
        return {-1 - ledger.document.blocks[o.block].group if o.block in ledger.cells else o.index for o in lines}

    return not places(one).isdisjoint(places(other))


def is_derived(mention: Mention, neighbours: Neighbours) -> bool:
    """Is it the sum of two others, what one leaves of another, or a share of one?"""
    figure = mention.amount.figure
    near = sorted(
        neighbours.of_unit(figure.unit)[:_MOST_SEARCHED], key=lambda c: abs(c.line.index - mention.line.index)
    )
    lines = {cited.line for cited in near if cited.amount.noun == mention.kind} | {mention.line}
    terms = [
        cited.figure.value
        for cited in near
        if cited.amount is not mention.amount and cited.figure.value > 1
        if figure.unit in CURRENCIES or cited.line in lines or (figure.unit and cited.amount.topic & mention.about)
    ][:_MOST_TERMS]
    shares = [
        cited.figure.value / 100
        for cited in neighbours.of_unit("%")[:_MOST_TERMS]
        if figure.unit != "%" and (figure.unit or cited.line in lines or mention.kind in cited.amount.topic)
    ]
    low, high = figure.stated if figure.hedge else Interval(figure.value, figure.value)
    sums = (total for a, b in combinations(terms, 2) for total in (a + b, abs(a - b)))
    return any(low <= found <= high for found in (*sums, *(term * share for term in terms for share in shares)))
