"""A stated share, set against the part and the whole beside it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.facts.amounts import Amount
from storylint.facts.figures import Interval
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import content_stems
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.ties import between, comments_on, last_clause, opens_as_comment, says_nothing_new
from storylint.reckoning.wrong import WrongFigure, sources

_WHICH = r"(?:(?:the|our|its|their|his|her|my|all|those|these|an?|total|possible|of|some|\w+'s) ){0,4}"
OUT_OF = re.compile(rf"(?: [a-z-]+){{0,4}}?,? (?:\(?out of|of|from (?=our|the|its)|among) ?{_WHICH}")
OPENS_WITH_WHOLE = re.compile(rf"(?:^|[,;:] |\b(?:and|but|that) )(?:out of|of|among) {_WHICH}$")
_OF_THEM = r"of (?:which|whom|them|these|those)\b"
_PART_FOLLOWS = re.compile(rf"\b{_OF_THEM}[a-z ,]{{0,24}}$")
_PART_IS_OF = re.compile(rf" {_OF_THEM}")
_RATE = re.compile(
    r"[a-z ]{0,24}\b(?:rate|loss|share|proportion|ratio|uptake|take-up|turnout|yield) (?:of|was|is) (?:just |only )?"
)
_THAT_IS = re.compile(r" ?(?:(?:that|which) (?:is|was)(?: to say)?|that's|i\.e\.|in other words|being) ")
_RESTATES = re.compile(r"[a-z' -]{0,60}(?:\(|[,:—–] ?|, (?:or|that is|i\.e\.),? )")
_COMPARES = re.compile(r" (?:over|above|below|under|ahead|behind)\b")
_OF_WHAT = re.compile(r" of ((?:[a-z'-]+ ?){1,4})")
_OF = re.compile(f" of {_WHICH}")
_ENDS_ASIDE = re.compile(r"\)|,|\.|$| in all")
_COVERS = re.compile(
    r"(?: [a-z-]+){0,2} (?:is|was|are|were|cover(?:s|ed)|represent(?:s|ed)?|ma[dk]es? up|account(?:s|ed)? for"
    r"|amount(?:s|ed)? to|met|paid for) (?:just |only )?"
)
_THE_REST = re.compile(r"\b(?:remaining|other) $")
_AFFECTED = content_stems("affected")
_WHOLE = Interval(100, 100)


class _Share(NamedTuple):
    claim: Amount
    part: Amount
    # None where the sentence does not say.
    whole: Amount | None


def is_countable(amount: Amount) -> bool:
    return amount.figure.unit not in ("%", "times") and not amount.figure.is_unsure and amount.role != "target"


def _holds(whole: Amount, part: Amount) -> bool:
    a, b = whole.figure, part.figure
    is_alike = a.unit == b.unit and (a.period == b.period or not (a.period and b.period)) and a.per == b.per
    return is_countable(whole) and is_countable(part) and is_alike and a.value > b.value


def _is_out_of(statement: Statement, part: Amount, whole: Amount) -> bool:
    gap = between(statement, part, whole)
    return _holds(whole, part) and bool(gap.strip() == "/" or OUT_OF.fullmatch(gap))


def _remarks_on(statement: Statement, term: Amount, claim: Amount) -> bool:
    clause = last_clause(between(statement, term, claim))
    is_cued = clause is not None and (_RATE.fullmatch(clause) or _THAT_IS.fullmatch(clause))
    # "The other 600, or a quarter of the class, …"
    is_cued = is_cued or (
        re.fullmatch(r"(?: [a-z-]+){0,3}, (?:or )?", between(statement, term, claim))
        and re.match(r" of (?:the|our|all|its|their) [a-z ]{1,24}[,.]", claim.rest)
    )
    return bool(is_cued) or comments_on(statement, term, claim)


def _announced(statement: Statement, claim: Amount, first: Amount, second: Amount) -> _Share | None:
    """As in "75% of pods (12 of 16)" and "60% of the 400 staff, or 240,"."""
    if _RESTATES.fullmatch(between(statement, claim, first)) and _is_out_of(statement, first, second):
        return _Share(claim, first, second)
    is_of_whole = _OF.fullmatch(between(statement, claim, first)) and _holds(first, second)
    is_restated = _RESTATES.fullmatch(between(statement, first, second)) and _ENDS_ASIDE.match(second.rest)
    return _Share(claim, second, first) if is_of_whole and is_restated else None


def _bracketed(claim: Amount, part: Amount, earlier: Sequence[Amount]) -> _Share | None:
    """As in "Of 400 staff, 60% (240) said yes"."""
    wholes = [whole for whole in earlier if _holds(whole, part) and part.noun in ("", whole.noun) and not whole.role]
    is_aside = claim.tail == " (" and part.rest.startswith(")")
    return _Share(claim, part, wholes[0]) if is_aside and len(wholes) == 1 else None


def _covered(statement: Statement, part: Amount, claim: Amount, whole: Amount) -> _Share | None:
    """As in "The grant of £72,000 covered three quarters of the £96,000 cost"."""
    is_linked = _COVERS.fullmatch(between(statement, part, claim)) and _OF.fullmatch(between(statement, claim, whole))
    return _Share(claim, part, whole) if is_linked and _holds(whole, part) else None


def _share(statement: Statement, index: int) -> _Share | None:
    amounts = statement.amounts
    claim, earlier, later = amounts[index], amounts[:index][::-1], amounts[index + 1 :]
    if len(later) > 1 and (share := _announced(statement, claim, *later[:2])):
        return share
    if (
        earlier
        and later
        and (share := _bracketed(claim, later[0], earlier) or _covered(statement, earlier[0], claim, later[0]))
    ):
        return share
    if not earlier or not is_countable(earlier[0]) or not _remarks_on(statement, earlier[0], claim):
        return None
    if len(earlier) > 1 and _is_out_of(statement, earlier[1], earlier[0]):
        return _Share(claim, earlier[1], earlier[0])
    if later and _OF.fullmatch(between(statement, claim, later[0])):
        return _Share(claim, earlier[0], later[0]) if _holds(later[0], earlier[0]) else None
    opening = (whole for whole in earlier[1:] if OPENS_WITH_WHOLE.search(whole.lead) and _holds(whole, earlier[0]))
    return None if earlier[0].role in ("before", "after", "change") else _Share(claim, earlier[0], next(opening, None))


@once_a_statement
def _shares(statement: Statement) -> list[_Share | Amount]:
    """A bare amount is a share whose terms are not in its sentence."""
    claims = [
        i
        for i, a in enumerate(statement.amounts)
        if a.role == "share" and not a.figure.is_unsure and a.figure.value <= 100
    ]
    return [share for i in claims if (share := _share(statement, i) or statement.amounts[i])]


def _is_given(claim: Amount, part: Amount, whole: Amount) -> bool:
    return claim.figure.stated.meets(part.figure.given.over(whole.figure.given).times(100))


def _unstated_whole(share: _Share, line: Line, neighbours: Neighbours) -> tuple[Cited, bool] | None:
    """The last larger figure, and whether the sentence points back to it."""
    part = share.part
    points_back = bool(_PART_FOLLOWS.search(part.lead) or _PART_IS_OF.match(part.tail))
    wholes = [c for c in neighbours.earlier(line, part.start, 2 if points_back else 1) if _holds(c.amount, part)]
    wholes = [whole for whole in wholes if whole.amount.role not in ("before", "after", "change")]
    alike = [whole for whole in wholes if part.noun in ("", whole.amount.noun)] or (wholes if points_back else [])
    is_bare = not (last_clause(share.claim.lead) or "").removeprefix(" or").strip()
    if not alike and is_bare and part.noun:
        alike = [c for c in neighbours.of_same_thing(Cited(line, part)) if _holds(c.amount, part)]
    if not alike and _THE_REST.search(part.lead):
        alike = [c for c in wholes if OPENS_WITH_WHOLE.search(c.amount.lead)]
    if is_bare and not points_back and not part.figure.unit:
        # The whole that the sentence's other shares are of; or else the only larger count just before.
        larger = [c for c in neighbours.earlier(line, part.start, 2) if _holds(c.amount, part)]
        siblings = [s for s in _shares(line.statement) if isinstance(s, _Share) and s is not share]
        proven = [c for c in larger if any(_is_given(s.claim, s.part, c.amount) for s in siblings)]
        is_sole = len(larger) == 1 and larger[0].line is not line and part.figure.value > 9
        alike = proven[:1] or alike or (larger if is_sole and share.claim.rest[:1] in (")", ",", ".") else [])
    if _COMPARES.match(share.claim.rest):
        return None
    if not alike or (not points_back and (len(alike) > 1 or part.figure.unit)):
        return None
    named = _OF_WHAT.match(share.claim.rest)
    is_other = named and not (points_back or is_bare or says_nothing_new(named[1], alike[0].line.statement.stems))
    return None if is_other else (alike[0], points_back)


def _carried_over(claim: Amount, line: Line, neighbours: Neighbours) -> tuple[Cited, Cited] | None:
    """As in "… 150 of 200 passed. That is 85%." and "We wrote to 200. In 150 cases they replied. That is 85%."."""
    above = next(neighbours.ledger.before(line), None)
    if (
        not above
        or claim is not line.statement.amounts[0]
        or not opens_as_comment(line.statement, claim, above.statement)
    ):
        return None
    amounts = [amount for amount in above.statement.amounts if amount.figure.value != 1]
    if len(amounts) == 1 and not amounts[0].role and claim.rest == ".":
        wholes = [cited for cited in neighbours.earlier(above, 0, 1) if _holds(cited.amount, amounts[0])]
        return (Cited(above, amounts[0]), wholes[0]) if len(wholes) == 1 else None
    if len(amounts) != 2:
        return None
    first, second = amounts
    if _is_out_of(above.statement, first, second):
        return Cited(above, first), Cited(above, second)
    is_of = OPENS_WITH_WHOLE.search(first.lead) or _PART_FOLLOWS.search(second.lead) or _PART_IS_OF.match(second.tail)
    return (Cited(above, second), Cited(above, first)) if is_of and _holds(first, second) else None


def _stated_part(claim: Amount, line: Line, neighbours: Neighbours) -> tuple[Cited, Cited] | None:
    """As in "3,150 people were unpaid. … We pay 12,600 people, so a third of them were affected."."""
    whole = next(neighbours.earlier(line, claim.start, 0), None)
    is_of_them = _PART_IS_OF.match(claim.tail) or _PART_FOLLOWS.search(claim.lead)
    if not (whole and whole.amount.noun and is_of_them):
        return None
    said = content_stems(claim.tail)
    parts = [
        cited
        for cited in neighbours.of_same_thing(whole)
        if _holds(whole.amount, cited.amount) and (said & cited.amount.topic or said == _AFFECTED)
    ]
    wanted = whole.figure.given.times(claim.figure.stated).times(0.01)
    return (parts[0], whole) if len(parts) == 1 and not any(neighbours.within("", wanted)) else None


def _is_fair(claim: Amount, part: Cited, whole: Cited, neighbours: Neighbours, is_sure: bool) -> bool:
    stated, share = claim.figure.stated, part.figure.given.over(whole.figure.given).times(100)
    # "150 of 200 passed, a failure rate of 25%."
    is_reworded = bool(content_stems(claim.lead[-24:]) & {"rate"})
    if stated.meets(share) or (is_reworded and stated.meets(_WHOLE.gap(share))):
        return True
    if is_sure or claim.figure.hedge in ("over", "under"):
        return False
    # In "of the 80 terabytes we recovered 68", the 68 has lost its unit.
    own = (a.figure.given.times(1 / a.figure.size) for a in part.line.statement.amounts if a.figure.unit != "%")
    if any(stated.meets(part.figure.given.over(other).times(100)) for other in own):
        return True
    others = neighbours.within(part.figure.unit, part.figure.given.times(100).over(stated))
    nouns = {"", part.amount.noun, whole.amount.noun}
    return any(
        o.amount is not part.amount
        and (o.amount.noun in nouns or o.line.block == part.line.block or o.amount.noun in claim.topic)
        for o in others
    )


def may_state_share(statement: Statement) -> bool:
    return bool(_shares(statement))


def wrong_shares(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for share in _shares(line.statement):
        claim, is_sure = (share, True) if isinstance(share, Amount) else (share.claim, share.whole is not None)
        terms = None
        if isinstance(share, Amount):
            terms = _carried_over(share, line, neighbours)
            is_sure = not terms or terms[0].line is terms[1].line
        elif share.whole:
            terms = Cited(line, share.part), Cited(line, share.whole)
            is_sure = not _OF_WHAT.match(claim.rest) and abs(share.whole.start - share.part.start) < 40
        elif found := _unstated_whole(share, line, neighbours):
            terms = Cited(line, share.part), found[0]
        terms = terms or _stated_part(claim, line, neighbours)
        if terms and not _is_fair(claim, *terms, neighbours, is_sure):
            part, whole = terms
            right = 100 * part.figure.value / whole.figure.value
            yield WrongFigure(Cited(line, claim), right, f"{part.text} of {whole.text} is", sources(part, whole))
