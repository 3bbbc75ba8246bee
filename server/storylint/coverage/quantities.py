"""Finds the figures in running text: counts, money, shares, durations, sizes, ranks, versions and times of day."""

import re
from collections.abc import Iterator
from dataclasses import replace

from text_to_num import alpha2digit

from storylint.coverage.figures import CURRENCIES, Figure, Hedge

_DAY = 86_400
_UNITS: dict[str, tuple[str, float]] = {
    r"percentage\spoints?|%|per\s?cent|pct": ("%", 1),
    r"x|×|times|fold": ("times", 1),
    r"\$|dollars?|usd": ("$", 1),
    r"€|euros?|eur": ("€", 1),
    r"£|pounds?|gbp": ("£", 1),
    r"¥|yen|jpy": ("¥", 1),
    r"₹|rupees?|inr": ("₹", 1),
    r"ms|milliseconds?": ("seconds", 0.001),
    r"s|secs?|seconds?": ("seconds", 1),
    r"m|mins?|minutes?": ("seconds", 60),
    r"h|hrs?|hours?": ("seconds", 3600),
    r"days?": ("seconds", _DAY),
    r"weeks?": ("seconds", 7 * _DAY),
    r"fortnights?": ("seconds", 14 * _DAY),
    r"months?": ("seconds", 365 / 12 * _DAY),
    r"years?|yrs?": ("seconds", 365 * _DAY),
    r"decades?": ("seconds", 3650 * _DAY),
    r"ki?b|kilobytes?": ("bytes", 1e3),
    r"mi?b|mi|megabytes?": ("bytes", 1e6),
    r"gi?b|gi|gigabytes?": ("bytes", 1e9),
    r"ti?b|terabytes?": ("bytes", 1e12),
    r"pi?b|petabytes?": ("bytes", 1e15),
    r"met(?:re|er)s?": ("metres", 1),
    r"km|kilomet(?:re|er)s?": ("metres", 1e3),
    r"miles?": ("metres", 1609.344),
    r"grams?": ("grams", 1),
    r"kg|kilos?|kilograms?": ("grams", 1e3),
    r"tonnes?|tons?": ("grams", 1e6),
}
_SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "k": 1e3,
    "lakh": 1e5,
    "crore": 1e7,
    "trillion": 1e12,
    "million": 1e6,
    "m": 1e6,
    "mn": 1e6,
    "billion": 1e9,
    "b": 1e9,
    "bn": 1e9,
}
_HEDGES: dict[Hedge, str] = {
    "about": r"about|around|roughly|approximately|approx\.?|some|circa|an estimated|close to|~|≈",
    "nearly": r"nearly|almost|just under",
    "over": r"just over|over|more than|at least|above|upwards of|in excess of|>",
    "under": r"under|less than|fewer than|below|up to|at most|within|<",
}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_MULTIPLES = {"twice": 2, "doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_DIGIT = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_BELOW_100 = rf"(?:{_TENS}(?:[-\s](?:{_DIGIT}))?|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_DIGIT})"
_BELOW_1000 = rf"{_BELOW_100}(?:\shundred(?:\s(?:and\s)?{_BELOW_100})?)?"
_SPELT = rf"{_BELOW_1000}(?:\sthousand,?(?:\sand)?\s{_BELOW_1000})?(?:\spoint\s(?:{_DIGIT}))?"
_UNIT = "|".join(_UNITS)
_ANY_SCALE = "dozen|hundred|thousand|lakh|crore|million|billion|trillion"
# "An hour" is a figure in "took an hour", and a rate in "ten builds an hour".
_SPAN_WORDS = "in within for to from took takes under about than over of nearly almost just after around lasted only"
_AFTER_SPAN_WORD = "|".join(rf"(?<=\b{word}\s)" for word in _SPAN_WORDS.split())
_FIGURE = re.compile(
    rf"""(?:(?<![\w#/])|(?<=\dh))(?<!\d[.,:])(?<![^\W\d]-(?=\d))(?!(?:19|20)\d0s)(?:
      (?P<hour>[01]?\d|2[0-3])(?::(?P<minute>[0-5]\d)(?::[0-5]\d)?|\.(?P<dotted>[0-5]\d)(?=[ ]?[ap]\.?m\b)
        |(?=[ ]?[ap]\.?m\b))(?:[ ]?(?P<meridiem>[ap])(?:\.m\.?|m\b))?(?!\d)
    | (?P<noon>noon|midday|midnight)\b
    | (?P<weekday>{"|".join(_WEEKDAYS)})\b
    | (?P<version>v\d+(?:\.\d+)+|\d+(?:\.\d+){{2,}})
    | (?P<multiple>{"|".join(_MULTIPLES)})(?:e[ds]?|ing)?\b
    | (?P<halved>halv(?:e[ds]?|ing))\b
    | (?:(?P<parts>a|{_DIGIT})[- ]|(?=half))(?P<fraction>half(?![- ]an?[- ](?:{_UNIT}|{_ANY_SCALE})\b)|quarter
        |(?:third|fourth|fifth|tenth)(?=s|[ ](?:of|less|more|\w+er|in|to|and)\b|[ ]?[.,;]|$))s?\b
    | (?P<ordinal>\d{{1,9}}(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)\b
    | (?:(?:US|[AC])?(?P<currency>[$€£¥₹]|(?:usd|eur|gbp|jpy|inr|rs)(?=[ .]*\d))\.?[ ]?)?
      (?: (?P<digits>\d{{1,3}}(?:,\d{{2,3}}){{0,5}},\d{{3}}(?:\.\d{{1,9}})?|\d{{1,15}}(?:\.\d{{1,9}})?)
        | (?P<spelt>{_SPELT})
        | (?P<half>half[- ]an?)
        | an?(?=[ ](?:{_ANY_SCALE})\b) | (?:{_AFTER_SPAN_WORD}|^)an?(?=[ ](?:{_UNIT})\b))
      (?P<and_half>[- ]and[- ]a[- ]half)?(?P<plus>\+)?
      (?:[- ]?(?P<scale>{_ANY_SCALE}|bn|mn|k|(?<=\d)b|(?(currency)m|(?:(?-i:M)|m(?=[ ][a-z]{{3,}}s\b))))\b)?
      (?:(?:[ ]?-[ ]?|[ ])?(?P<unit>{_UNIT})(?![^\W\d])(?P<unit_and_half>[ ]and[ ]a[ ]half)?|(?!\w))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_HEDGE = re.compile(
    r"(?<!\w)(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items()) + ") ?$", re.IGNORECASE
)
_UNIT_PATTERNS = [(re.compile(pattern, re.IGNORECASE), unit) for pattern, unit in _UNITS.items()]
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,} $")
_RANGE_JOINT = re.compile(r" ?[-–—] ?| (?:to|or|and) ")
_NO_FIGURE = re.compile(
    r"one(?! [a-z])|one (?:of|is|was|that|which|to|in|for|and|can|could|ha[sd])\b"
    r"|(?:(?<=per )|(?<=\ba )(?=\w+[.,]))second",
    re.IGNORECASE,
)


def _spelt_number(words: str) -> str:
    digits = re.search(r"\d+(?:\.\d+)?", alpha2digit(words.lower().replace(",", ""), "en", 0))
    return digits[0] if digits else "1"


def _quantity(found: re.Match[str]) -> tuple[float, str, float, float]:
    digits = found["digits"].replace(",", "") if found["digits"] else _spelt_number(found["spelt"] or "")
    if found["half"] or found["and_half"] or found["unit_and_half"]:
        digits = "0.5" if found["half"] else str(float(digits) + 0.5)
    written = (found["currency"] or found["unit"] or "").lower().replace("rs", "inr" if found["currency"] else "rs")
    unit, size = next((unit for pattern, unit in _UNIT_PATTERNS if pattern.fullmatch(written)), ("", 1))
    size *= _SCALES.get((found["scale"] or "").lower(), 1)
    whole, _, decimals = digits.partition(".")
    precision = 10.0 ** -len(decimals)
    roundness = precision if decimals else 10.0 ** (len(whole) - len(whole.rstrip("0")))
    if digits.rstrip("0").endswith("5") and digits.strip("0.") != "5":
        roundness *= 5
    # Nobody takes "12,000 users" to be exact.
    if float(digits) >= 1000 and not decimals:
        precision = 10.0 ** (len(whole) - len(whole.rstrip("0")))
    return float(digits) * size, unit, precision * size, roundness * size


def _clock(found: re.Match[str]) -> tuple[float, str, float, float]:
    hour, meridiem = int(found["hour"]), (found["meridiem"] or "").lower()
    if meridiem:
        hour = hour % 12 + 12 * (meridiem == "p")
    is_vague = not meridiem and hour <= 12 and not found["hour"].startswith("0")
    return 60 * hour + int(found["minute"] or found["dotted"] or 0), "clock", 720 * is_vague, 0


def _measure(found: re.Match[str]) -> tuple[float, str, float, float]:
    """Value, unit, precision and roundness."""
    if found["hour"]:
        return _clock(found)
    if found["noon"]:
        return 720 * (found["noon"].casefold() != "midnight"), "clock", 0, 0
    if found["weekday"]:
        return _WEEKDAYS.index(found["weekday"].casefold()), "weekday", 0, 0
    if found["version"]:
        return 0, "version", 0, 0
    if found["ordinal"]:
        return float(_spelt_number(found["ordinal"])), "ordinal", 0, 0
    if found["multiple"]:
        return _MULTIPLES[found["multiple"].casefold()], "times", 0.5, 1
    if found["halved"] or found["fraction"]:
        parts = float(_spelt_number(found["parts"] or ""))
        return 100 * parts / _FRACTIONS[(found["fraction"] or "half").casefold()], "%", 5, 10
    return _quantity(found)


def _figure(found: re.Match[str]) -> Figure:
    figure = Figure(found.start(), found.end(), found[0], *_measure(found))
    if found["plus"]:
        return replace(figure, hedge="over")
    if before := _HEDGE.search(found.string, max(figure.start - 16, 0), figure.start):
        hedge = next(name for name in _HEDGES if before[name])
        return replace(figure, hedge=hedge, hedge_length=len(before[0]))
    return figure


def _share_unit(first: Figure, second: re.Match[str], gap: str) -> Figure:
    """In "4-6 weeks" and "from 40 to 12 minutes", the first figure has the second's unit."""
    number_end = max(second.end("digits"), second.end("spelt"))
    if number_end < 0 or not _RANGE_JOINT.fullmatch(gap):
        return first
    whole = _FIGURE.fullmatch(first.text + second.string[number_end : second.end()])
    if not whole or first.unit not in ("", whole["currency"]):
        return first
    value, unit, precision, roundness = _measure(whole)
    # "From 500 to 2 million" starts at 500.
    if second["scale"] and value > 10 * _measure(second)[0]:
        return first
    return replace(first, value=value, unit=unit, precision=precision, roundness=roundness)


def _is_plain_word(found: re.Match[str]) -> bool:
    """As in "one of them", "per second" and "Capital One"."""
    text, start = found.string, found.start()
    if found[0].lower() in ("one", "second") and _NO_FIGURE.match(text, start):
        return True
    is_title_case = found[0].istitle() and found[0].isalpha() and not found["weekday"]
    return is_title_case and bool(_CAPITALISED.search(text, max(start - 30, 0), start))


def find_figures(text: str) -> Iterator[Figure]:
    last: Figure | None = None
    for found in _FIGURE.finditer(text):
        if _is_plain_word(found):
            continue
        figure = _figure(found)
        gap = text[last.end : figure.start] if last else ""
        if last and _continues(last, figure, gap):
            whole, value = text[last.start : figure.end], last.value + figure.value
            last = replace(
                last, end=figure.end, text=whole, value=value, precision=figure.precision, roundness=figure.roundness
            )
            continue
        if last:
            yield _share_unit(last, found, gap)
            if last.unit in CURRENCIES and not figure.unit and gap in ("-", "–"):
                figure = replace(figure, unit=last.unit)
        last = figure
    if last:
        yield last


def _continues(first: Figure, second: Figure, gap: str) -> bool:
    """Is this "2 hours and 10 minutes"?"""
    return first.unit == second.unit == "seconds" and gap in ("", " ", " and ") and second.value < first.precision
