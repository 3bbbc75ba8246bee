"""Dates in running text, with their places and only the parts that are stated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from text_to_num import alpha2digit

from storylint.coverage.stretch import Stretch, blank_out

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_FULL_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTH = rf"(?P<month>(?:{_FULL_MONTH})\b|(?:sept|{_MONTHS.replace(' ', '|')})\b(?:\.(?= ?\d))?)"
_ORDINAL = (
    r"(?:twenty[- ]|thirty[- ])?(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
    r"|tenth|eleventh|twelfth|[a-z]{3,5}teenth|twentieth|thirtieth"
)
_DAY = rf"(?P<day>(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?|{_ORDINAL})(?![\w%]|[:.,]\d\d(?!\d\d))"
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)(?![\w%]|[.,]\d)"
_THEN_YEAR = rf"(?:(?: ?, ?| of |[ -]){_YEAR})"
_START = r"(?<![\w$€£#/])(?<!\d[.,:])"
# Earlier patterns claim their text first.
_PATTERNS = tuple(
    re.compile(_START + pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>(?:19|20)\d\d)([-/.])(?P<month>1[0-2]|0?[1-9])\2(?P<day>3[01]|[12]\d|0?[1-9])(?!\d)(?:T(?=\d))?",
        r"(?P<day>[0-3]?\d)(?P<mark>[-/.])(?P<month>[0-3]?\d)\2(?P<year>(?:19|20)\d\d|(?<!\.)\d\d)(?!\w)",
        rf"{_DAY}(?: of |[ -]){_MONTH}{_THEN_YEAR}?",
        rf"{_MONTH} (?:the )?{_DAY}{_THEN_YEAR}?",
        rf"{_MONTH}{_THEN_YEAR}",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])(?![\w-])",
        rf"(?P<month>0?[1-9]|1[0-2])/{_YEAR}",
        rf"(?P<quarter>Q[1-4]\b|(?:first|second|third|fourth|[1-4]\w\w)[ -]quarter\b){_THEN_YEAR}?",
        # "May" and "March" are also verbs, and "April" a name.
        rf"(?:(?<=\bin )|(?<=\bof )|(?<=last )|(?<=\bby )|(?<=mid-)|(?<=early )|(?<=late )|(?<=since )|(?<=until )|^)"
        rf"(?P<month>{_FULL_MONTH})\b(?! (?-i:[A-Z][a-z]))",
        # "2000 users" is a count, but "in 2000 users left" is not.
        rf"(?:(?<=\bin )|(?<=since )|(?<=\bthe )|(?!\d+\+? [a-z]+[^\Wsaiu]s\b|\d+ (?:people|staff|ms|[kmgt]b)\b))"
        rf"(?<![A-Z]{{3}}(?<!mid)-){_YEAR}",
    )
)
_MAY_HOLD_A_DATE = re.compile(rf"\d|quarter|{_FULL_MONTH}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Date(Stretch):
    year: int | None = None
    # One month, or the three of a quarter.
    months: tuple[int, ...] = ()
    day: int | None = None
    # 03/04/2020 is read both ways.
    is_ambiguous: bool = False

    @property
    def detail(self) -> int:
        return bool(self.year) + bool(self.months) + bool(self.day)

    def overlaps(self, other: "Date") -> bool:
        """Do both state a year, or both a month?"""
        return bool((self.year and other.year) or (self.months and other.months))

    def agrees(self, other: "Date") -> bool:
        """Is every part that both state the same?"""
        if not self.overlaps(other) or (self.year and other.year and self.year != other.year):
            return False
        return not (self.months and other.months) or any(
            month == other_month and (day == other_day or not (day and other_day))
            for month, day in self._readings()
            for other_month, other_day in other._readings()
        )

    def _readings(self) -> list[tuple[int | None, int | None]]:
        swapped = [(self.day, self.months[0])] if self.is_ambiguous else []
        return [*((month, self.day) for month in self.months), *swapped]


def _number(text: str | None) -> int | None:
    if text and text[:3].lower() in _MONTHS.split():
        return _MONTHS.split().index(text[:3].lower()) + 1
    digits = re.search(r"\d+", alpha2digit(text.lower(), "en", 0)) if text else None
    return int(digits[0]) if digits else None


def _date(found: re.Match[str]) -> Date | None:
    parts = found.groupdict()
    year, month, day, quarter = (_number(parts.get(name)) for name in ("year", "month", "day", "quarter"))
    if month and day and month > 12:
        month, day = day, month
    if (month and month > 12) or (parts.get("month") == "may" and not year and not found.string.islower()):
        return None
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    months = tuple(range(3 * quarter - 2, 3 * quarter + 1)) if quarter else (month,) if month else ()
    return Date(*found.span(), found[0], year, months, day, parts.get("mark") == "/" and (day or 0) <= 12)


def find_dates(text: str) -> Iterator[Date]:
    for pattern in _PATTERNS if _MAY_HOLD_A_DATE.search(text) else ():
        dates = [date for found in pattern.finditer(text) if (date := _date(found))]
        text = blank_out(text, dates)
        yield from dates
