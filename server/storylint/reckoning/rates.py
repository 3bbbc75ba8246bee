"""Rates: a month's sum as a year's, and how soon a cost is paid back."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from storylint.facts.amounts import Amount
from storylint.facts.figures import Interval
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import MONTH, PERIODS, YEAR, conversion
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.ties import comments_on
from storylint.reckoning.totals import total_of
from storylint.reckoning.wrong import WrongFigure, sources

_PAYS_BACK = re.compile(
    r"\bpa(?:y|ys|id|ying)(?: \w+){0,2}? (?:back|off|for (?:itself|themselves))|\bpay-?back|\brecoup|\bbr\w+[ -]even"
    r"|\brepa(?:y|id)"
    r"|\bamorti[sz]|\breimbursed|\b(?:earn\w*|had|ha(?:ve|s)|g[eo]ts?|ma[dk]es?) (?:\S+ ){1,3}back (?:with)?in\b"
    r"|\breturn on (?:the )?investment"
    r"|\b(?:cost|investment|outlay|fee|spend)s? (?:\S+ ){0,4}(?:returns|recovered|covered|returned)|\b(?:recover"
    r"|cover)\w* (?:its|the|their) (?:own )?(?:cost|investment|outlay)"
)
_COST = re.compile(
    r"\b(?:cost\w*|invest\w*|outlay|spen[dt]|price\w*|paid|came to|capital|budget|bill|fee|install\w*|purchase|bought"
    r"|back)\b"
)
_SAVING = re.compile(
    r"\b(?:sav\w+|econom\w+|gain\w*|return\w*|benefit\w*|avoid\w*|less|lower|off|stay\w*|brings?|earn\w*|worth|recover\w*|reduc\w+|cut\w*|extra|additional)\b"
)
_PERIOD_NAMES = {seconds: name for name, seconds in reversed(PERIODS.items())}
# Savings start slowly and have running costs, so a payback may be this much out.
_PAYBACK_LEEWAY = (0.87, 1.2)
_MOST_SUMS = 14


def _a_period(cited: Cited) -> str:
    name = _PERIOD_NAMES.get(cited.figure.period)
    return f"{cited.text} {'an' if name == 'hour' else 'a'} {name}" if name else cited.text


@once_a_statement
def _restated(statement: Statement) -> list[tuple[Amount, Amount]]:
    """As in "£15,000 a month, or £180,000 a year"."""
    return [
        (first, second)
        for first, second in pairwise(statement.amounts)
        if first.figure.period and second.figure.period not in (0, first.figure.period)
        if first.figure.unit == second.figure.unit and second.noun in ("", first.noun)
        if not ({first.role, second.role} & {"before", "target"} or first.figure.is_unsure or second.figure.is_unsure)
        if second.role != "after" and (second.role != "change" or first.role == "change")
        if comments_on(statement, first, second) and re.fullmatch(r"\)?[.,;]?|[,)].*| in \w+.", second.rest)
    ]


def _wrong_rates(line: Line) -> Iterator[WrongFigure]:
    for first, second in _restated(line.statement):
        a, b = first.figure, second.figure
        right = a.value * b.period / a.period
        # A rate that is far out is for many people or many sites.
        if not b.stated.meets(a.given.times(conversion(a.period, b.period))) and 0.4 < b.value / (right or 1) < 1.9:
            yield WrongFigure(
                Cited(line, second), right, f"{_a_period(Cited(line, first))} comes to", sources(Cited(line, first))
            )


@once_a_statement
def _payback(statement: Statement) -> Amount | None:
    if not (cue := _PAYS_BACK.search(statement.terms.text.lower())):
        return None
    lengths = [
        a for a in statement.amounts if a.figure.unit == "seconds" and not (a.figure.is_unsure or a.figure.period)
    ]
    near = [
        a for a in lengths if a.start - cue.start() > -24 and a.start - cue.end() < 60 and a.figure.value >= MONTH / 5
    ]
    return near[0] if len(near) == 1 and near[0].role not in ("before", "after", "change") else None


def _savings(sums: list[Cited], gains: list[Cited]) -> Iterator[Interval]:
    """Each yearly sum, and what two of them come to or leave."""
    yearly = [c.figure.given.times(conversion(c.figure.period or YEAR, YEAR)) for c in sums]
    yield from (rate for cited, rate in zip(sums, yearly, strict=True) if cited in gains)
    for (a, one), (b, other) in combinations(zip(sums, yearly, strict=True), 2):
        if a.figure.period and b.figure.period:
            yield from (one.gap(other), one.plus(other))


def _wrong_payback(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    if not (length := _payback(line.statement)):
        return
    sums = sorted(neighbours.sums, key=lambda cited: abs(cited.line.index - line.index + 0.1))[:_MOST_SUMS]

    def words(cited: Cited) -> str:
        labels = " ".join(label.prose.text.lower() for label in neighbours.ledger.labels_of(cited.line))
        return f"{labels} {cited.amount.lead[-60:]} {cited.amount.tail[:40]}"

    def is_yearly(cited: Cited) -> bool:
        return bool(cited.figure.period or (re.search(r"annual|year", words(cited)) and _SAVING.search(words(cited))))

    plain = [cited for cited in sums if cited.amount.role not in ("before", "after")]
    outlays = [cited for cited in plain if not is_yearly(cited) and cited.amount.role != "change"]
    cost = next((cited for cited in outlays if _COST.search(words(cited)) or cited.line is line), None)
    gains = [c for c in plain if is_yearly(c) and (c.amount.role == "change" or _SAVING.search(words(c)))]
    saving = next(iter(gains), None)
    if not cost or not saving or cost.figure.unit != saving.figure.unit:
        return
    costs = [c.figure.given for c in outlays if _COST.search(words(c)) or c is cost]
    costs += [total_of([cost, other]) for other in outlays if other.line is cost.line and other is not cost]
    costs += [
        cost.figure.given.gap(other.figure.given) for other in outlays if re.search("grant|subsid|rebate", words(other))
    ]
    stated = length.figure.stated
    rates = list(_savings([c for c in sums if is_yearly(c) or c.amount.role in ("before", "after")], gains))
    if not any(stated.meets(own.over(rate).times(YEAR).times(_PAYBACK_LEEWAY)) for own in costs for rate in rates):
        right = cost.figure.value / saving.figure.value * (saving.figure.period or YEAR)
        yield WrongFigure(
            Cited(line, length), right, f"{cost.text} at {_a_period(saving)} is paid back in", sources(cost, saving)
        )


def may_state_rate(statement: Statement) -> bool:
    return bool(_restated(statement) or _payback(statement))


def wrong_rates(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    yield from _wrong_rates(line)
    yield from _wrong_payback(line, neighbours)
