"""The dates in the body that differ from one in the summary, and may be of the same event."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from storylint.facts.dates import Date
from storylint.facts.entries import likeness
from storylint.facts.ledger import Ledger
from storylint.summary.body import Body
from storylint.summary.figure_rivals import needed_for
from storylint.summary.forms import is_diary_date
from storylint.summary.mentions import Mention, Rival, mentions_in

_NEXT_DAY = re.compile(r"\b(?:(?:next|following) (?:day|morning)|overnight|a day later)\b", re.IGNORECASE)
_ORIGINS = frozenset({"founded", "established", "since"})


def date_of(mention: Mention, ledger: Ledger) -> Date | None:
    """With 03/04 read as the rest of the document reads it. It stays ambiguous where nothing tells."""
    date = mention.entry.what
    if not isinstance(date, Date):
        return None
    if not date.could_swap:
        return date
    stamp = mention.stamp
    day = next((moment.day for moment in ledger.moments if moment.stamp is stamp), None)
    return (
        replace(date, months=(day.month,), day=day.day, is_ambiguous=False) if day else replace(date, is_ambiguous=True)
    )


def _dates(said: Date, body: Body) -> list[tuple[Mention, Date]]:
    """The title vouches for no date. But where only it gives the day, the summary must not give another."""
    dates = [(told, date) for told in body.of_kind("date") if (date := date_of(told, body.ledger))]
    titled = mentions_in(filter(None, [body.halves.title]))
    in_title = [(told, date) for told in titled if (date := date_of(told, body.ledger)) and date.day]
    is_told = any(date.day and date.agrees(said) and date.detail >= said.detail for _, date in dates)
    return dates if is_told else dates + [(told, date) for told, date in in_title if not date.agrees(said)]


def _is_in_title(said: Date, body: Body) -> bool:
    entries = body.halves.title.statement.entries if body.halves.title else ()
    return any(isinstance(entry.what, Date) and entry.what.day and entry.what.agrees(said) for entry in entries)


def date_rivals(said: Mention, is_first: bool, body: Body) -> Iterator[Rival]:
    if not (date := date_of(said, body.ledger)):
        return
    dates = _dates(date, body)
    years = {other.year for _, other in dates if other.year}
    has_year = not (date.year and years) or date.year in years
    agreeing = [told for told, other in dates if has_year and other.agrees(date) and (other.day or not date.day)]
    # A due date on the same day is chance, unless the words agree too.
    words = said.entry.around.keys()
    agreeing = [told for told in agreeing if words & told.entry.around or not is_diary_date(told, body.ledger)]
    needed = needed_for("date", [likeness(said.entry, told.entry) for told in agreeing])
    has_month = not date.months or any(set(date.months) & set(other.months) for _, other in dates)
    is_background = not _ORIGINS.isdisjoint(said.line.prose.text[: date.start].lower().split()[-3:])
    runs_on = any(_NEXT_DAY.search(line.prose.text) for line in body.halves.summary)
    is_repeated = _is_in_title(date, body)
    for told, other in dates:
        if other.overlaps(date) and not other.agrees(date) and not other.is_ambiguous:
            differences = (date.day != other.day) + (date.months != other.months)
            # A timeline's dates have no words around them, but a summary's first is the day that the story tells of.
            is_the_day = is_first and date.day and other.day and (differences <= 1 or not has_year)
            is_the_day = is_the_day and not (runs_on and has_year and (other.day or 0) - 1 in (date.day, 0))
            years_off = abs(date.year - other.year) if date.year and other.year else 0
            # A year or a month that the body never gives needs few words in common with one that it does.
            is_stray = 0 < years_off <= 3 if not has_year else not (has_month or years_off) and date.day == other.day
            # In words of likeness. Small distances only choose the nearest date; a founding year is all but exempt.
            evidence = 2 * bool(is_the_day) + 1.9 * bool(is_stray) + 0.5 * (not has_year)
            distance = 0.01 * differences + 0.1 * min(years_off, 15) + 4 * (is_background and not date.day)
            merit = likeness(said.entry, told.entry) + evidence - distance - needed
            # Under a dated title, a body need only date what happened on other days.
            merit -= 0.5 * (is_repeated and told is not dates[0][0])
            if merit >= 0 and not is_diary_date(told, body.ledger):
                # The body's word comes before the title's, unless the title differs only in its year.
                yield (0 if differences else math.inf) if told.line is body.halves.title else merit, told
