"""The start and the end that a stated length of time is offered for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from storylint.facts.lines import Line
from storylint.facts.units import DAY
from storylint.facts.words import content_stems
from storylint.timing.course import Course
from storylint.timing.instants import Instant, length_between
from storylint.timing.lengths import Length
from storylint.timing.stages import stages_in

Ends = tuple[Instant, Instant]

_BEGINS = re.compile(
    r"\b(?:from|between|since|beg[aiu]n\w*|start\w*|kick\w*[ -]off|commenc\w+|signed(?! off)|opened|joined|first"
    r"|took (?:over|on))\b"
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
    r"(?:[ -][a-z'-]+){0,4}?[ ,:(–—-]*(?:\b(?:from|between|running|lasting|that|which|ran|on|in|starting|beginning"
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
    r"|(?:during|in|over|throughout|for|across) (?:the|those|these|that|this|all)(?: whole| entire)? )"
)
_ITS_TIME_FOLLOWS = re.compile(r" (?:later|on),? \(?(?:at|on|by|in) ")
_ITS_TIME_LEADS = re.compile(
    r"(?: [a-z]+){0,2}[,(–— ]+(?:(?:that|which) (?:is|was) |so )?(?:after )?(?:just |only |some |a mere |a full )?"
)
_AND_ENDED = re.compile(r",? (?:and )?(?:was |were )?(?:complet|finish|end|done|until)\w* (?:at |on |by )?")
_THE_START = re.compile(r"the first |.*\b(?:beg[aiu]n|start|onset)")
_DUE = re.compile(r"\b(?:due|scheduled|should have|pay ?day|deadline)\b")
_SUMS_UP = re.compile(r"\b(?:so|thus|that is|in all|total|making|giving|after an? \w+ of)\b")
# A length of under this many seconds lies between times of day, and a longer one between dates.
_LONG = 2 * DAY
_MOST_NAMED = 40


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


def _times_above(line: Line, course: Course) -> list[Instant]:
    above = list(course.ledger.before(line))
    return [instant for other in reversed(above) for instant in course.by_line.get(other.index, [])]


def _last_two(instants: Sequence[Instant], seconds: float) -> Ends | None:
    """Of those that such a length could lie between."""
    alike = [
        i for i in instants if (i.clock and (i.day or seconds < _LONG)) or (i.moment.has_month and seconds >= _LONG)
    ]
    alike = [i for i in alike if not i.moment.stamp.lead.endswith("(") or i.moment.stamp.tail.startswith(")")]
    return (alike[-2], alike[-1]) if len(alike) > 1 else None


def own_range(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "for 52 minutes, from 14:05 to 14:57", and "It ran from 14:05 to 14:57. That is 52 minutes."."""
    amount, text = length.amount, line.statement.terms.text.lower()
    if length.kind in ("detect", "recover", "since", "late") or text.startswith("within", amount.start):
        return None
    own, above = course.by_line.get(line.index, []), _times_above(line, course)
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
    is_remark = bool(re.search(r"[,:(–—]| - | so ", gap)) and len(gap) < 60 and not _ANOTHER_THING.search(gap)
    is_remark = is_remark and (span[0].moment.line is line or length.kind != "span" or _SUMS_UP.search(gap) is not None)
    is_named = length.kind != "span" and _is_range(*span) and not _is_within(length, *span)
    return span if (is_remark and not (_is_within(length, *span) and len(gap) > 24)) or is_named else None


def _is_within(length: Length, start: Instant, end: Instant) -> bool:
    """ "Between" may give only the bounds of something shorter."""
    return "between" in start.moment.stamp.lead[-24:] and length.amount.figure.value < (length_between(start, end) or 0)


def _named(words: str, end: Instant, course: Course) -> Instant | None:
    """The earlier event in "… after the first alert"."""
    stages, stems = stages_in(words), content_stems(words)
    alike = [i for i in course.instants[:_MOST_NAMED] if i is not end and bool(i.clock) == bool(end.clock)]
    least = len(stems) - (len(stems) > 1)
    sharing = [i for i in alike if stems and len(stems & content_stems(i.words)) >= least]
    if words.startswith(("that", "this")) and len(stems) < 2:
        return next(
            (
                i
                for i in reversed(alike)
                if 0 <= end.moment.line.index - i.moment.line.index < 4 and i.moment.span.start < end.moment.span.start
            ),
            None,
        )
    is_onset = stages == {"onset"} or (not stages and words.startswith("the first") and not sharing)
    if end.clock and is_onset and course.onset not in (None, end):
        return course.onset
    if end.clock and "detected" in stages and course.detected:
        return course.detected
    return sharing[0] if len(sharing) == 1 and (len(stems) > 1 or end.clock) else None


def since(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "At 9:20, 20 minutes later" and "We were paged six minutes after the first errors"."""
    amount, own, text = length.amount, course.by_line.get(line.index, []), line.statement.terms.text.lower()
    link, _, words = (
        ("later", "", "")
        if amount.lead.endswith("after ")
        else re.split(r"[,.;(]| and | but ", amount.rest[1:])[0].partition(" ")
    )
    earlier = [instant for instant in own if instant.moment.stamp.start < amount.start]
    following = next((instant for instant in own if instant not in earlier), None)
    end = None
    if earlier and _ITS_TIME_LEADS.fullmatch(text, earlier[-1].moment.stamp.end, amount.start):
        end = earlier.pop()
    elif len(own) == 1 and own[0].timeline and amount.lead.endswith(", "):
        end = own[0]
    elif following and link not in ("later", "on"):
        gap = text[amount.figure.end : following.moment.stamp.start]
        end = following if re.search(r", \(?(?:at|on) $", gap) and len(gap) < 50 else None
    elif following and _ITS_TIME_FOLLOWS.fullmatch(text, amount.figure.end, following.moment.stamp.start):
        end = following
    if link in ("later", "on"):
        starts = [*_times_above(line, course), *earlier]
        starts = starts or (
            project_ends(course)[0][:1] if end and not end.clock and amount.lead.endswith("after ") else []
        )
        return (starts[-1], end) if end and starts and starts[-1] is not end and not end.timeline else None
    if not own and "detected" in stages_in(amount.lead) and stages_in(words) <= {"onset"} and _THE_START.match(words):
        end = course.detected
    start = end and _named(words, end, course)
    return (start, end) if start and end and start is not end else None


def lateness(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "It was due on 4 April" and "It came on 7 April, three days late"."""
    own = [i for i in course.by_line.get(line.index, []) if i.moment.stamp.start < length.amount.start]
    text = line.statement.terms.text.lower()
    if not own or not _ITS_TIME_LEADS.fullmatch(text, own[-1].moment.stamp.end, length.amount.start):
        return None
    earlier = course.instants[: course.instants.index(own[-1])]
    due = [
        i
        for i in earlier[:_MOST_NAMED]
        if bool(i.clock) == bool(own[-1].clock) and _DUE.search(i.moment.stamp.lead[-30:])
    ]
    return (due[0], own[-1]) if due and len({(i.day, i.clock and i.clock.value) for i in due}) == 1 else None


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
