"""An incident's own date, set against its timeline and against every later mention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

from storylint.facts.moments import day_or_none
from storylint.facts.restamp import spoken_day
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant
from storylint.timing.occasions import ANOTHER, is_lookalike, two_dates

_THE_INCIDENT = re.compile(
    r"\b(?:incident|outage|disruption|disturbance|failure|breach|attack|downtime|interruption|event(?= date))"
    r"(?: (?:of|on|date|occurred on|happened on|began on))?\W*$"
    r"|\b(?:what happened|(?<!not )(?:affected|impacted)) on $|\bevents of $|^\W*(?:date|when"
    r"|occurred)(?: of (?:the )?\w+)?\W*$"
    r"|\b(?:sorry|apologi[sz]e) for (?:[a-z]+ ){1,6}on $"
)
_AFTERMATH = re.compile(r"\b(?:checked|verified|refunded|credited|reconciled|contacted|wrote to|re-?sent|replayed)\b")
_MOST_DATES = 60


def _is_of_incident(instant: Instant, is_first: bool) -> bool:
    stamp = instant.moment.stamp
    opens = re.fullmatch(r"(?:(?:at \S+ )?on|on the \w+ of|in the \w+ hours of|during the \w+ of) ", stamp.lead)
    is_told = ((opens and is_first) or ((opens or is_first) and instant.is_trouble)) and not (
        "mitigated" in instant.stages or _AFTERMATH.search(instant.words)
    )
    is_named = _THE_INCIDENT.search(stamp.lead or instant.words)
    return bool(is_told or is_named) and not ANOTHER.search(f"{stamp.lead[-40:]} {stamp.tail[:12]}")


def _timeline_elsewhen(first: Instant, course: Course) -> Iterator[WrongDate]:
    """A whole timeline on another day than the incident, as when it keeps that of the report it was copied from."""
    events = [event for timeline in course.timelines for event in timeline.events if event.day]
    days = [event.day for event in events if event.day]
    if not (days and first.day) or max(days) - min(days) > timedelta(2):
        return
    dated, late = events[0].dated, days[0] - first.day
    is_far = abs(late) > timedelta(45) and dated.has_year and first.moment.has_year and _is_of_incident(first, True)
    # A title's or a box's date may be that of the report, which comes after; the prose's may be that of the cause.
    is_heading = first.moment.line.index == 0 or bool(_THE_INCIDENT.search(first.moment.stamp.lead or first.words))
    is_told = first.is_trouble and first.moment.line.sentence >= 0 and _is_of_incident(first, True)
    # A report is not written months before its incident.
    is_far |= late > timedelta(45) and dated.has_year and first.moment.has_year and is_heading
    is_outside = (is_heading and late > timedelta(1)) or (is_told and first.day - max(days) > timedelta(1))
    others = (i for i in course.instants if i.day == first.day and i is not first)
    is_sole = not any(instant.clock or not instant.moment.stamp.lead for instant in others)
    if is_far or (is_outside and is_sole and course.timeline and is_lookalike(first.moment, dated)):
        yield two_dates(dated, first.moment, "The incident")


def _later_mentions(first: Instant, later: Sequence[Instant], course: Course) -> Iterator[WrongDate]:
    told = Counter(instant.day for instant in course.instants)
    is_field = bool(_THE_INCIDENT.search(first.moment.stamp.lead or first.words))
    timed = {instant.day for instant in course.timed} - {None, first.day}
    for instant in later:
        day, is_next = instant.day, is_field and instant is later[0]
        if (
            not (day and first.day)
            or told[day] > 1
            or instant.timeline
            or not is_lookalike(first.moment, instant.moment)
        ):
            continue
        is_named = bool(_THE_INCIDENT.search(instant.moment.stamp.lead))
        is_anniversary = (day.month, day.day) == (first.day.month, first.day.day)
        # Its cause may lie a few days earlier, so only the incident's own name ties an earlier day to it.
        is_near = timedelta(-3 * (is_named or is_next)) <= day - first.day <= timedelta(3)
        is_one_day = timed <= {day} and (is_next or course.timeline is None)
        if _is_of_incident(instant, is_next) and (is_anniversary or (is_near and (is_named or is_one_day))):
            yield two_dates(instant.moment, first.moment, "The incident")


def _last_year(first: Instant, course: Course) -> Iterator[WrongDate]:
    """As in "On 8 January 2023", in a report of 9 January 2024."""
    front = course.ledger.document.front_matter
    found = re.match(r"(\d{4})-(\d\d)-(\d\d)", str(front.values.get("date", ""))) if front else None
    written = found and day_or_none(*map(int, found.groups()))
    meant = first.day and first.moment.has_year and day_or_none(first.day.year + 1, first.day.month, first.day.day)
    is_alone = sum(i.moment.has_year and i.day is not None and i.day != first.day for i in course.instants) < 2
    if written and meant and is_alone and timedelta(1) <= written - meant <= timedelta(14):
        yield WrongDate(first.moment, f"The report is dated {spoken_day(written)}, a year later.", (meant,))


def incident_slips(course: Course) -> Iterator[WrongDate]:
    days = [instant for instant in course.instants if instant.moment.day and instant.moment.has_month][:_MOST_DATES]
    first = next((i for i in days[:2] if _is_of_incident(i, True) or i.moment.line.index == 0), None)
    if first and not first.timeline:
        yield from _last_year(first, course)
        yield from _timeline_elsewhen(first, course)
        yield from _later_mentions(first, days[days.index(first) + 1 :], course)
