"""Products: so many at so much each, and how long so many take at such a rate."""

import re
from collections.abc import Iterator

from storylint.facts.amounts import Amount
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import CURRENCIES, HOUR
from storylint.facts.words import stem
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.ties import between, comments_on
from storylint.reckoning.wrong import WrongFigure, sources

_EACH = re.compile(r"\b(?:each|apiece|average of|averaging|on average)\b")
_FOLLOWS = re.compile(
    r"[a-z ]{0,24},? (?:so|or|making|giving|(?:which|that) (?:is|was|\w+s? out (?:at|to)|c[ao]mes? to))"
    r"(?: [a-z']+){0,4} "
)
_EACH_OF = re.compile(r"\beach of (?:the |our |its )?$")
_SO = re.compile(r", (?:so|which means|meaning)\b")
_TOOK = re.compile(r"\b(?:took|takes?|needed|needs?) $")
_MOST_COUNTS = 112


@once_a_statement
def _prices(statement: Statement) -> list[tuple[Amount, Amount]]:
    """A sum for each of something, and the sum in all."""
    sums = [a for a in statement.amounts if a.figure.unit in CURRENCIES and a.role not in ("before", "after", "target")]
    if len(sums) != 2 or sums[0].figure.unit != sums[1].figure.unit or any(a.figure.is_unsure for a in sums):
        return []
    price, total = sorted(sums, key=lambda amount: amount.figure.value)
    is_price = price.figure.per or _EACH.search(f"{price.lead[-40:]} {price.rest[:12]}")
    is_total = total.role == "total" or comments_on(statement, *sums) or _FOLLOWS.fullmatch(between(statement, *sums))
    return [(price, total)] if is_price and is_total and not total.figure.per and price.figure.value else []


def _wrong_prices(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for price, total in _prices(line.statement):
        near = neighbours.earlier(line, len(line.prose.text), 1)
        counts = [c for c in near if not c.figure.unit and c.figure.value > 1 and c.amount.role in ("", "total")]
        counts = [c for c in counts if c.line is line] or counts
        each = price.figure.per
        counts = [c for c in counts if each in ("", stem("each"), "head", "piece", "time", c.amount.noun)]
        counts = counts or [
            c for c in neighbours.of_unit("")[:_MOST_COUNTS] if each and c.amount.noun == each and c.figure.value > 1
        ]
        if len(counts) > 1:
            counts = [c for c in counts if 0.6 < c.figure.value * price.figure.value / total.figure.value < 1.7][:1]
        if len(counts) != 1 or {counts[0].figure.period, price.figure.period} - {0, total.figure.period}:
            continue
        count, needed = counts[0], total.figure.stated.over(price.figure.given)
        right = count.figure.value * price.figure.value
        if any(
            c.amount.noun in ("", count.amount.noun) or c.line.block == line.block
            for c in neighbours.within("", needed)
        ):
            continue
        if not 0.09 < total.figure.value / right < 11 or (total.figure.period and not count.figure.period):
            continue
        price_at, total_at = Cited(line, price), Cited(line, total)
        if price.start > total.start:
            average = total.figure.value / count.figure.value
            yield WrongFigure(price_at, average, f"{total_at.text} among {count.text} is", sources(total_at, count))
        else:
            yield WrongFigure(total_at, right, f"{count.text} at {price_at.text} each is", sources(count, price_at))


def _times(count: Amount, each: Amount) -> bool:
    """Is the one how many there are of the other: "each of 12 vans", "8 staff each", "three times a week"?"""
    if count.figure.unit == "times":
        return bool(count.figure.period) and not each.figure.period
    is_each = _EACH_OF.search(count.lead) or re.match(r" each\b", count.rest) or count.figure.per == stem("each")
    return not count.figure.unit and bool(is_each) and not (count.figure.period and each.figure.period)


@once_a_statement
def _multiplied(statement: Statement) -> tuple[Amount, Amount, Amount] | None:
    """The count, the amount for each, and the amount in all, where the sentence has no other figure."""
    if len(statement.amounts) != 3 or any(
        amount.figure.is_unsure or amount.figure.is_bound for amount in statement.amounts
    ):
        return None
    first, second, total = statement.amounts
    count, each = (second, first) if first.figure.unit == total.figure.unit else (first, second)
    period = count.figure.period or each.figure.period
    is_alike = each.figure.unit == total.figure.unit not in ("", "%", "times") and total.figure.period in (0, period)
    is_sum = total.role == "total" or (total.figure.period and _FOLLOWS.fullmatch(second.rest))
    return (count, each, total) if is_alike and is_sum and not total.figure.per and _times(count, each) else None


def _wrong_multiples(line: Line) -> Iterator[WrongFigure]:
    if found := _multiplied(line.statement):
        count, each, total = (Cited(line, amount) for amount in found)
        right = count.figure.value * each.figure.value
        is_near = right and 0.5 <= total.figure.value / right <= 2
        if is_near and not total.figure.stated.meets(count.figure.given.times(each.figure.given)):
            working = f"{count.figure.digits} times {each.text} is"
            yield WrongFigure(total, right, working, sources(count, each))


@once_a_statement
def _paced(statement: Statement) -> tuple[Amount, Amount, Amount] | None:
    """As in "It takes 20 a minute, so all 640 took 32 minutes". A longer period may have breaks in it."""
    if len(statement.amounts) != 3 or any(amount.figure.is_unsure for amount in statement.amounts):
        return None
    rate, count, length = statement.amounts
    is_rate = 0 < rate.figure.period <= HOUR and rate.figure.value and rate.figure.unit == count.figure.unit
    is_drawn = (_SO.search(rate.tail) or rate.lead == "at ") and _TOOK.search(length.lead)
    return (
        (rate, count, length)
        if is_rate and is_drawn and length.figure.unit == "seconds" and not count.figure.period
        else None
    )


def _wrong_paces(line: Line) -> Iterator[WrongFigure]:
    if found := _paced(line.statement):
        rate, count, length = (Cited(line, amount) for amount in found)
        if not length.figure.stated.meets(count.figure.given.over(rate.figure.given).times(rate.figure.period)):
            right = count.figure.value / rate.figure.value * rate.figure.period
            yield WrongFigure(length, right, f"{count.text} at {rate.phrase} takes", sources(count, rate))


def may_state_product(statement: Statement) -> bool:
    return bool(_prices(statement) or _multiplied(statement) or _paced(statement))


def wrong_products(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    yield from _wrong_prices(line, neighbours)
    yield from _wrong_multiples(line)
    yield from _wrong_paces(line)
