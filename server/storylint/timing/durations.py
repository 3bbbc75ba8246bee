"""A stated length of time, set against every start and end that it could mean."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta
from itertools import combinations, product
from typing import NamedTuple

from storylint.facts.figures import Figure, Interval
from storylint.facts.lines import Cited, Line
from storylint.facts.units import DAY, HOUR, MINUTE
from storylint.facts.words import content_stems
from storylint.timing.course import Course
from storylint.timing.gaps import between_events, lateness, since, until
from storylint.timing.instants import Instant, elapsed, length_between
from storylint.timing.lengths import Length, lengths_in, with_lengths
from storylint.timing.naming import telling_stems
from storylint.timing.rows import row_range
from storylint.timing.spans import Ends, own_range, project_ends, times_above
from storylint.timing.stages import ENDS, TROUBLE

_AGAIN = re.compile(r"\b(?:recur\w*|second (?:wave|outage|time)|(?:fail|down|crash|error|start|beg)\w* again)\b")
_CONCLUDES = re.compile(
    r"\b(?:so|thus|therefore|meaning|which means) (?:[a-z'-]+ ){1,6}?"
    r"(?:took(?: us| them)?|lasted|spent|ran(?: for)?|(?:remained|stayed|was|were) \w+(?: for)?)(?: just| only)? $"
)
_FIRST, _LAST = re.compile(r"\bfirst\b"), re.compile(r"\b(?:last|final)\b")
_LASTED = re.compile(r"\b(?:for|lasted|(?:over|during|for) a (?:span|period|window) of) $")
_OTHER_TIME = re.compile(r"\b(?:last (?:year|month)|previous|earlier|similar|had (?:been|\w+ed)|by then|if|another)\b")
# A length this many times out is of something else.
_MOST_OUT, _MOST_OUT_UNNAMED = 4, 3
_MOST_TRIED, _MOST_LINES = 40, 200
_ANYONE = content_stems("customers users people everyone total overall duration length lasted completely entire whole")
# Some teams stop the clock outside these hours, and don't say so.
_OFFICE_HOURS = tuple(product((8, 9, 10), (16, 17, 18)))


class WrongLength(NamedTuple):
    stated: Cited
    start: Instant
    end: Instant
    # In seconds.
    right: float


def _meant(figure: Figure) -> Interval:
    low, high = figure.stated
    if not figure.hedge and figure.precision >= DAY:
        # "Three weeks" is said of anything up to the next half.
        return Interval(min(low, figure.value - figure.precision / 2), figure.value + 0.6 * figure.precision)
    # A few minutes in many hours are not worth the writer's time, unless they have given it to the minute.
    is_reckoned = not figure.hedge and figure.precision <= MINUTE and figure.value % (5 * MINUTE) > 0
    trifle = 0 if is_reckoned else min(0.02 * figure.value, 10 * MINUTE)
    return Interval(min(low, figure.value - trifle), max(high, figure.value + trifle))


def _readings(figure: Figure, spans: Iterable[Ends]) -> Iterator[Interval]:
    return (found for start, end in spans if start is not end for found in elapsed(start, end, figure.value))


def _fits(figure: Figure, spans: Iterable[Ends]) -> bool:
    return any(map(_meant(figure).meets, _readings(figure, spans)))


def _fits_exactly(figure: Figure, spans: Iterable[Ends]) -> bool:
    """Among many pairs of times, a rounded fit would be chance."""
    return any(low + MINUTE / 2 <= figure.value <= high - MINUTE / 2 for low, high in _readings(figure, spans))


def _fits_office_hours(figure: Figure, start: Instant, end: Instant) -> bool:
    if not (start.day and end.day and start.clock and end.clock and 0 < (end.day - start.day).days < _MOST_TRIED):
        return False
    days = [start.day + timedelta(n) for n in range((end.day - start.day).days + 1)]
    for opens, closes in _OFFICE_HOURS:
        worked: float = HOUR * (closes - opens) * sum(day.weekday() < 5 for day in days[1:-1])
        worked += max(HOUR * closes - MINUTE * max(start.clock.value, 60 * opens), 0)
        worked += max(MINUTE * min(end.clock.value, 60 * closes) - HOUR * opens, 0)
        if abs(worked - figure.value) <= MINUTE:
            return True
    return False


def _how_far_out(figure: Figure, span: Ends) -> float:
    right = length_between(*span)
    return abs(math.log(right / figure.value)) if right else math.inf


def _wrong_detection(figure: Figure, course: Course) -> Ends | None:
    start, end, fields = course.onset, course.detected, course.fields
    starts = [instant for instant in course.possible_starts if instant is not end]
    ends = [*course.at_stage({"detected", "declared"}), *course.entries[:4]]
    if "onset" in fields and "detected" in fields:
        return None if _fits(figure, [(fields["onset"], fields["detected"])]) else (fields["onset"], fields["detected"])
    is_fair = _fits(figure, [*product(starts, ends), *course.other_incidents]) or _fits_exactly(
        figure, product(starts, course.timed[:_MOST_TRIED])
    )
    return (start, end) if start and end and not is_fair else None


def _wrong_outage(length: Length, course: Course) -> Ends | None:
    figure, start, end = length.amount.figure, course.start, course.end
    if re.search("repair|mitigat|fix", length.amount.lead) and length.kind == "recover":
        end = course.fields.get("mitigated") if course.fields else next(reversed(course.at_stage({"mitigated"})), None)
    starts, ends, others = course.possible_starts, course.possible_ends, course.timed[: 4 * _MOST_TRIED]
    starts = [*starts, *course.at_stage({"declared"})] if length.kind == "recover" else starts
    if not (start and end) or _fits(figure, [*product(starts, ends), *course.other_incidents]):
        return None
    if any(_fits_office_hours(figure, first, end) for first in starts):
        return None
    if course.fields.keys() >= {"resolved"} and end.field:
        return start, end
    if _fits_exactly(figure, [*product(starts, others), *product(others, [end, *course.at_stage({"resolved"})])]):
        return None
    nearest = min(
        ((start, last) for last in (end, *course.at_stage({"resolved"}))), key=lambda s: _how_far_out(figure, s)
    )
    return nearest if _how_far_out(figure, (start, end)) > math.log(2) else (start, end)


def _is_of_this_incident(line: Line, course: Course) -> bool:
    is_entry = any(instant.timeline for instant in course.by_line.get(line.index, []))
    is_recurring = any(_AGAIN.search(instant.words.lower()) for instant in course.entries[: 4 * _MOST_TRIED])
    is_entry |= any("between" in instant.moment.stamp.lead for instant in course.by_line.get(line.index, []))
    is_phase = " then " in line.prose.text and sum(a.figure.unit == "seconds" for a in line.statement.amounts) > 1
    return not (is_entry or is_phase or is_recurring or _OTHER_TIME.search(line.prose.text.lower()))


def _subject(length: Length) -> frozenset[str]:
    """What was out, if it is anything less than the whole service."""
    return telling_stems(TROUBLE.sub("", length.amount.lead)) - _ANYONE


def _is_of_a_part(length: Length, course: Course) -> bool:
    """As in "The API was down for 65 minutes. Webhooks were delayed for three hours.", where the first is right."""
    if not (subject := _subject(length)):
        return False
    stated = ((line, own) for line in course.ledger.measuring[:_MOST_LINES] for own in lengths_in(line, course.ledger))
    right = [line for line, own in stated if own.kind == "outage" and _fits(own.amount.figure, _whole(course))]
    return bool(right) and all(subject.isdisjoint(line.statement.stems) for line in right)


def _whole(course: Course) -> list[Ends]:
    return [(course.start, course.end)] if course.start and course.end else []


def _wrong_project(figure: Figure, course: Course) -> Ends | None:
    starts, ends = (dates[:_MOST_TRIED] for dates in project_ends(course))
    days = [instant for instant in course.instants[:_MOST_TRIED] if instant.day and not instant.clock]
    if not (starts and ends) or _fits(figure, [*product(starts, [*ends, *days]), *product(days, ends[:1])]):
        return None
    return min(product(starts, ends), key=lambda span: _how_far_out(figure, span))


def _wrong_range(line: Line, length: Length, span: Ends, course: Course) -> Ends | None:
    figure = length.amount.figure
    if length.kind == "span" and _how_far_out(figure, span) > math.log(_MOST_OUT_UNNAMED):
        return None
    near = (*times_above(line, course, 3), *course.by_line.get(line.index, []))
    alike = (instant for instant in near if bool(instant.clock) == bool(span[0].clock))
    return None if _fits(figure, [span, *combinations(alike, 2)]) else span


def _wrong_since(line: Line, length: Length, span: Ends, course: Course) -> Ends | None:
    figure, (start, end) = length.amount.figure, span
    starts = course.possible_starts if start in course.possible_starts and "later" not in length.amount.rest else ()
    is_fair = _fits(figure, product([start, *starts, *course.by_line.get(line.index, [])], [end]))
    # An end that is only named may be another entry than the one that has its words.
    ends = [end] if end.moment.line is line or end is course.detected else course.entries[:_MOST_TRIED]
    others = [*product(course.timed[:_MOST_TRIED], [end]), *product([start], ends)]
    return None if is_fair or _fits_exactly(figure, others) else span


def _wrong_conclusion(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "The last one left on 14 April, so the work took six weeks", whose start may be told far above."""
    amount, text = length.amount, line.statement.terms.text.lower()
    own = [i for i in course.by_line.get(line.index, []) if i.moment.stamp.start < amount.start]
    if not own or own[-1].timeline or not _CONCLUDES.search(text, own[-1].moment.stamp.end, amount.start):
        return None
    end, place = own[-1], course.instants.index(own[-1])
    earlier = [i for i in course.instants[max(place - _MOST_TRIED, 0) : place] if bool(i.clock) == bool(end.clock)]
    begun = [instant for instant in earlier if "onset" in instant.stages or instant in project_ends(course)[0]]
    begun = begun or [i for i in earlier if len(telling_stems(i.words) & telling_stems(amount.lead)) > 1]
    start = next(iter(earlier[-1:] if len(earlier) == 1 or len(own) > 1 else begun), None)
    return (start, end) if start and not _fits(amount.figure, product(earlier, own)) else None


def _wrong_days(figure: Figure, course: Course) -> Ends | None:
    """An incident of some days, whose story gives dates and no times."""
    days = [instant for instant in course.instants[:_MOST_TRIED] if instant.day]
    start = next((i for i in days if i.is_trouble or _FIRST.search(i.words.lower())), None)
    later = [i for i in days if start and start.day and i.day and i.day > start.day]
    end = next((i for i in later if i.stages & ENDS or _LAST.search(i.words.lower())), None)
    # Spare days beside a rounded fit would be chance, so only the start's own pairs are tried.
    return (
        (start, end) if start and end and not _fits(figure, [*product([start], later), *product(days, [end])]) else None
    )


def _wrong_span(line: Line, length: Length, course: Course) -> Ends | None:
    figure = length.amount.figure
    if span := row_range(line, course):
        return None if _fits(figure, [span]) else span
    if spans := between_events(length, course):
        return None if _fits(figure, spans) else spans[0]
    if span := own_range(line, length, course):
        return _wrong_range(line, length, span, course)
    if length.kind in ("span", "project", "outage") and (span := _wrong_conclusion(line, length, course)):
        return span
    match length.kind:
        case "outage" if figure.value >= 2 * DAY and not (course.start and course.end):
            return _wrong_days(figure, course) if _is_of_this_incident(line, course) else None
        case "since" if span := since(line, length, course):
            return _wrong_since(line, length, span, course)
        case "late" | "until" if span := (lateness if length.kind == "late" else until)(line, length, course):
            return None if _fits(figure, [span]) else span
        case "project":
            return _wrong_project(figure, course)
        case "detect":
            return _wrong_detection(figure, course)
        case "recover":
            return _wrong_outage(length, course)
        case "outage" if _is_of_this_incident(line, course) and (span := _wrong_outage(length, course)):
            just_told = [instant for instant in times_above(line, course) if not instant.timeline]
            is_of_that = "therefore" in length.amount.lead and _fits(figure, product([span[0]], just_told))
            return None if is_of_that or _is_of_a_part(length, course) else span
    return None


def _may_be_outage(length: Length) -> bool:
    return length.kind == "span" and bool(_LASTED.search(length.amount.lead))


def telling_outage(course: Course, harm: Collection[int]) -> set[int]:
    """Those of the sentences about an incident's impact whose length is read otherwise because of that."""
    lines = (line for line in course.ledger.lines_at(with_lengths) if line.sentence in harm)
    return {line.sentence for line in lines if any(map(_may_be_outage, lengths_in(line, course.ledger)))}


def wrong_lengths(course: Course, harm: Collection[int] = ()) -> Iterator[WrongLength]:
    """`harm` are the sentences that tell an incident's impact."""
    for line in course.ledger.lines_at(with_lengths) if len(course.instants) > 1 else ():
        for length in lengths_in(line, course.ledger):
            if line.sentence in harm and _may_be_outage(length):
                length = Length(length.amount, "outage")
            span = _wrong_span(line, length, course)
            if span and (right := length_between(*span)):
                is_named = all(instant.field for instant in span)
                if is_named or _how_far_out(length.amount.figure, span) <= math.log(_MOST_OUT):
                    yield WrongLength(Cited(line, length.amount), *span, right)
