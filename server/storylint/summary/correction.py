"""Mends a contradiction with the body's value, in the summary's own unit, period, form and article."""

import calendar
import re
from dataclasses import replace

from storylint.document import Edit
from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.facts.ledger import Ledger
from storylint.facts.moments import day_or_none
from storylint.facts.numerals import in_words
from storylint.facts.rewrite import figure_like, replace_words
from storylint.summary import directions
from storylint.summary.contradictions import Contradiction
from storylint.summary.date_rivals import date_of
from storylint.summary.measures import measure_of
from storylint.summary.mentions import Mention
from storylint.summary.sameness import for_period, says_the_same

_MONTH_NAME = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", re.IGNORECASE)
_YEAR = re.compile(r"\b\d{4}\b")
_DAY = re.compile(r"\b\d\d?(st|nd|rd|th)?\b")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_ARTICLE = re.compile(r"\b(a)n? $", re.IGNORECASE)
# "An Oracle", "an SQL" and "an 8 May", but "a Unix", "a European" and "a one-off".
_VOWEL_SOUND = re.compile(r"(?i:[ai]|e(?!u)|o(?!ne\b)|u(?=[a-z][^aeiou]|p)|8|1[18](?!\d))|[FHLMNRSX][A-Z\d]{1,2}\b")
# A figure this many times another is better told in the story's scale: $5 million, not $0.005 billion.
_OTHER_SCALE = 50

# Where in the sentence a correction starts and ends, and its words.
Words = tuple[int, int, str]


def _day(day: int, is_ordinal: bool) -> str:
    suffix = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"{day}{suffix}" if is_ordinal else str(day)


def _respelt(said: Date, told: Date) -> str:
    """The body's date, written as the summary writes its own."""
    text = _YEAR.sub(str(told.year), said.text) if told.year else said.text
    if told.agrees(replace(said, year=told.year or said.year)) and (text != said.text):
        return text
    if _ISO.match(text) and told.day and len(told.months) == 1:
        return f"{text[:4]}-{told.months[0]:02}-{told.day:02}{text[10:]}"
    if not _MONTH_NAME.search(text) or len(told.months) != 1 or (said.day and not (told.day and _DAY.search(text))):
        return told.text
    if told.months != said.months:
        text = _MONTH_NAME.sub(calendar.month_name[told.months[0]], text)
    return _DAY.sub(lambda found: _day(told.day or 0, bool(found[1])), text)


def _weekday(told: Mention, date: Date, year: int | None, ledger: Ledger) -> int | None:
    stamp = told.stamp
    known = (m.day for m in ledger.moments if m.stamp is stamp and m.knows_year)
    day = day_or_none(year, date.months[0], date.day or 0) if year and date.months else next(known, None)
    return day.weekday() if day else int(stamp.weekday.value) if stamp and stamp.weekday else None


def _redated(said: Mention, ours: Date, told: Mention, theirs: Date, ledger: Ledger) -> Words | None:
    """With the weekday beside it. None where that cannot be worked out, and would be left wrong."""
    words, stamp, text = _respelt(ours, theirs), said.stamp, said.line.prose.text
    if not (stamp and (named := stamp.weekday)):
        return ours.start, ours.end, words
    weekday = _weekday(told, theirs, theirs.year or ours.year, ledger)
    if weekday is None and ours.day and theirs.day and ours.months == theirs.months:
        weekday = int(named.value + theirs.day - ours.day) % 7
    if weekday is None:
        return None
    if weekday == named.value:
        return ours.start, ours.end, words
    name = calendar.day_name[weekday][: None if named.text.endswith("day") else 3]
    if named.start < ours.start:
        return named.start, ours.end, name + text[named.end : ours.start] + words
    return ours.start, named.end, words + text[ours.end : named.start] + name


def _refigured(said: Mention, ours: Figure, told: Mention, theirs: Figure) -> Words | None:
    text, right = said.line.prose.text, for_period(theirs, ours.period)
    is_far = not right.value / _OTHER_SCALE < ours.value < right.value * _OTHER_SCALE
    is_plain = {ours.form, theirs.form} <= {"digits", "words"} and right is theirs
    is_unwieldy = is_far or right.value < ours.size <= ours.value
    is_other_scale = ours.size != theirs.size and ours.unit != "seconds" and is_unwieldy
    if is_plain and (ours.unit != theirs.unit or is_other_scale):
        words: str | None = theirs.text[0].lower() + theirs.text[1:] if theirs.form == "words" else theirs.text
    elif ours.unit != theirs.unit:
        return None
    else:
        # A rate worked out for another period is given to three digits.
        value = right.value if right is theirs else float(f"{right.value:.3g}")
        words = figure_like(ours, value, text[ours.end :])
        if words and ours.form == "digits" and "." not in theirs.digits:
            words = re.sub(r"\.0+(?!\d)", "", words)
        # "A two-hour outage" becomes a 47-minute one, not a forty-seven-minute one.
        if words and ours.unit == "seconds" and ours.size != theirs.size and theirs.digits.isdigit():
            count = int(theirs.digits)
            words = words.replace(in_words(count), theirs.digits) if 20 < count < 100 else words
    if not words:
        return None
    if ours.hedge in ("", "about", theirs.hedge):
        return ours.start, ours.end, words
    # "Nearly" and "over" may not be true of the new value, so the story's own hedge is taken.
    hedge = told.line.prose.text[theirs.start - theirs.hedge_length : theirs.start].lower()
    is_attribute = bool(_ARTICLE.search(text, 0, ours.start))
    return ours.start - ours.hedge_length, ours.end, words if is_attribute else hedge + words


def _right_words(said: Mention, told: Mention, ledger: Ledger) -> Words | None:
    if said.entry.kind == directions.KIND:
        word = directions.opposite(said)
        return (said.entry.start, said.entry.end, word) if word else None
    if (date := date_of(said, ledger)) and (right := date_of(told, ledger)):
        return _redated(said, date, told, right, ledger)
    ours, theirs = measure_of(said, ledger), measure_of(told, ledger)
    if ours and theirs and not says_the_same(ours.figure, theirs.figure):
        return _refigured(said, ours.figure, told, theirs.figure)
    return said.entry.start, said.entry.end, told.text


def correction(contradiction: Contradiction, ledger: Ledger) -> tuple[str, Edit] | None:
    """The right words, and the edit that puts them in. None where markup or quoting would be cut."""
    if not (found := _right_words(contradiction.said, contradiction.told, ledger)):
        return None
    (start, end, words), prose, document = found, contradiction.said.line.prose, ledger.document
    whole = words
    article = _ARTICLE.search(prose.text, max(start - 3, 0), start)
    # The ledger knows the sound of a figure, but not of a name, a month or a word.
    if article and not isinstance(contradiction.said.entry.what, Figure) and _VOWEL_SOUND.match(words):
        start, whole = article.start(), f"{article[1]}n {words}"
    edit = replace_words(document.text, prose, start, end, whole)
    is_quoted = contradiction.said.line.block < 0 and "'" in words
    return (words, edit) if edit and not is_quoted else None
