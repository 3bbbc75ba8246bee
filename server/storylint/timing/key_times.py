"""A box of key times that could not all be true: resolved before it began, or in another year than the rest."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from storylint.facts.moments import day_or_none
from storylint.facts.units import DAY, HOUR
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant, elapsed, length_between
from storylint.timing.stages import Stage

# Each with the stages that must come before it. A lasting mend may follow the resolution.
_FOLLOWS: dict[Stage, tuple[Stage, ...]] = {
    "detected": ("onset",),
    "mitigated": ("onset", "detected"),
    "resolved": ("onset", "detected"),
}
_MOST_DATES = 60
_BOX_LINES = 16


def _stray_years(course: Course) -> Iterator[WrongDate]:
    """A field such as "Declared: 2022-01-05", among others of January 2023."""
    fields = [i.moment for i in course.instants if i.field and i.moment.has_year]
    usual = course.usual_year
    full = [moment for moment in course.ledger.moments if moment.day and moment.has_year]
    usual_days = [moment for moment in full[:_MOST_DATES] if moment.day and moment.day.year == usual]
    for moment in fields:
        if moment.day and abs(moment.day.year - usual) == 1:
            meant = day_or_none(usual, moment.day.month, moment.day.day)
            near = (m for m in usual_days if meant and m.day and abs(m.day - meant) <= timedelta(31))
            if meant and (rival := next(near, None)):
                yield WrongDate(moment, f"The dates beside this one are in {meant.year}.", (meant,), rival=rival)


def _is_before(later: Instant, earlier: Instant, course: Course) -> bool:
    if later.day and earlier.day:
        return not elapsed(earlier, later) and (length_between(later, earlier) or 0) > 0
    # With no dates it may be on the next day, but hardly a whole day on with no word of that.
    lengths = [cited.figure.value for cited in course.ledger.amounts if cited.figure.unit == "seconds"]
    is_short = len({i.day for i in course.instants} - {None}) < 2 and not any(12 * HOUR < n < 7 * DAY for n in lengths)
    is_undated = not (later.day or earlier.day or later.moment.stamp.weekday or later.moment.stamp.tail.strip(" ."))
    return is_short and is_undated and (length_between(earlier, later) or 0) > 22 * HOUR


def _backwards(course: Course) -> Iterator[WrongDate]:
    days = Counter(instant.day for instant in course.instants if instant.day)
    for stage, before in _FOLLOWS.items():
        if not (later := course.fields.get(stage)):
            continue
        for earlier in filter(None, map(course.fields.get, before)):
            is_beside = abs(later.moment.line.index - earlier.moment.line.index) <= _BOX_LINES
            if is_beside and _is_before(later, earlier, course):
                yield _wrong_of(earlier, later, days)
                break


def _wrong_of(earlier: Instant, later: Instant, days: Counter[date]) -> WrongDate:
    """Of two days, the one that the draft gives less often is taken to be wrong."""
    why = f"{later.moment.text} is before {earlier.moment.text}, which it must follow."
    if not (earlier.day and later.day):
        return WrongDate(later.moment, why, rival=earlier.moment, is_of_time=True)
    if earlier.day == later.day:
        return WrongDate(later.moment, why, (later.day + timedelta(1),), rival=earlier.moment, is_of_time=True)
    if days[earlier.day] < days[later.day]:
        return WrongDate(earlier.moment, why, (later.day,), rival=later.moment)
    return WrongDate(later.moment, why, (earlier.day,), rival=earlier.moment)


def key_time_slips(course: Course) -> Iterator[WrongDate]:
    strays = list(_stray_years(course))
    yield from strays or _backwards(course)
