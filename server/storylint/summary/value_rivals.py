"""The figures and dates in the body that differ from one in the summary, and may be about the same thing."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date as calendar_date

from storylint.facts.dates import Date
from storylint.facts.entries import HEADLINE_KINDS, Placed, likeness
from storylint.facts.figures import Figure
from storylint.summary.body import Body, Rival

# The likeness at which a claim in the body is taken to be about the same thing, by kind. A story has few shares and
# sums of money, so these need little; it has many plain counts.
_NEEDED = {"": 2.5, "ordinal": 4.0, "version": 3.5, "clock": 2.5, "%": 1.0, "money": 1.0, "times": 1.0}
_NEEDED_OTHERWISE = 1.9
# When the body also has the summary's value, a rival must fit this much better. Past `_SURE_FIT`, none does.
_HANDICAP = 1.1
_SURE_FIT = 5.0
# What a figure is multiplied by when only its unit is mistaken for the next: days for weeks, or million for billion.
_UNIT_STEPS = frozenset({4, 7, 12, 24, 60, 1000})
_ORIGINS = frozenset({"founded", "established", "since"})


def _needed(said: Placed, agreeing: Sequence[Placed]) -> float:
    """What a rival must reach, given how well the places fit where the body agrees."""
    handicap = max((likeness(said.entry, told.entry) + _HANDICAP for told in agreeing), default=0)
    return _NEEDED.get(said.entry.kind, _NEEDED_OTHERWISE) + (handicap if handicap < _SURE_FIT else math.inf)


def _has_right_weekday(said: Placed, date: Date) -> bool:
    with suppress(ValueError):
        weekday = calendar_date(date.year or 0, min(date.months, default=0), date.day or 0).weekday()
        return said.entry.before[0] == f"{weekday} weekday"
    return False


def date_rivals(said: Placed, date: Date, is_first: bool, body: Body) -> Iterator[Rival]:
    dates = [(told, told.entry.what) for told in body.by_kind["date"] if isinstance(told.entry.what, Date)]
    years = {other.year for _, other in dates if other.year}
    has_year = not (date.year and years) or date.year in years
    agreeing = [told for told, other in dates if has_year and other.agrees(date) and (other.day or not date.day)]
    needed = _needed(said, agreeing)
    # A timeline's dates have no words around them, but a summary's first date is the day that the story tells of.
    is_the_day = is_first and date.day and not _has_right_weekday(said, date)
    has_month = not date.months or any(set(date.months) & set(other.months) for _, other in dates)
    is_background = not _ORIGINS.isdisjoint(said.prose.text[: date.start].lower().split()[-3:])
    for told, other in dates:
        if other.overlaps(date) and not other.agrees(date):
            differences = (date.day != other.day) + (date.months != other.months)
            is_close = other.day and (differences <= 1 or not has_year)
            years_off = abs(date.year - other.year) if date.year and other.year else 0
            # A year or a month that the body never gives needs few words in common with one that it does.
            is_stray = 0 < years_off <= 3 if not has_year else not (has_month or years_off) and date.day == other.day
            evidence = 2 * bool(is_the_day and is_close) + 1.9 * bool(is_stray) + 0.5 * (not has_year)
            distance = 0.01 * differences + 0.1 * min(years_off, 15) + 4 * (is_background and not date.day)
            yield likeness(said.entry, told.entry) + evidence - distance - needed, told


def _is_true_of(bound: Figure, other: Figure) -> bool:
    """For five minutes, "under ten minutes" is loose but not wrong."""
    is_within = (bound.hedge, bound.value < other.value) in (("over", True), ("under", False))
    return is_within and bound.hedge != other.hedge and bound.unit == other.unit


def _looks_like(figure: Figure, other: Figure) -> bool:
    """The same number in the next unit, or the same digits with a nought added or two of them swapped."""
    low, high = sorted((figure.value, other.value))
    if low and round(high / low) in _UNIT_STEPS and figure.text.split()[0] == other.text.split()[0]:
        return True
    ours, theirs = (sorted(re.sub(r"[^1-9]", "", f.text)) for f in (figure, other))
    return ours == theirs and len(ours) > 1 and figure.unit not in ("clock", "version")


def figure_rivals(said: Placed, figure: Figure, body: Body) -> Iterator[Rival]:
    entry = said.entry
    figures = [(told, told.entry.what) for told in body.nearest(entry) if isinstance(told.entry.what, Figure)]
    agreeing = [told for told, other in figures if figure.agrees(other) or _is_true_of(figure, other)]
    # "One node" is as often an article as a count.
    if figure.text.lower() == "one" or (not agreeing and any(map(figure.agrees, body.worked_out))):
        return
    needed = _needed(said, agreeing)
    # Where the body has few shares, or few durations in hours, each is likelier to be the one meant.
    alike = {other.value for _, other in figures if entry.kind != "seconds" or other.precision == figure.precision}
    for told, other in figures:
        is_same_rate = ("per" in entry.after[:2]) <= ("per" in told.entry.after or "a" in told.entry.after)
        if is_same_rate and not (figure.agrees(other) or _is_true_of(figure, other)):
            rarity = 0.7 / len(alike) if other.value in alike and entry.kind in HEADLINE_KINDS else 0
            resemblance = 2.5 * (not (agreeing or figure.hedge == "under") and _looks_like(figure, other))
            yield likeness(entry, told.entry) + rarity + resemblance - needed, told
