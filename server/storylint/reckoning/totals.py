"""A stated total, set against its parts."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, pairwise

from storylint.facts.amounts import Amount
from storylint.facts.figures import Interval
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.reckoning.lists import amount_in, items_below, table_below
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.ties import between
from storylint.reckoning.wrong import WrongFigure, sources

PARTIAL = re.compile(
    r"\b(?:includ\w+|such as|among\w*|e\.g|for (?:example|instance)|notably|mainly|mostly|chiefly|like|largest"
    r"|biggest|main|top|etc)\b"
)
_BREAKS_DOWN = re.compile(
    r"(?P<sure>\b(?:compris\w+|consist\w+ of|made up of|composed of|split|divided|broken down|breaks? down"
    r"|namely)\b[a-z :]{0,16})$"
    r"|(?:[:(—–]| - |, of (?:which|whom|this|these)|, with)[a-z ]{0,24}$|(?P<bare>, )$"
)
_AND = re.compile(r"[^;:()]{0,70}?(?:,|;| \+|,? (?P<last>and|plus))(?: [a-z'-]+){0,6} ")
_THE_OTHERS = re.compile(r"\b(?:the rest|others?|remainder|and (?:one|some|several))\b")
_AND_MORE = re.compile(rf"\b(?:plus|as well as|along with|and (?:an?|the))\b|{_THE_OTHERS.pattern}")
_INTRODUCES = re.compile(r":$|as follows|below|br\w+ down|made up")
_THE_REST = re.compile(r"\b(?:remaining|remainder,?(?: of)?|other|rest,?|balance of|final|last) \(?$")
_OPENS_WITH_TOTAL = re.compile(r"(?:in|of|out of|across|among) (?:the |our |its )?")
_ADDS_UP = re.compile(r"(?:[,:(—–]| - )[a-z ']{0,40}$| (?:for|making|giving|to) an? (?:\w+ )?total of $")
# Parts that are further than this from their total are not meant as all of it.
_SLIP = 0.3
_MOST_PARTS = 8


def total_of(parts: Sequence[Cited]) -> Interval:
    return reduce(Interval.plus, (part.figure.given for part in parts))


def wrong_total(total: Cited, parts: Sequence[Cited]) -> WrongFigure:
    listed = (
        " + ".join(part.text for part in parts) if len(parts) <= _MOST_PARTS else f"The sum of its {len(parts)} parts"
    )
    return WrongFigure(total, sum(part.figure.value for part in parts), f"{listed} is", sources(*parts[:_MOST_PARTS]))


def _is_addable(amount: Amount, like: Amount) -> bool:
    a, b = amount.figure, like.figure
    is_alike = a.unit == b.unit != "times" and a.per == b.per and (a.period == b.period or not (a.period and b.period))
    return is_alike and not a.is_unsure and amount.role not in ("before", "after") and a.hedge not in ("over", "under")


@once_a_statement
def _series(statement: Statement) -> list[list[Amount]]:
    """Runs of like amounts that read as one list: "26 clerks, 6 cashiers and 4 porters"."""
    found, run = [], list(statement.amounts[:1])
    for above, amount in pairwise(statement.amounts):
        joint = _AND.fullmatch(above.tail) if _is_addable(amount, above) and _is_addable(above, amount) else None
        opener = _BREAKS_DOWN.search(above.tail) if len(run) == 1 and not (joint and joint["last"]) else None
        is_opening = opener and (not opener["bare"] or (above.noun and not amount.noun))
        run = [*run, amount] if joint and not is_opening else [amount]
        if joint and len(run) > 1 and (joint["last"] or (len(run) > 2 and amount is statement.amounts[-1])):
            found.append(run)
            run = [amount]
    return found


def _has_unnumbered_part(last: Amount) -> bool:
    """As in "… and 4 porters, plus a manager". One after "… and 740 on Sunday" is of something else."""
    return bool((_AND_MORE if last.noun or last.figure.unit else _THE_OTHERS).search(last.tail[:60]))


def _is_slip(total: Cited, parts: Sequence[Cited], is_complete: bool) -> bool:
    found, value = sum(part.figure.value for part in parts), total.figure.value
    fits = (
        total.figure.stated.meets(total_of(some))
        for n in (len(parts), len(parts) - 1)
        for some in combinations(parts, n)
    )
    if any(part.figure.value >= value for part in parts) or next(fits) or (not is_complete and any(fits)):
        return False
    return abs(found - value) <= (2 * _SLIP if is_complete else _SLIP) * max(found, value)


def _wrong_series(line: Line, run: list[Amount], neighbours: Neighbours) -> WrongFigure | None:
    statement, amounts = line.statement, line.statement.amounts
    parts, start, end = [Cited(line, amount) for amount in run], amounts.index(run[0]), amounts.index(run[-1]) + 1
    if _has_unnumbered_part(run[-1]) or PARTIAL.search(run[0].lead):
        return None
    if any(amount.role == "total" and _is_addable(amount, run[0]) for amount in amounts[end:]):
        return None
    # In "10 of 45 are done, 5 are stuck and the other 30 wait", a part comes before its whole.
    if start > 1 and amounts[start - 1].figure.stated.meets(total_of([*parts, Cited(line, amounts[start - 2])])):
        return None
    closes = bool(_THE_REST.search(run[-1].lead))
    if closes and _OPENS_WITH_TOTAL.fullmatch(run[0].lead) and len(run) > 2:
        return wrong_total(parts[0], parts[1:]) if _is_slip(parts[0], parts[1:], True) else None
    above = next((amount for amount in reversed(amounts[:start]) if _is_addable(amount, run[0])), None)
    if above and (joint := _BREAKS_DOWN.search(gap := between(statement, above, run[0]))) and not PARTIAL.search(gap):
        is_complete = closes or bool(joint["sure"])
        found = sum(part.figure.value for part in parts)
        is_elliptical = not any(amount.noun or amount.figure.unit for amount in run) and above.noun
        if joint["bare"] and not is_elliptical:
            return _wrong_rest(parts, neighbours, closes) if closes else None
        is_loose = joint[0].startswith(",") and found < above.figure.value * (0.9 if is_elliptical else 1)
        if (is_complete or not is_loose) and _is_slip(Cited(line, above), parts, is_complete):
            return wrong_total(Cited(line, above), parts)
        return None
    points_back = re.match(r"(?:of (?:these|those|them)|by \w+)", run[0].lead) and len(run) > 2
    if run[0].figure.unit == "%" or not (closes or points_back):
        return None
    return _wrong_rest(parts, neighbours, closes)


def _wrong_closing(line: Line, total: Amount, neighbours: Neighbours) -> WrongFigure | None:
    """A total that follows its parts: in its sentence, in those just before, or in the list above."""
    ledger, own = neighbours.ledger, Cited(line, total)
    if total is line.statement.amounts[0] and len(total.lead) < 40:
        above = [other for other in ledger.lines[max(line.index - 2 * _MOST_PARTS, 0) : line.index] if other.block >= 0]
        group = ledger.document.blocks[above[-1].block].group if above else 0
        told = [o for o in above if ledger.document.blocks[o.block].group == group and o.block not in ledger.cells]
        terms = [Cited(other, amount) for other in told for amount in other.statement.amounts]
    elif _ADDS_UP.search(total.lead):
        terms = list(neighbours.earlier(line, total.start, 0))[::-1]
        # "It also saves …, which brings the total to …" carries on from the sentence before.
        if re.search(r"\b(?:also|another|further)\b", line.prose.text):
            terms = list(neighbours.earlier(line, total.start, 1))[::-1]
    else:
        return None
    parts = [term for term in terms if _is_addable(term.amount, total)]
    if (
        not 1 < len(parts) <= _MOST_PARTS
        or _has_unnumbered_part(parts[-1].amount)
        or PARTIAL.search(parts[0].amount.lead)
    ):
        return None
    some = (chosen for size in range(2, len(parts) + 1) for chosen in combinations(parts, size))
    with_one_more = total.figure.stated.gap(total_of(parts))
    others = (c for c in neighbours.within(total.figure.unit, with_one_more) if c not in parts and c != own)
    is_fair = any(total.figure.stated.meets(total_of(chosen)) for chosen in some) or any(
        abs(other.line.index - line.index) < 4 for other in others
    )
    return wrong_total(own, parts) if not is_fair and _is_slip(own, parts, False) else None


def _wrong_rest(parts: list[Cited], neighbours: Neighbours, closes: bool) -> WrongFigure | None:
    """The total was given earlier, so it is the last part that is taken to be wrong."""
    first, last, unit = parts[0], parts[-1], parts[0].figure.unit
    if any(abs(c.line.index - first.line.index) < 8 or c.amount.noun for c in neighbours.within(unit, total_of(parts))):
        return None
    found = sum(part.figure.value for part in parts)
    near = [
        cited
        for line in reversed(neighbours.ledger.lines[max(first.line.index - 5, 0) : first.line.index + 1])
        for amount in reversed(line.statement.amounts)
        if (cited := Cited(line, amount)) not in parts and _is_addable(amount, first.amount)
        if found - last.figure.value < amount.figure.value and abs(amount.figure.value - found) <= _SLIP * found
        if closes or amount.figure.value < found
    ]
    if not near:
        return None
    working = f"{near[0].text} less {' and '.join(part.text for part in parts[:-1])} leaves"
    return WrongFigure(last, near[0].figure.value - found + last.figure.value, working, sources(near[0], *parts[:-1]))


@once_a_statement
def _remainders(statement: Statement) -> list[Amount]:
    in_series = {id(amount) for run in _series(statement) for amount in run[1:]}
    ends = (amount for amount in statement.amounts if re.search(r"\b(?:remaining|the other) $", amount.lead))
    return [amount for amount in ends if id(amount) not in in_series and amount.figure.unit in ("", "%")]


def _wrong_remainder(line: Line, rest: Amount, neighbours: Neighbours) -> WrongFigure | None:
    """As in "We found 212 leaks. Of these, 181 were mended. The remaining 41 …"."""
    alike = [c for c in neighbours.earlier(line, rest.start, 2) if _is_addable(c.amount, rest) and not c.amount.role]
    whole = max(alike, key=lambda cited: cited.figure.value, default=None)
    parts = [cited for cited in alike if whole and cited is not whole and cited.amount.noun in ("", whole.amount.noun)]
    if not whole or len(parts) != 1 or len(alike) != 2 or rest.noun not in ("", whole.amount.noun):
        return None
    own = Cited(line, rest)
    left = whole.figure.value - parts[0].figure.value
    is_fair = neighbours.has_gap(own) or whole.amount.tail.startswith(" of ")
    if is_fair or not left or not 0.5 <= rest.figure.value / left <= 2:
        return None
    return WrongFigure(own, left, f"{whole.text} less {parts[0].text} leaves", sources(whole, parts[0]))


def _wrong_bullets(line: Line, neighbours: Neighbours) -> WrongFigure | None:
    """A total that ends in a colon, over a list with one like figure in each item."""
    total, ledger = line.statement.amounts[-1], neighbours.ledger
    parts = []
    for item in items_below(ledger, line):
        alike = [
            Cited(own, a)
            for own in ledger.by_block.get(item, ())
            for a in own.statement.amounts
            if _is_addable(a, total)
        ]
        if len(alike) != 1:
            return None
        parts += alike
    is_sound = 1 < len(parts) <= 30 and total.figure.unit != "%" and not PARTIAL.search(line.prose.text.lower())
    return wrong_total(Cited(line, total), parts) if is_sound and _is_slip(Cited(line, total), parts, False) else None


def _wrong_table(line: Line, ledger: Ledger) -> WrongFigure | None:
    """A total, over a table that is its breakdown and has no total of its own."""
    table = table_below(ledger, line)
    if not table or len(table.rows) < 3 or PARTIAL.search(line.prose.text.lower()):
        return None
    for column in table.rows[0]:
        parts = list(filter(None, (amount_in(ledger, row, column) for row in table.rows)))
        totals = [Cited(line, a) for a in line.statement.amounts if parts and _is_addable(a, parts[0].amount)]
        found = sum(part.figure.value for part in parts)
        if (
            len(parts) == len(table.rows)
            and totals
            and not any(t.figure.stated.meets(Interval(found, found)) for t in totals)
        ):
            total = min(totals, key=lambda cited: abs(cited.figure.value - found))
            is_near = abs(total.figure.value - found) < 0.1 * found and total.amount.role != "target"
            if is_near and total.figure.unit != "%" and _INTRODUCES.search(line.prose.text):
                return wrong_total(total, parts)
    return None


def _is_total(amount: Amount) -> bool:
    return amount.figure.unit != "%" and (amount.role == "total" or amount.lead.endswith(", so "))


def may_state_total(statement: Statement) -> bool:
    is_summed = _series(statement) or _remainders(statement) or any(map(_is_total, statement.amounts))
    return bool(is_summed or _INTRODUCES.search(statement.terms.text))


def wrong_totals(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    statement = line.statement
    found = [_wrong_series(line, run, neighbours) for run in _series(statement)]
    found += [_wrong_remainder(line, rest, neighbours) for rest in _remainders(statement)]
    found += [_wrong_closing(line, a, neighbours) for a in statement.amounts if _is_total(a)]
    if line.prose.text.endswith(":"):
        found.append(_wrong_bullets(line, neighbours))
    return filter(None, [*found, _wrong_table(line, neighbours.ledger)])
