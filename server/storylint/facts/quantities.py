"""Finds the figures in running text: counts, money, shares, durations, sizes, ranks, versions and weekdays."""

import re
from collections.abc import Iterator
from dataclasses import replace

from storylint.facts.figures import Figure
from storylint.facts.hedges import hedge_before
from storylint.facts.numerals import (
    BELOW_100,
    DIGIT_WORD,
    DIGITS,
    ORDINAL_WORD,
    SPELT,
    is_ambiguous,
    plain_digits,
    spelt_digits,
)
from storylint.facts.units import CURRENCIES, CURRENCY_SIGN, HOUR, MINUTE, SCALES, UNIT, currency_of, unit_of

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_PARTS = {"third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}
_PARTS |= {"twelfth": 12, "fifteenth": 15, "twentieth": 20, "fiftieth": 50, "hundredth": 100}
FRACTIONS = {"half": 2, "quarter": 4, **_PARTS}
MULTIPLES = {"twice": 2, "doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4}

_SCALE = "dozen|hundred|thousand|lakh|crore|million|billion|trillion"
# "An hour" is a figure in "took an hour", and a rate in "ten builds an hour".
_SPAN_WORDS = (
    "in within for to from took take takes under about than over of nearly almost just after around lasted only "
    "roughly was barely"
)
_AFTER_SPAN_WORD = "|".join(rf"(?<=\b{word}\s)" for word in _SPAN_WORDS.split())
# "Sat" and "Sun" are words too, so a short weekday needs a date or a time after it. A NUL stands where one was.
_SHORT_WEEKDAY = r"(?-i:(?:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\b(?=\.?,?[ ](?:the[ ])?[\d\x00]|\.?$|\)))"
_FIGURE = re.compile(
    rf"""(?:(?<![\w#/])|(?<=\d[dhm]))(?<!\d[.,:])(?<![^\W\d]-(?=\d))(?!(?:19|20)\d0s)(?:
      (?P<weekday>(?:{"|".join(WEEKDAYS)})\b|{_SHORT_WEEKDAY})
    | (?P<version>v\d+(?:\.\d+)+|(?![1-9]\d{{0,2}}(?:\.\d{{3}}){{2,}}(?!\.?\d))\d+(?:\.\d+){{2,}})
    | (?P<multiple>{"|".join(MULTIPLES)})(?:e[ds]?|ing)?\b(?!-)
    | (?P<halved>halv(?:e[ds]?|ing))\b
    | (?P<quarters>a|one|three)[- ]quarters?[ ]of[ ]an[ ]hour\b
    | (?P<hours>\d{{1,3}})h(?P<minutes>[0-5]\d)\b
    | (?P<odds>{DIGIT_WORD}|\d)[- ](?:[a-z]{{3,12}}[ ]){{0,2}}?(?:in(?:[ ]every)?|out[ ]of[ ]every)[- ]
        (?P<of>{BELOW_100}|(?:a[ ])?(?:hundred|thousand)|\d{{1,4}})\b
        (?![-,.]\d|-|[ ]?(?:{UNIT}|{_SCALE})(?![^\W\d]))
    | (?:(?P<parts>an?|{DIGIT_WORD})[- ]|(?=half))(?P<fraction>half(?![- ]an?[- ](?:{UNIT}|{_SCALE})\b)|quarter
        |(?:{"|".join(_PARTS)})(?=s|[ ](?:of|less|more|\w+er|in|to|and|from)\b|[ ]?[.,;)]|$))s?\b
    | (?P<ordinal>\d{{1,9}}(?:st|nd|rd|th)|{ORDINAL_WORD})\b
    | (?:(?P<currency>(?-i:{CURRENCY_SIGN}))[ ]?)?
      (?P<numeral>(?P<digits>{DIGITS}) | (?P<spelt>{SPELT}) | (?P<half>half[- ]an?)
        | an?(?=[ ](?:{_SCALE}|(?:{UNIT})[ ](?:and[ ](?:a[ ]half|a[ ]quarter|three[- ]quarters|\w+(?:-\w+)?[ ]minutes)
            |later?))\b)
        | (?:(?:{_AFTER_SPAN_WORD}|^)an?|an?[ ](?:full|whole))(?=[ ](?:{UNIT})\b))
      (?P<and_half>[- ]and[- ](?:a[- ]half|a[- ]quarter|three[- ]quarters?)|[½¼¾])?(?P<plus>\+)?
      (?:[- ]?(?P<scale>{_SCALE}|bn|mn|k|(?<=\d)b|(?(currency)m|(?:(?-i:M)|m(?=[ ][a-z]{{3,}}s\b))))s?\b)?
      (?:(?:[ ]?-[ ]?|[ ](?:full[ ]|whole[ ]|long[ ])?)?(?P<unit>{UNIT})(?![^\W\d])
        (?P<unit_and_half>[ ]and[ ](?:a[ ]half|a[ ]quarter|three[- ]quarters))?|(?!\w))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,} $")
_RANGE_JOINT = re.compile(r" ?[-–—] ?| (?:to|or|and) | ?(?:→|->) ?")
_FROM = re.compile(r"\bfrom (?:\S+ ){0,4}$", re.IGNORECASE)
_NO_FIGURE = re.compile(
    r"one(?! [a-z])|one (?:of|is|was|that|which|to|in|for|and|can|could|ha[sd])\b"
    r"|(?:(?<=per )|(?<=\ba )(?=\w+[.,]))second"
    r"|(?:(?<=first )|(?<=second )|(?<=other )|(?<=latter ))half|half[- ](?:past|term|time|way)"
    r"|(?<!to )(?<!than )(?<!will )(?<!could )(?<!almost )(?<!nearly )(?<!, )(?<!is )(?<!or )"
    r"double (?!the|what|its|our|from)",
    re.IGNORECASE,
)
_MINUS = re.compile(r"(?<![^\s(])[-−–]$")


def _part_of_one(words: str) -> float:
    return 0.75 if "three" in words or words == "¾" else 0.25 if "quarter" in words or words == "¼" else 0.5


def _quantity(found: re.Match[str], points_group: bool) -> Figure:
    written = found["digits"] or ""
    unit, size = unit_of(found["unit"] or "")
    # No sum of money has three decimals, and nor has a count.
    points_group |= unit != "%" and not found["scale"] and (written.endswith("00") or unit in CURRENCIES)
    digits = plain_digits(written, points_group=points_group) if written else spelt_digits(found["spelt"] or "")
    has_half = found["and_half"] or found["unit_and_half"]
    digits = "0.5" if found["half"] else str(float(digits) + _part_of_one(has_half)) if has_half else digits
    if found["currency"]:
        unit, size = currency_of(found["currency"]), 1
    size *= SCALES.get((found["scale"] or "").lower(), 1)
    whole, _, decimals = digits.partition(".")
    zeros = 10.0 ** (len(whole) - len(whole.rstrip("0"))) if whole != "0" else 1
    precision = (0.5 if digits.endswith(".5") else 0.25) if has_half or found["half"] else 10.0 ** -len(decimals)
    roundness = precision if decimals else zeros
    if digits.rstrip("0").endswith("5") and digits.strip("0.") != "5" and not has_half:
        roundness *= 5
    # Nobody takes "12,000 users" to be exact.
    if float(digits) >= 1000 and not decimals:
        precision = zeros
    end = found.end("and_half") if found["and_half"] else found.end("numeral")
    return Figure(
        *(*found.span(), found[0], float(digits) * size, unit, precision * size, roundness * size),
        form="compound" if found["unit_and_half"] else "digits" if written else "words",
        numeral=(found.start("numeral") - found.start(), end - found.start()),
        size=size,
        is_unsure=is_ambiguous(written) and not points_group and unit != "%",
    )


def _measured(found: re.Match[str], points_group: bool) -> Figure:
    place = found.start(), found.end(), found[0]
    if found["weekday"]:
        return Figure(*place, [day[:3] for day in WEEKDAYS].index(found[0][:3].casefold()), "weekday")
    if found["version"]:
        return Figure(*place, 0, "version")
    if found["ordinal"]:
        return Figure(*place, float(spelt_digits(found["ordinal"])), "ordinal")
    if found["multiple"]:
        return Figure(*place, MULTIPLES[found["multiple"].casefold()], "times", 0.5, 1, form="verb")
    if found["halved"]:
        return Figure(*place, 50, "%", 5, 10, form="verb")
    if found["hours"]:
        seconds = HOUR * int(found["hours"]) + MINUTE * int(found["minutes"])
        return Figure(*place, seconds, "seconds", MINUTE, MINUTE, form="compound", size=HOUR)
    if found["quarters"]:
        minutes = 45 if found["quarters"].lower() == "three" else 15
        return Figure(*place, MINUTE * minutes, "seconds", 5 * MINUTE, 5 * MINUTE, form="compound", size=MINUTE)
    if found["odds"]:
        whole = SCALES.get(found["of"].split()[-1].lower()) or float(spelt_digits(found["of"]))
        share = 100 * float(spelt_digits(found["odds"])) / max(whole, 1)
        return Figure(*place, share, "%", min(5, share / 5), min(10, share / 2), form="odds", is_unsure=share >= 100)
    if found["fraction"]:
        share = 100 * float(spelt_digits(found["parts"] or "")) / FRACTIONS[found["fraction"].casefold()]
        return Figure(*place, share, "%", 5, 10, form="fraction", is_unsure=share >= 100)
    return _quantity(found, points_group)


def _figure(found: re.Match[str], points_group: bool) -> Figure:
    figure = _measured(found, points_group)
    if figure.unit != "%" and _MINUS.search(found.string, max(figure.start - 1, 0), figure.start):
        figure = replace(figure, is_unsure=True)
    if found["plus"]:
        return replace(figure, hedge="over")
    hedge, length = hedge_before(found.string, figure.start)
    return replace(figure, hedge=hedge, hedge_length=length) if hedge else figure


def _share_unit(first: Figure, second: re.Match[str], points_group: bool) -> Figure:
    """In "4-6 weeks" and "from 40 to 12 minutes", the first figure has the second's unit."""
    if not second["numeral"] or second["half"]:
        return first
    whole = _FIGURE.fullmatch(first.text + second.string[second.end("numeral") : second.end()])
    if not whole or not whole["numeral"] or not (first.unit == "" or (whole["currency"] and first.size == 1)):
        return first
    shared = _quantity(whole, points_group)
    # "From 500 to 2 million" starts at 500.
    if second["scale"] and shared.value > 10 * _quantity(second, points_group).value:
        return first
    return replace(
        first,
        value=shared.value,
        unit=shared.unit,
        precision=shared.precision,
        roundness=shared.roundness,
        size=shared.size,
    )


def _is_range(first: Figure, gap: str, text: str) -> bool:
    """Not "from 40 to 12", nor "40 and 12"."""
    if gap == " and ":
        return text.endswith(("between ", "Between "), 0, first.start - first.hedge_length)
    is_change = _FROM.search(text, max(first.start - 40, 0), first.start) or "→" in gap or ">" in gap
    return gap in ("-", "–", " or ") or not (is_change or gap != " to " or (first.text[-1:].isalpha() and first.unit))


def _is_plain_word(found: re.Match[str]) -> bool:
    """As in "the ones", "one of them", "per second", "the first half" and "Capital One"."""
    text, start = found.string, found.start()
    if found["spelt"] and found["unit"] == "s":
        return True
    if found[0].lower() in ("one", "second", "half", "double") and _NO_FIGURE.match(text, start):
        return True
    is_title_case = found[0].istitle() and found[0].isalpha() and not found["weekday"]
    return is_title_case and bool(_CAPITALISED.search(text, max(start - 30, 0), start))


def _continues(first: Figure, second: Figure, gap: str) -> bool:
    """Is this "2 hours and 10 minutes"?"""
    is_finer = first.unit == second.unit == "seconds" and second.size < first.size and second.value < first.precision
    return is_finer and gap in ("", " ", " and ", ", ", ", and ")


def _joined(first: Figure, second: Figure, text: str) -> Figure:
    whole, value = text[first.start : second.end], first.value + second.value
    own = replace(first, end=second.end, text=whole, value=value, form="compound")
    return replace(own, precision=second.precision, roundness=second.roundness)


def find_figures(text: str, *, points_group: bool = False) -> Iterator[Figure]:
    """`points_group` says that the document writes a thousand as 1.000."""
    last: Figure | None = None
    for found in _FIGURE.finditer(text):
        if _is_plain_word(found):
            continue
        figure = _figure(found, points_group)
        gap = text[last.end : figure.start] if last else ""
        if last and _continues(last, figure, gap):
            last = _joined(last, figure, text)
            continue
        if last and _RANGE_JOINT.fullmatch(gap):
            is_range = _is_range(last, gap, text)
            last = _share_unit(last, found, points_group)
            if last.unit in CURRENCIES and not figure.unit and gap in ("-", "–"):
                figure = replace(figure, unit=last.unit)
            if is_range and last.unit == figure.unit and last.value < figure.value:
                last, figure = replace(last, is_unsure=True), replace(figure, is_unsure=True)
        if last:
            yield last
        last = figure
    if last:
        yield last
