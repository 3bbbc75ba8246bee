"""A stated rise, fall or multiple, set against the before and after beside it."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from storylint.facts.amounts import Amount
from storylint.facts.figures import Figure, Interval
from storylint.facts.lines import Cited, Line
from storylint.facts.roles import FALLS, LESS, RISES, Change
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import PERIOD_ADJECTIVES, conversion
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.ties import between, comments_on, last_clause, opens_as_comment, says_nothing_new
from storylint.reckoning.wrong import WrongFigure, sources

_SPEED = re.compile(r" (?:faster|quicker|slower|speed|improvement|better|more \w+)")
_OF_BEFORE = re.compile(
    r" (?:of )?(?:what|(?:the|its|their|our|last) (?:\w+ )?(?:time|cost|size|level|figure|rate|\w+ it))"
)
_OTHER_CLAUSE = re.compile(
    rf";|\b(?:and|but|while|whereas|with|as|by|after|because|when|which|that|thanks|through|{FALLS}|{RISES})\b"
    r"|ing\b.* from"
)
_LESS = re.compile(rf"\b(?:{FALLS}|{LESS})\b")
_THAN = re.compile(
    r"(?: \w+ than| as \w+ as| (?:up|down) on| from| on)?(?: (?:the|our|its|their|last|year's|usual|normal|previous"
    r"|old)){1,3} "
)
_IT_BY = re.compile(r"\b(?:it|that|this|them) (?:\w+ )?by $")
_TOOK = re.compile(r" \w+ (?:took|brought) (?:the|our|its) ")
_DOWN_TO = re.compile(r"(?: [a-z]+){0,3} to ")


class Pair(NamedTuple):
    before: Cited
    after: Cited

    @property
    def values(self) -> tuple[float, float]:
        """For the period of the first."""
        old, new = self.before.figure, self.after.figure
        return old.value, new.value * (old.period / new.period if old.period and new.period else 1)


def _terms(before: Figure, after: Figure) -> tuple[Interval, Interval]:
    factor = conversion(after.period, before.period) if before.period and after.period else (1, 1)
    return before.given, after.given.times(factor)


def _is_in_points(claim: Amount) -> bool:
    return claim.figure.is_points or claim.noun == "point"


def fits(claim: Amount, before: Figure, after: Figure) -> bool:
    """Under any fair reading of the claim."""
    old, new = _terms(before, after)
    figure, ratio = claim.figure, new.over(old)
    if _is_in_points(claim):
        return figure.stated.meets(old.gap(new))
    if figure.unit == "times":
        readings = [ratio, old.over(new)]
        readings += [r.gap(Interval(1, 1)) for r in readings if re.match(r" (?:more|greater|higher)", claim.rest)]
    elif figure.unit == "%":
        readings = [ratio.gap(Interval(1, 1)).times(100)]
        readings += [old.gap(new)] * (before.unit == "%" and figure.form != "verb")
        readings += [old.over(new).gap(Interval(1, 1)).times(100)] * bool(_SPEED.match(claim.rest))
        readings += [ratio.times(100)] * (claim.role != "change" or bool(_OF_BEFORE.match(claim.rest)))
    else:
        periods = [before.period] if before.period or not figure.period else [0, *PERIOD_ADJECTIVES.values()]
        return any(figure.stated_for(period).meets(old.gap(new)) for period in periods)
    return any(map(figure.stated.meets, readings))


def _could_measure(claim: Amount, before: Amount, after: Amount) -> bool:
    figure, old = claim.figure, before.figure
    if figure.is_unsure or not old.value or claim.role in ("before", "after", "target"):
        return False
    if _is_in_points(claim):
        return old.unit == "%" or (not old.unit and not figure.unit)
    if figure.unit == "times":
        return claim.role == "change" and bool(after.figure.value)
    if figure.unit == "%":
        is_bare_share = claim.role != "change" and not _OF_BEFORE.match(claim.rest)
        return not (is_bare_share and old.unit in ("", "%"))
    is_alike = figure.unit == old.unit and claim.noun in ("", before.noun) and figure.per in (old.per, "")
    is_scaled_up = figure.value > 2 * max(old.value, after.figure.value) and not (figure.period and old.period)
    return (
        claim.role == "change"
        and is_alike
        and not is_scaled_up
        and (bool(figure.period) or not old.period or figure.value < old.value)
    )


def _announces(statement: Statement, claim: Amount, term: Amount) -> bool:
    """As in "cut the wait by 40%, from 10 days to 6"."""
    gap = between(statement, claim, term)
    clause = last_clause(gap)
    head = gap if clause is None else gap[: -len(clause) - 1]
    is_plain = clause is None or says_nothing_new(clause)
    return len(gap) < 90 and is_plain and not _OTHER_CLAUSE.search(re.sub(r"^\W*\w+", "", head))


def _is_about(statement: Statement, claim: Amount, change: Change) -> bool:
    first, last = change.in_order
    amounts = statement.amounts
    here = amounts.index(claim)
    if claim.start < first.start:
        is_next = all(a.figure.unit == "seconds" != first.figure.unit for a in amounts[here + 1 : amounts.index(first)])
        return is_next and claim.role == "change" and _announces(statement, claim, first)
    if claim.start < last.start:
        return claim.role == "change" and comments_on(statement, first, claim) and not change.is_explicit
    passed = amounts[amounts.index(last) + 1 : here]
    is_next = all(a.role == "change" or a.figure.unit == "seconds" != first.figure.unit for a in passed)
    return is_next and comments_on(statement, last, claim)


@once_a_statement
def _claims(statement: Statement) -> list[tuple[Amount, list[Change]]]:
    """Each amount that may state a change, with the pairs in its sentence that it is about."""
    found = []
    for claim in statement.amounts:
        if claim.role in ("change", "share") and not claim.figure.is_unsure:
            tied = [c for c in statement.changes if _could_measure(claim, *c[:2]) and _is_about(statement, claim, c)]
            if tied or claim.role == "change" or _OF_BEFORE.match(claim.rest):
                found.append((claim, tied))
    return found


def _around(claim: Amount, line: Line) -> Pair | None:
    """As in "3 metres, twice the 1.5 metres of the old deck"."""
    amounts = [amount for amount in line.statement.amounts if amount is claim or not amount.is_frame]
    index = amounts.index(claim)
    if not (
        0 < index < len(amounts) - 1
        and _THAN.fullmatch(claim.tail)
        and says_nothing_new(last_clause(claim.lead) or "unrelated")
    ):
        return None
    after, before = amounts[index - 1], amounts[index + 1]
    if before.figure.is_unsure or after.figure.is_unsure or before.figure.per != after.figure.per:
        return None
    return Pair(Cited(line, before), Cited(line, after)) if before.figure.unit == after.figure.unit else None


def _applied(claim: Amount, line: Line, neighbours: Neighbours) -> Pair | None:
    """As in "The bill was £80,000. We cut it by 25% to £60,000." and "A 25% cut took the £80,000 bill to £60,000."."""
    amounts = line.statement.amounts
    later = amounts[amounts.index(claim) + 1 :]
    if claim.figure.unit != "%" or any(amount.role or amount.figure.is_unsure for amount in later):
        return None
    if len(later) == 2 and _TOOK.fullmatch(claim.tail) and _DOWN_TO.fullmatch(later[0].tail):
        before, after = Cited(line, later[0]), Cited(line, later[1])
    elif len(later) == 1 and claim.tail in (" to ", ", to ") and _IT_BY.search(claim.lead):
        earlier = [cited for cited in neighbours.earlier(line, claim.start, 1) if not cited.amount.is_frame]
        if len(earlier) != 1 or earlier[0].amount.role:
            return None
        before, after = earlier[0], Cited(line, later[0])
    else:
        return None
    return Pair(before, after) if before.figure.unit == after.figure.unit else None


def _implied_pair(claim: Amount, line: Line, neighbours: Neighbours) -> Pair | None:
    """Across sentences: "It was 400. Now it is 100, a fall of 60%." or "… from 400 to 100. That is a fall of 60%."."""
    statement = line.statement
    earlier = [
        cited
        for cited in neighbours.earlier(line, claim.start, 2)
        if cited.amount.role != "change" and not cited.amount.is_frame
    ]
    if not earlier:
        return None
    last = earlier[0]
    if last.line is line:
        is_tied = comments_on(statement, last.amount, claim) and last.amount.role not in ("before", "after")
    else:
        is_tied = last.line.index == line.index - 1 and opens_as_comment(statement, claim, last.line.statement)
        if is_tied and len(changes := last.line.statement.changes) == 1 and last.amount in changes[0]:
            return Pair(Cited(last.line, changes[0].before), Cited(last.line, changes[0].after))
    alike = [
        cited
        for cited in earlier[1:]
        if cited.figure.unit == last.figure.unit and cited.figure.per == last.figure.per and not cited.figure.is_unsure
        if cited.amount.noun == last.amount.noun or not last.amount.noun
    ]
    if is_tied and not alike and last.line is line and len(claim.lead.split()) < 8 and " of " not in claim.lead[:4]:
        alike = neighbours.of_same_thing(last)
    is_sole = len({cited.figure.value for cited in alike}) == 1 and "target" not in (
        alike[0].amount.role,
        last.amount.role,
    )
    return Pair(alike[0], last) if is_tied and is_sole and not last.figure.is_unsure else None


def _has_other_reading(claim: Amount, pair: Pair, line: Line, neighbours: Neighbours, is_implied: bool) -> bool:
    reach = neighbours.earlier(line, len(line.prose.text), int(is_implied))
    near = [cited.figure for cited in reach if cited.amount is not claim]
    pairs = [
        (a, b)
        for a, b in combinations(near[:12], 2)
        if a.unit == b.unit == pair.before.figure.unit and a.value and b.value
    ]
    own = {pair.before.figure, pair.after.figure}
    if any({a, b} != own and (fits(claim, b, a) or fits(claim, a, b)) for a, b in pairs):
        return True
    others = neighbours.of_unit(pair.after.figure.unit)[:200] if is_implied else ()
    related = (
        o
        for o in others
        if o.amount.role in ("before", "target")
        or o.line.block == line.block
        or o.amount.topic & pair.after.amount.topic
        or o.line.sentence < 0
    )
    return any(
        o.figure.value and o.figure is not claim.figure and fits(claim, o.figure, pair.after.figure) for o in related
    )


def wrong_change(claim: Cited, pair: Pair) -> WrongFigure:
    (old, new), figure = pair.values, claim.figure
    moved = f"{pair.before.text} to {pair.after.text} is"
    way = f"{moved} a {'rise' if new > old else 'fall'} of"
    if figure.unit == "times":
        right, working = max(old, new) / min(old, new), f"{moved} a factor of"
    elif figure.unit != "%" or figure.is_points:
        period = pair.before.figure.period
        right, working = abs(new - old) * (figure.period / period if figure.period and period else 1), way
    elif claim.amount.role != "change" and _OF_BEFORE.match(claim.amount.rest):
        right, working = 100 * new / old, f"{pair.after.text} out of {pair.before.text} is"
    else:
        right, working = 100 * abs(new - old) / old, way
    return WrongFigure(claim, right, working, sources(*pair))


def may_state_change(statement: Statement) -> bool:
    return bool(_claims(statement))


def wrong_changes(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for claim, tied in _claims(line.statement):
        pairs = [Pair(Cited(line, change.before), Cited(line, change.after)) for change in tied]
        implied = (
            None
            if pairs
            else _around(claim, line) or _applied(claim, line, neighbours) or _implied_pair(claim, line, neighbours)
        )
        if implied and _could_measure(claim, implied.before.amount, implied.after.amount):
            pairs = [implied]
        if pairs and not any(fits(claim, pair.before.figure, pair.after.figure) for pair in pairs):
            is_guess = bool(implied) and pairs[0].before.amount.role != "before"
            (old, new), says_less = pairs[0].values, _LESS.search(f"{claim.lead[-24:]} {claim.rest[:12]}")
            # Two sentences may tell the after first.
            is_reversed = (
                is_guess and 0 < old < new and says_less and fits(claim, pairs[0].after.figure, pairs[0].before.figure)
            )
            if not is_reversed and not _has_other_reading(claim, pairs[0], line, neighbours, is_guess):
                yield wrong_change(Cited(line, claim), pairs[0])
