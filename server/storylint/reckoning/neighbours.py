"""A draft's other amounts, for finding another reading under which a figure is right."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from storylint.facts.figures import Interval
from storylint.facts.ledger import Ledger
from storylint.facts.lines import VALUE, Cited, Line
from storylint.facts.units import CURRENCIES
from storylint.facts.words import stem

# No figure's own leeway is wider than this, short of a bound.
_LEEWAY = 0.2
_MOST_TRIED = 30
_MOST_COMPARED = 100
_VAGUE = frozenset(map(stem, "average year month week day cost total".split()))


class Neighbours:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    @cached_property
    def sums(self) -> list[Cited]:
        """Of money, and not for each of something, in reading order."""
        priced = (cited for cited in self.ledger.amounts if cited.amount.figure.unit in CURRENCIES)
        return [cited for cited in priced if cited.figure.value and not cited.figure.per]

    def of_unit(self, unit: str) -> list[Cited]:
        """By value."""
        return self.ledger.by_unit.get(unit, [])

    def within(self, unit: str, wanted: Interval) -> Iterator[Cited]:
        """The amounts of that unit, anywhere in the draft, that could have such a value."""
        alike = self.of_unit(unit)
        first = bisect_left(alike, (1 - _LEEWAY) * wanted.low, key=VALUE)
        inside = bisect_left(alike, wanted.low, key=VALUE)
        for cited in alike[max(first, inside - _MOST_TRIED) : inside + _MOST_TRIED]:
            if (figure := cited.amount.figure).value > (1 + _LEEWAY) * wanted.high:
                break
            if figure.given.meets(wanted):
                yield cited

    def earlier(self, line: Line, until: int, sentences: int) -> Iterator[Cited]:
        """Those before an offset in a line, and in so many sentences of its paragraph before that; nearest first."""
        yield from (Cited(line, amount) for amount in reversed(line.statement.amounts) if amount.start < until)
        for other in self.ledger.before(line, sentences):
            yield from (Cited(other, amount) for amount in reversed(other.statement.amounts))

    def of_same_thing(self, later: Cited) -> list[Cited]:
        """The earlier amounts, anywhere in the draft, that seem to measure what this one does."""
        figure, noun = later.figure, later.amount.noun
        alike = [
            cited
            for cited in self.of_unit(figure.unit)[:_MOST_COMPARED]
            if cited.amount.noun == noun and cited.figure.per == figure.per
            if cited.line.index < later.line.index and cited.line.sentence >= 0 and cited.figure.value != figure.value
            if cited.amount.role not in ("change", "target", "after") and not cited.figure.is_unsure
        ]
        sharing = [cited for cited in alike if noun or cited.amount.topic & later.amount.topic - _VAGUE]
        return sharing or (alike if len(alike) == 1 and figure.unit == "%" else [])

    def has_gap(self, claim: Cited) -> bool:
        """Is it what an amount in its paragraph leaves of any other?"""
        unit, wanted = claim.figure.unit, claim.figure.stated
        near = [c for c in self.earlier(claim.line, claim.amount.start, 4) if c.figure.unit == unit and c.figure.value]
        nouns = {"", claim.amount.noun, *(term.amount.noun for term in near)}
        return any(
            other != term and other.figure.value != claim.figure.value and other.amount.noun in nouns
            for term in near
            for total in (term.figure.given.plus(wanted), term.figure.given.gap(wanted))
            for other in self.within(unit, total)
        )
