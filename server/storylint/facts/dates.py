"""Dates in running text, with their places and only the parts that are stated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from storylint.facts.numerals import ORDINAL_WORD, spelt_digits
from storylint.facts.stretch import Stretch, blank_out

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_FULL_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTH = rf"(?P<month>(?:{_FULL_MONTH})\b|(?:sept|{_MONTHS.replace(' ', '|')})\b(?:\.(?= ?\d))?)"
_DAY = rf"(?P<day>(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?|{ORDINAL_WORD})(?![\w%]|[:.,]\d\d(?!\d\d))"
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)(?![\w%]|[.,]\d)"
_THEN_YEAR = rf"(?:(?: ?, ?| of |[ -]){_YEAR})"
_ENDINGS = ("st", "nd", "rd", "th")
_START = r"(?<![\w$€£#/])(?<!\d[.,:])"
_DATE_FOLLOWS = "(?:{})".format(
    "|".join(rf"(?<=\b{word} )" for word in "on by due since until from".split()) + "|(?<=day )"
)
# Earlier patterns claim their text first.
_PATTERNS = tuple(
    re.compile(_START + pattern, re.IGNORECASE)
    for pattern in (
        # These two take a year with a digit too many or too few.
        r"(?P<year>(?:19|20)\d\d|2\d\d(?:\d\d)?(?=-\d\d-\d\d))([-/.])(?P<month>1[0-2]|0?[1-9])\2"
        r"(?P<day>3[01]|[12]\d|0?[1-9])(?!\d|[-.]\d\w)(?:T(?=[\d\x00]))?",
        r"(?P<day>[0-3]?\d)(?P<mark>[-/.])(?P<month>[0-3]?\d)\2"
        r"(?P<year>(?:19|20)\d\d|(?<=\d\d/\d\d/)20\d(?:\d\d)?|(?<!\.)\d\d)(?!\w|[-./]\d)",
        rf"(?<![Vv]ersion )(?<![Rr]elease )(?<![Ww]eek ){_DAY}(?: of |\.? |-){_MONTH}(?! \d\d?(?:st|nd|rd|th|,))"
        rf"{_THEN_YEAR}?",
        rf"{_MONTH} (?:the )?{_DAY}{_THEN_YEAR}?",
        rf"{_DATE_FOLLOWS}(?P<day>[0-3]?\d)(?P<mark>/)(?P<month>[0-3]?\d)(?![\w/]| of\b)",
        r"(?P<day>[0-3]\d)(?P<mark>/)(?P<month>[0-3]\d)(?=,? \x00|:? ?$| [-–—] )",
        r"(?P<day>[0-3]?\d)(?P<mark>/)(?P<month>[0-3]?\d)(?=,? (?:at |@ )?\x00)",
        rf"{_MONTH}{_THEN_YEAR}",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])(?![\w-])",
        rf"(?P<month>0?[1-9]|1[0-2])/{_YEAR}",
        rf"(?P<quarter>Q[1-4]\b|(?:first|second|third|fourth|[1-4]\w\w)[ -]quarter\b){_THEN_YEAR}?",
        # "May" and "March" are also verbs, and "April" a name.
        rf"(?:(?<=\bin )|(?<=\bof )|(?<=last )|(?<=\bby )|(?<=mid-)|(?<=early )|(?<=late )|(?<=since )|(?<=until )|^)"
        rf"(?P<month>{_FULL_MONTH})\b(?! (?-i:[A-Z][a-z]))",
        rf"(?=(?-i:[A-Z]))(?P<month>{_FULL_MONTH})(?=(?: to | and | until | ?[-–] ?)\x00)",
        # "2000 users" is a count, but "in 2000 users left" is not.
        rf"(?:(?<=\bin )|(?<=since )|(?<=\bthe )|(?!\d+\+? [a-z]+[^\Wsaiu]s\b|\d+ (?:people|staff|ms|[kmgt]b)\b))"
        rf"(?<![A-Z]{{3}}(?<!mid)-){_YEAR}",
    )
)
# "Tues 3rd" and "on the 15th" leave the month to the reader, as does the first day of "8 to 13 October".
_BARE_DAY = re.compile(
    r"(?:(?:\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?,?(?: the)?|\b(?:[Oo]n|[Uu]ntil"
    r"|[Bb]y) the) )"
    r"(?P<day>3[01]|[12]\d|[1-9])(?:st|nd|rd|th)\b(?=$|[,.:;)]| (?:at|and|to|we|the|when|[-–—\x00A-Z]))"
)
_DAY_BEFORE = re.compile(rf"{_START}(?P<day>3[01]|[12]\d|[1-9])(?:st|nd|rd|th)?(?:[-–/]| (?:[-–]|to|and|until) )$")
_DAY_AFTER = re.compile(
    rf"(?:[-–]| (?:to|through|and) )(?P<day>3[01]|[12]\d|[1-9])(?:st|nd|rd|th)?(?:, {_YEAR}|(?=[,.;)]|$))"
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
    # So might 03-04-2020 be, by a document that puts the month first.
    could_swap: bool = False
    # Whether it surely puts the month first, as 03/14/2020 does, or surely the day; None if it does not tell.
    is_month_first: bool | None = None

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
    return int(spelt_digits(text)) if text else None


def _date(found: re.Match[str]) -> Date | None:
    parts = found.groupdict()
    year, month, day, quarter = (_number(parts.get(name)) for name in ("year", "month", "day", "quarter"))
    mark, is_month_first = parts.get("mark"), None
    if mark and month and day and max(month, day) > 12:
        is_month_first = month > 12
        month, day = min(month, day), max(month, day)
    if (
        0 in (month, day)
        or (day and day > 31)
        or (month and month > 12)
        or (parts.get("month") == "may" and not year and not found.string.islower())
    ):
        return None
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    months = tuple(range(3 * quarter - 2, 3 * quarter + 1)) if quarter else (month,) if month else ()
    could_swap = mark in ("/", "-") and is_month_first is None and day != month
    return Date(*found.span(), found[0], year, months, day, could_swap and mark == "/", could_swap, is_month_first)


def _with_range(date: Date, text: str) -> list[Date]:
    """The other end of "8 to 13 October" or "March 3-5, 2025" too."""
    if not date.day or not any(map(str.isalpha, date.text[:-2])):
        return [date]
    if date.text[0].isdigit():
        found = _DAY_BEFORE.search(text, max(date.start - 12, 0), date.start)
        is_range = found and int(found["day"]) < date.day
    else:
        found = None if date.year else _DAY_AFTER.match(text, date.end)
        is_range = found and int(found["day"]) > date.day
    if not (found and is_range):
        return [date]
    year = date.year or _number(found.groupdict().get("year"))
    end = (
        found.end() if found.start() == date.end else found.end("day") + 2 * text.startswith(_ENDINGS, found.end("day"))
    )
    start = found.start("day")
    return [replace(date, year=year), Date(start, end, text[start:end], year, date.months, int(found["day"]))]


def find_dates(text: str) -> Iterator[Date]:
    for pattern in _PATTERNS if _MAY_HOLD_A_DATE.search(text) else ():
        dates = [end for found in pattern.finditer(text) if (date := _date(found)) for end in _with_range(date, text)]
        text = blank_out(text, dates)
        yield from dates
    for found in _BARE_DAY.finditer(text):
        yield Date(found.start("day"), found.end(), text[found.start("day") : found.end()], day=int(found["day"]))
