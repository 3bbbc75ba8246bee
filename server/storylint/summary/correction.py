"""Mends a contradiction with the body's value, changing as few of the summary's words as it can."""

import calendar
import re
from dataclasses import replace

from storylint.document import Document, Edit
from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.summary.contradictions import Contradiction

_MONTH_NAME = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", re.IGNORECASE)
_YEAR = re.compile(r"\b\d{4}\b")
_DAY = re.compile(r"\b\d\d?(st|nd|rd|th)?\b")
_UNIT_WORD = re.compile(r"[- ][a-z]+$", re.IGNORECASE)
# Words that hold none of these mean the same wherever they are put, in Markdown, YAML or TOML.
_MARKUP = re.compile(r"[\\`*_\[\]<>\"#|]")


def _day(day: int, is_ordinal: bool) -> str:
    suffix = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"{day}{suffix}" if is_ordinal else str(day)


def _respelt(said: Date, told: Date) -> str:
    """The body's date, written as the summary writes its own."""
    text = _YEAR.sub(str(told.year), said.text) if told.year else said.text
    if told.agrees(replace(said, year=told.year or said.year)) and (text != said.text):
        return text
    if not _MONTH_NAME.search(text) or len(told.months) != 1 or (said.day and not (told.day and _DAY.search(text))):
        return told.text
    if told.months != said.months:
        text = _MONTH_NAME.sub(calendar.month_name[told.months[0]], text)
    return _DAY.sub(lambda found: _day(told.day or 0, bool(found[1])), text)


def _refigured(contradiction: Contradiction, said: Figure, told: Figure) -> tuple[int, str]:
    """How much before the figure is replaced too, and by what."""
    text = told.text
    # "A six-month project" takes "three-month", not "three months".
    if (unit := _UNIT_WORD.search(said.text)) and unit[0].startswith("-") and _UNIT_WORD.search(text) and said.unit:
        text = text.replace(" ", "-").removesuffix("s")
    # The first figure of a range leaves its unit to the second.
    elif said.unit and said.text[-1].isdigit() and said.text[0].isdigit() and said.precision == told.precision:
        text = re.sub(r"(?<=\d)[^\d]+$", "", text) if said.unit not in ("clock", "version") else text
    if said.hedge in ("", "about", told.hedge):
        return 0, text
    hedge = contradiction.told.prose.text[told.start - told.hedge_length : told.start]
    return said.hedge_length, hedge.lower() + text


def _right_words(contradiction: Contradiction) -> tuple[int, str]:
    """Where in the summary's sentence the correction starts, and its words."""
    said, told = contradiction.said, contradiction.told
    start, words = said.entry.start, told.text
    if isinstance(said.entry.what, Date) and isinstance(told.entry.what, Date):
        words = _respelt(said.entry.what, told.entry.what)
    elif isinstance(said.entry.what, Figure) and isinstance(told.entry.what, Figure):
        before, words = _refigured(contradiction, said.entry.what, told.entry.what)
        start -= before
        if told.entry.start == 0 and told.entry.kind != "weekday" and words[:2].istitle():
            words = words[0].lower() + words[1:]
    return start, words[0].upper() + words[1:] if start == 0 and said.entry.kind != "name" else words


def correction(contradiction: Contradiction, document: Document) -> Edit | None:
    """None where markup or quoting lies within the words, and would be cut."""
    start, words = _right_words(contradiction)
    span = contradiction.said.prose.source_span(start, contradiction.said.entry.end)
    is_in_front_matter = document.front_matter and span.start < document.front_matter.end
    if _MARKUP.search(document.text[span.start : span.end] + words) or (is_in_front_matter and "'" in words):
        return None
    return Edit(span.start, span.end, words)
