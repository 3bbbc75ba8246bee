"""An incident's own date and key times, set against its timeline and against every later mention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

from storylint.facts.moments import day_or_none
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant, elapsed
from storylint.timing.occasions import ANOTHER, is_lookalike, two_dates
from storylint.timing.stages import Stage, field_stage

_THE_INCIDENT = re.compile(
    r"\b(?:incident|outage|disruption|failure|breach|attack|downtime)(?: (?:of|on|date|occurred on|happened on"
    r"|began on))?\W*$"
    r"|\b(?:what happened|(?<!not )(?:affected|impacted)) on $|\bevents of $|^\W*(?:date|when)(?: of (?:the )?\w+)?\W*$"
)
_WORDING: dict[Stage, str] = {
    "onset": "began",
    "detected": "was detected",
    "declared": "was declared",
    "mitigated": "was mended",
    "resolved": "was resolved",
}
_MOST_DATES = 60


def _is_of_incident(instant: Instant, is_first: bool) -> bool:
    stamp = instant.moment.stamp
    opens = re.fullmatch(r"(?:(?:at \S+ )?on|on the \w+ of|in the \w+ hours of|during the \w+ of) ", stamp.lead)
    is_told = (
        (opens and is_first) or ((opens or is_first) and instant.is_trouble)
    ) and "mitigated" not in instant.stages
    is_named = _THE_INCIDENT.search(stamp.lead or instant.words)
    return bool(is_told or is_named) and not ANOTHER.search(f"{stamp.lead[-40:]} {stamp.tail[:12]}")


def _timeline_elsewhen(first: Instant, course: Course) -> Iterator[WrongDate]:
    """A whole timeline that keeps the date of the report that it was copied from."""
    events = [event for timeline in course.timelines for event in timeline.events]
    days = [event.day for event in events if event.day]
    if days and first.day and max(days) - min(days) <= timedelta(2) and abs(days[0] - first.day) > timedelta(45):
        dated = next(event.dated for event in events if event.day)
        if dated.has_year and first.moment.has_year and _is_of_incident(first, True):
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


def _stray_years(course: Course) -> Iterator[WrongDate]:
    """A field such as "Declared: 2022-01-05", among others of January 2023."""
    fields = [i.moment for i in course.instants if i.field and i.moment.has_year]
    full = [moment for moment in course.ledger.moments if moment.day and moment.has_year]
    usual = Counter(moment.first.year for moment in full if moment.first).most_common(1)
    usual_days = [moment for moment in full[:_MOST_DATES] if moment.day and moment.day.year == usual[0][0]]
    for moment in fields:
        if moment.day and abs(moment.day.year - usual[0][0]) == 1:
            meant = day_or_none(usual[0][0], moment.day.month, moment.day.day)
            near = (m for m in usual_days if meant and m.day and abs(m.day - meant) <= timedelta(31))
            if meant and (rival := next(near, None)):
                yield WrongDate(moment, f"The dates beside this one are in {meant.year}.", (meant,), rival=rival)


def _two_times(course: Course) -> Iterator[WrongDate]:
    """A field such as "Resolved: 11:21", over a timeline that has "13:11 Incident resolved"."""
    for stage, field in course.fields.items():
        entries = [i for i in course.entries if i.timeline]
        exact = [i for i in entries if field_stage(re.split(r"[.,;(]| (?:in|on|by|via|with) ", i.words)[0]) == stage]
        is_borne_out = any(
            low <= 60
            for i in entries
            if stage in i.stages
            for a, b in ((field, i), (i, field))
            for low, _ in elapsed(a, b)
        )
        if len(exact) == 1 and not is_borne_out:
            times = f"at {field.moment.text} here, and at {exact[0].moment.text} in the timeline"
            why = f"The incident {_WORDING[stage]} {times}."
            yield WrongDate(field.moment, why, rival=exact[0].moment, is_either=True, is_of_time=True)


def incident_slips(course: Course) -> Iterator[WrongDate]:
    yield from _stray_years(course)
    yield from _two_times(course)
    days = [instant for instant in course.instants if instant.moment.day and instant.moment.has_month][:_MOST_DATES]
    first = next((i for i in days[:2] if _is_of_incident(i, True) or i.moment.line.index == 0), None)
    if first and not first.timeline:
        yield from _timeline_elsewhen(first, course)
        yield from _later_mentions(first, days[days.index(first) + 1 :], course)
