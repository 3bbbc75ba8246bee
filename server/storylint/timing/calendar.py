"""Dates that the calendar refuses: 31 September, the year 20202, or a Wednesday that was a Thursday."""

import calendar
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from storylint.facts.moments import Moment, day_or_none, has_sound_year
from storylint.facts.restamp import MONTH_NAMES, WEEKDAY_NAMES, spoken_day

# A date with no year of its own is surely in that of a full date this near.
_SAME_YEAR = timedelta(120)


class WrongDate(NamedTuple):
    moment: Moment
    # The working, as a sentence.
    why: str
    # The days that may have been meant, the likeliest first; or the weekday; or another time of day.
    days: tuple[date, ...] = ()
    weekday: int | None = None
    # What shows it, and what is offered in its place where neither is surely right.
    rival: Moment | None = None
    is_either: bool = False
    # Whether it is their times of day that differ.
    is_of_time: bool = False


def _impossible(moment: Moment, years: Counter[int]) -> WrongDate | None:
    written = moment.stamp.date
    if not (written and written.day and written.months) or moment.is_unsure:
        return None
    month, day = written.months[0], written.day
    if written.could_swap and moment.is_month_first:
        month, day = day, month
    if written.year and not has_sound_year(written):
        near = (year for year, _ in years.most_common() if Levenshtein.distance(str(year), str(written.year)) == 1)
        meant = tuple(filter(None, (day_or_none(year, month, day) for year in near)))
        return WrongDate(moment, f"{written.year} is not a year.", meant[:2])
    # Without a year, 29 February may be in any.
    year = written.year or 2004
    if day_or_none(year, month, day):
        return None
    length, name = calendar.monthrange(year, month)[1], MONTH_NAMES[month - 1]
    when = f"{name} {year} had" if month == 2 and written.year else f"{name} has"
    last = date(year, month, length)
    return WrongDate(moment, f"There is no {day} {name}: {when} {length} days.", (last, last + timedelta(1)))


def _weekday_slip(moment: Moment, day: date, named: int, years: Counter[int]) -> WrongDate:
    other_years = (day_or_none(year, day.month, day.day) for year in years if abs(year - day.year) == 1)
    meant = [other for other in other_years if other and other.weekday() == named and moment.has_year]
    nearest = day + timedelta((named - day.weekday() + 3) % 7 - 3)
    why = f"{spoken_day(day)} was a {WEEKDAY_NAMES[day.weekday()]}, not a {WEEKDAY_NAMES[named]}."
    return WrongDate(
        moment, why.replace(" was ", " is ") if day > date.today() else why, (*meant, nearest), day.weekday()
    )


def _without_a_year(named: Sequence[Moment]) -> Iterator[WrongDate]:
    """Whatever the year, two dates a week apart are on one weekday."""
    shifts = {m: int(m.stamp.weekday.value - m.day.weekday()) % 7 for m in named if m.day and m.stamp.weekday}
    days = [moment.day for moment in shifts if moment.day]
    is_one_stretch = days and max(days) - min(days) < _SAME_YEAR and not min(days).month < 3 <= max(days).month
    if not is_one_stretch or len(set(shifts.values())) != 2:
        return
    usual = Counter(shifts.values()).most_common(1)[0][0]
    model = next(moment for moment, shift in shifts.items() if shift == usual)
    for moment, shift in shifts.items():
        if shift != usual and moment.day:
            weekday = (moment.day.weekday() + usual) % 7
            why = (
                f"If “{model.text}” is right, {spoken_day(moment.day, with_year=False)} is a {WEEKDAY_NAMES[weekday]}."
            )
            yield WrongDate(moment, why, (moment.day + timedelta((shift - usual + 3) % 7 - 3),), weekday, model)


def calendar_slips(moments: Sequence[Moment]) -> Iterator[WrongDate]:
    full = sorted({moment.first for moment in moments if moment.has_year and moment.first and moment.has_month})
    years = Counter(moment.first.year for moment in moments if moment.has_year and moment.first)
    yield from filter(None, (_impossible(moment, years) for moment in moments))
    named = [m for m in moments if m.stamp.weekday and m.stamp.date and m.day and not m.is_unsure]
    for moment in named if full else ():
        day, weekday = moment.day, moment.stamp.weekday
        if day and weekday and day.weekday() != weekday.value:
            others = filter(None, (day_or_none(year, day.month, day.day) for year in years))
            is_sure = moment.has_year or (
                any(abs(day - known) <= _SAME_YEAR for known in full[:200])
                and all(other.weekday() != weekday.value for other in others)
            )
            if is_sure:
                yield _weekday_slip(moment, day, int(weekday.value), years)
    if not years:
        yield from _without_a_year([moment for moment in named if moment.has_month])
