"""Puts another day or weekday in a stamp's place, written as the stamp was."""

import re
from datetime import date

from storylint.document import Edit
from storylint.facts.dates import Date
from storylint.facts.moments import Moment
from storylint.facts.numerals import ORDINAL_WORD
from storylint.facts.rewrite import replace_words
from storylint.facts.stretch import Stretch

MONTH_NAMES = "January February March April May June July August September October November December".split()
WEEKDAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_PART = re.compile(
    rf"(?P<spelt>{ORDINAL_WORD})|(?P<digits>\d+)(?P<ending>st|nd|rd|th)?|(?P<name>[a-z]{{3,}})", re.IGNORECASE
)


def spoken_day(day: date, *, with_year: bool = True) -> str:
    return f"{day.day} {MONTH_NAMES[day.month - 1]}" + f" {day.year}" * with_year


def _name_like(model: str, names: list[str], index: int) -> str:
    name = names[index] if model.title() in names else names[index][:3]
    return name.upper() if model.isupper() else name


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def date_like(written: Date, day: date, *, is_month_first: bool = False) -> str:
    has_name = any(part["name"] and part["name"].lower() != "the" for part in _PART.finditer(written.text))
    if has_name or not written.months:
        numbers = [day.day] * bool(written.day) + [day.year]
    elif re.match(r"\d{3}", written.text):
        numbers = [day.year, day.month, day.day]
    else:
        numbers = [day.month, day.day] if is_month_first else [day.day, day.month]
        numbers = [*(numbers if written.day else [day.month]), day.year]
    is_padded = bool(re.search(r"\b0\d", written.text)) or (not has_name and not re.search(r"\b\d\b", written.text))

    def rewritten(part: re.Match[str]) -> str:
        if name := part["name"]:
            return name if name.lower() == "the" else _name_like(name, MONTH_NAMES, day.month - 1)
        number = numbers.pop(0)
        if part["spelt"] or part["ending"]:
            return part[0] if number == written.day else _ordinal(number)
        return f"{number % 100:02}" if len(part[0]) <= 2 and (is_padded or number > 99) else str(number)

    return _PART.sub(rewritten, written.text)


def _replaced(source: str, moment: Moment, changes: list[tuple[Stretch, str]]) -> tuple[Edit, ...]:
    prose = moment.line.prose
    edits = [replace_words(source, prose, old.start, old.end, new) for old, new in changes if new != old.text]
    return tuple(filter(None, edits)) if all(edits) else ()


def with_weekday(source: str, moment: Moment, weekday: int) -> tuple[Edit, ...]:
    named = moment.stamp.weekday
    return _replaced(source, moment, [(named, _name_like(named.text, WEEKDAY_NAMES, weekday))]) if named else ()


def with_day(source: str, moment: Moment, day: date, time: str = "") -> tuple[Edit, ...]:
    """Its weekday follows, where the year is known."""
    stamp, changes = moment.stamp, list[tuple[Stretch, str]]()
    if stamp.weekday and (moment.knows_year or moment.has_year):
        changes.append((stamp.weekday, _name_like(stamp.weekday.text, WEEKDAY_NAMES, day.weekday())))
    if stamp.date:
        changes.append((stamp.date, date_like(stamp.date, day, is_month_first=moment.is_month_first)))
    if stamp.clock and time:
        changes.append((stamp.clock, time))
    return _replaced(source, moment, changes)
