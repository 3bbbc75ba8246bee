"""Stamps as the whole document means them: which of 03/04 is the month, and what year "12 May" is in."""

import calendar
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from storylint.document import Span
from storylint.facts.dates import Date
from storylint.facts.lines import Line
from storylint.facts.stamps import Stamp
from storylint.facts.stretch import Stretch

# For a document that gives no year. It is a leap year, so that 29 February exists.
ANY_YEAR = 2004
# A date with no year is taken to be no further than this before, or after, the last one that has a year.
_MOST_BEFORE, _MOST_AFTER = timedelta(150), timedelta(270)
_OPENS_RANGE = re.compile(r" (?:to|and|until|through) | ?[-–] ?")


@dataclass(slots=True, eq=False)
class Moment:
    line: Line
    stamp: Stamp
    # The first and last day that it may mean: one day, or a month, a quarter or a year. None if that is unknown.
    first: date | None = None
    last: date | None = None
    # Whether its own words give the year, and whether any of the document's do.
    has_year: bool = False
    knows_year: bool = False
    # Whether the document left it open which of 03/04 is the month.
    is_unsure: bool = False
    is_month_first: bool = False

    @property
    def day(self) -> date | None:
        return self.first if self.first == self.last else None

    @property
    def has_month(self) -> bool:
        return bool(self.first and self.stamp.date and self.stamp.date.months)

    @property
    def date_text(self) -> str:
        return self.stamp.date.text if self.stamp.date else ""

    @property
    def text(self) -> str:
        return self.line.prose.text[self.stamp.start : self.stamp.end]

    @property
    def span(self) -> Span:
        return self.line.prose.source_span(self.stamp.start, self.stamp.end)

    def span_of(self, part: Stretch | None) -> Span:
        """Of its weekday, date or time."""
        return self.line.prose.source_span(part.start, part.end) if part else self.span


def day_or_none(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def has_sound_year(written: Date) -> bool:
    return written.year is not None and 1000 < written.year < 3000


def _is_month_first(dates: Sequence[Date]) -> bool | None:
    """By the dates that can be read only one way, else by those that are also written out."""
    votes = {written.is_month_first for written in dates} - {None}
    if not votes:
        named = {(written.months, written.day) for written in dates if not written.could_swap}
        swappable = [(d.months[0], d.day) for d in dates if d.could_swap]
        votes = {False for month, day in swappable if ((month,), day) in named}
        votes |= {True for month, day in swappable if ((day,), month) in named}
    return votes.pop() if len(votes) == 1 else None


def _is_timed_month_first(timed: Sequence[Date]) -> bool | None:
    """Times of day are given for days that run on: 03/04 and 03/05 are in March."""
    months, days = {written.months for written in timed}, {written.day for written in timed}
    numbers = sorted(filter(None, days)) if len(months) == 1 else sorted(month for (month,) in months)
    is_run = len(numbers) > 1 and numbers[-1] - numbers[0] < 4 and 1 in (len(months), len(days))
    return len(days) == 1 if is_run else None


def _place(moment: Moment, written: Date, year: int) -> None:
    months, day = written.months or tuple(range(1, 13)), written.day
    if written.could_swap and moment.is_month_first and day:
        months, day = (day,), months[0]
    if day:
        moment.first = moment.last = day_or_none(year, months[0], day)
    else:
        moment.first = date(year, months[0], 1)
        moment.last = date(year, months[-1], calendar.monthrange(year, months[-1])[1])


def _place_near(moment: Moment, written: Date, anchor: Moment | None) -> None:
    near = anchor and anchor.first
    moment.knows_year = bool(near)
    _place(moment, written, near.year if near else ANY_YEAR)
    if near and moment.first and anchor and anchor.stamp.date and anchor.stamp.date.months:
        step = (moment.first < near - _MOST_BEFORE) - (moment.first > near + _MOST_AFTER)
        if anchor.line is moment.line and _OPENS_RANGE.fullmatch(moment.stamp.tail):
            step = -(moment.first > near)
        _place(moment, written, near.year + step)


def _place_bare_day(moment: Moment, day: int, anchor: Moment | None) -> None:
    """The 3rd that is nearest to the last full date."""
    if anchor and (near := anchor.day):
        months = (divmod(12 * near.year + near.month - 1 + step, 12) for step in (-1, 0, 1))
        days = filter(None, (day_or_none(year, month + 1, day) for year, month in months))
        moment.first = moment.last = min(days, key=lambda found: abs(found - near), default=None)
        moment.knows_year = anchor.knows_year


def moments_of(lines: Iterable[Line]) -> list[Moment]:
    moments = [Moment(line, stamp) for line in lines for stamp in line.statement.stamps]
    dated = [(moment, moment.stamp.date) for moment in moments if moment.stamp.date]
    is_month_first = _is_month_first([written for _, written in dated])
    if is_month_first is None:
        is_month_first = _is_timed_month_first([d for moment, d in dated if d.could_swap and moment.stamp.clock])
    for moment, written in dated:
        moment.is_month_first = bool(is_month_first if written.could_swap else written.is_month_first)
        moment.is_unsure = written.could_swap and is_month_first is None
        if written.year and has_sound_year(written) and not moment.is_unsure:
            moment.has_year = moment.knows_year = True
            _place(moment, written, written.year)
    anchors = [(index, m) for index, (m, written) in enumerate(dated) if m.has_year and m.first and written.months]
    last_day = None
    for index, (moment, written) in enumerate(dated):
        if written.months and not (moment.has_year or moment.is_unsure):
            place = bisect_right(anchors, index, key=lambda anchor: anchor[0])
            own = (m for _, m in anchors[place : place + 1] if m.line is moment.line)
            _place_near(moment, written, next(own, anchors[max(place - 1, 0)][1] if anchors else None))
        elif written.day and not written.months:
            _place_bare_day(moment, written.day, last_day)
        last_day = moment if moment.day else last_day
    return moments
