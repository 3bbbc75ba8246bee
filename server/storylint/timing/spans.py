"""The start and the end that a stated length of time is offered for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from storylint.facts.lines import Line
from storylint.facts.units import DAY
from storylint.timing.course import Course
from storylint.timing.instants import Instant, length_between
from storylint.timing.lengths import Length

Ends = tuple[Instant, Instant]

_BEGINS = re.compile(
    r"\b(?:from|between|since|beg[aiu]n\w*|start\w*|kick\w*[ -]off|commenc\w+|signed(?! off)|open(?:ed|ing)|joined"
    r"|first"
    r"|took (?:over|on)|entered|arrived)\b"
)
_FINISHES = re.compile(
    r"\b(?:until|till|through|end(?:s|ed|ing)?|finish\w*|complet\w+|conclud\w+|wrapp\w+|clos(?:ed?|ing)|sign\w+[ -]off"
    r"|hand\w+[ -]?over|(?:went|go|going)[ -]live|launch\w*|restored|resolved|recovered|back|stopped|reopened|last"
    r"|final|delivered|again)\b"
)
_RANGE = re.compile(
    r"(?: \(?[a-z]+\)?){0,3}?,? ?(?:[-–—]|to|until|till|through|and(?= $)) ?(?:the |about |around |approximately )?"
)
_ASIDE = re.compile(r"\([^()]*\)")
# From a length to the range that follows it, and from a range to the length that follows it.
_OPENS_RANGE = re.compile(
    r"(?:[ -][a-z'-]+){0,4}?[ ,:(–—-]*(?:\b(?:from|between|running|lasting|that|which|ran|held|run|on|in|starting"
    r"|opening|beginning"
    r"|at) )*"
)
# Words that make a length that of something else than the times before it.
_ANOTHER_THING = re.compile(
    r";|\b(?:and|but|while|when|where|with|without|because|although|though|until|including|then|against|not|than)\b"
    r"(?! (?:so|thus|therefore|lasted|took|ran|was complete|in all|in total|had (?:completed|been with)))"
    r"|\b(?:who|whose)\b|\w+ (?:that|which) (?:took|lasted|ran)"
)
_REFERS_BACK = re.compile(
    r"\W*(?:(?:that|this|which|so|thus|in (?:all|total)|by then|altogether|all told)\b[a-z ,']{0,30}"
    r"|by (?:then|that time),? [a-z ]{0,30}had (?:been )?[a-z ]{0,20}for "
    r"|(?:during|in|over|throughout|for|across) (?:the|those|these|that|this|all)(?: whole| entire)? )"
)
_AND_ENDED = re.compile(r",? (?:and )?(?:was |were )?(?:complet|finish|end|done|until)\w* (?:at |on |by )?")
_SUMS_UP = re.compile(r"\b(?:so|thus|that is|in all|total|making|giving|after an? \w+ of)\b")
# A length of under this many seconds lies between times of day, and a longer one between dates.
_LONG = 2 * DAY
_HAD_BY_THEN = re.compile(r",? (?:[a-z]+ ){0,2}had (?:completed|been|served|spent|worked)[a-z ]{0,20} ")


def _is_range(start: Instant, end: Instant) -> bool:
    a, b = start.moment.stamp, end.moment.stamp
    if bool(a.clock) != bool(b.clock):
        return False
    if _RANGE.fullmatch(b.lead):
        return not b.lead.endswith("and ") or "between" in a.lead[-24:]
    return bool(_BEGINS.search(start.words) and _FINISHES.search(f"{b.lead[-40:]} {end.words}"))


def _ranges(instants: Sequence[Instant]) -> list[Ends]:
    """Less any that only gives the same again in brackets."""
    ranges = [(start, end) for start, end in pairwise(instants) if _is_range(start, end)]
    return ranges[:1] + [(start, end) for start, end in ranges[1:] if not start.moment.stamp.lead.endswith("(")]


def times_above(line: Line, course: Course, sentences: int = 1) -> list[Instant]:
    above = list(course.ledger.before(line, sentences))
    return [instant for other in reversed(above) for instant in course.by_line.get(other.index, [])]


def _last_two(instants: Sequence[Instant], seconds: float) -> Ends | None:
    """Of those that such a length could lie between."""
    alike = [
        i
        for i in instants
        if (i.clock and (i.day or i.moment.stamp.weekday or seconds < _LONG))
        or (i.moment.has_month and seconds >= _LONG)
    ]
    alike = [i for i in alike if not i.moment.stamp.lead.endswith("(") or i.moment.stamp.tail.startswith(")")]
    return (alike[-2], alike[-1]) if len(alike) > 1 else None


def own_range(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "for 52 minutes, from 14:05 to 14:57", and "It ran from 14:05 to 14:57. That is 52 minutes."."""
    amount, text = length.amount, line.statement.terms.text.lower()
    if length.kind in ("detect", "recover", "since", "until", "late") or text.startswith("within", amount.start):
        return None
    own = course.by_line.get(line.index, [])
    # A sentence that sums up may reach further back for its start.
    is_summing = text.startswith("by th") or (length.kind == "outage" and _SUMS_UP.search(amount.lead))
    above = times_above(line, course, 3 if is_summing else 1)
    if not (own or above):
        return None
    before = [instant for instant in own if instant.moment.stamp.start < amount.start]
    for start, end in _ranges(own[len(before) :])[:1]:
        is_tied = _OPENS_RANGE.fullmatch(text, amount.figure.end, start.moment.stamp.start)
        if is_tied or (length.kind != "span" and not before and not _is_within(length, start, end)):
            return start, end
    if len(own) > len(before) and _AND_ENDED.fullmatch(text, amount.figure.end, own[len(before)].moment.stamp.start):
        # "It ran for 50 minutes and was complete at 10:10."
        return _last_two([*above, *before, own[len(before)]], amount.figure.value)
    span = next(reversed(_ranges(before)), None) or _last_two([*above, *before], amount.figure.value)
    if not span or (span[0].timeline and span[0].moment.line is not line):
        return None
    gap = _ASIDE.sub("", text[before[-1].moment.stamp.end if before else 0 : amount.start])
    if not before:
        return span if _REFERS_BACK.fullmatch(gap) or (length.kind != "span" and _is_range(*span)) else None
    if _HAD_BY_THEN.fullmatch(gap) and span[1].moment.stamp.lead.endswith("by ") and _BEGINS.search(span[0].words):
        return span
    is_remark = bool(re.search(r"[,:(–—]| - | so ", gap)) and len(gap) < 60 and not _ANOTHER_THING.search(gap)
    is_remark = is_remark and (span[0].moment.line is line or length.kind != "span" or _SUMS_UP.search(gap) is not None)
    is_named = length.kind != "span" and _is_range(*span) and not _is_within(length, *span)
    return span if (is_remark and not (_is_within(length, *span) and len(gap) > 24)) or is_named else None


def _is_within(length: Length, start: Instant, end: Instant) -> bool:
    """ "Between" may give only the bounds of something shorter."""
    return "between" in start.moment.stamp.lead[-24:] and length.amount.figure.value < (length_between(start, end) or 0)


def project_ends(course: Course) -> tuple[list[Instant], list[Instant]]:
    """The dates on which work began, and those on which it finished, the likeliest first."""
    dated = [i for i in course.instants if i.moment.has_month]
    starts = [instant for instant in dated if _BEGINS.search(instant.words) and "since" not in instant.words]
    ends = [instant for instant in dated if _FINISHES.search(instant.words) and instant not in starts]
    ends.sort(key=lambda instant: instant.moment.first or 0, reverse=True)
    given = [
        (a, b) for a, b in _ranges(dated) if _RANGE.fullmatch(b.moment.stamp.lead) and a.moment.line is b.moment.line
    ]
    return [*starts, *(start for start, _ in given)], [*ends, *(end for _, end in given)]
