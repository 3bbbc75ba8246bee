"""A timeline's entries that break its order: some are in the wrong place, and some have the wrong date."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from storylint.facts.chronology import DAY, Event, place_in_time
from storylint.facts.moments import Moment, day_or_none
from storylint.facts.restamp import spoken_day
from storylint.facts.timeline import Timeline
from storylint.timing.calendar import WrongDate

_ALMOST_A_YEAR = 334


class Misplaced(NamedTuple):
    timeline: Timeline
    event: Event
    # The neighbour that it is out of order with, and the entry that it should follow or else precede.
    neighbour: Event
    anchor: Event
    is_after: bool


def _in_step(minutes: Sequence[float]) -> set[int]:
    """The longest run that never goes back. Of two that are swapped, the first listed stays."""
    tails: list[float] = []
    lengths = []
    for minute in reversed(minutes):
        place = bisect_right(tails, -minute)
        tails[place : place + 1] = [-minute]
        lengths.append(place + 1)
    kept, wanted, last = set(), len(tails), -float("inf")
    for index, length in enumerate(reversed(lengths)):
        if length == wanted and minutes[index] >= last:
            kept.add(index)
            wanted, last = wanted - 1, minutes[index]
    return kept


def _is_comparable(event: Event, other: Event) -> bool:
    """An entry with only a day may be at any time of it, and "about 14:00" may be a little after."""
    if not (event.clock and other.clock):
        first, last = sorted((event, other), key=lambda own: own.minute)
        return (first.dated.last or first.day or date.min) < (last.day or date.min)
    return abs(event.minute - other.minute) > 10 * bool(event.clock.hedge or other.clock.hedge)


def _meant_day(event: Event, above: Event | None, below: Event | None, sign: int) -> date | None:
    """A neighbour's, if that differs in only its day, month or year, and puts the entry in order."""
    own, time = event.day, event.minute % DAY
    if not (own and event.dated.stamp.date and event.dated.line.block >= event.first_block):
        return None
    for neighbour in filter(None, (above, below)):
        if day := neighbour.day:
            meant = (
                day
                if (own.month, own.day) == (day.month, day.day) or own.year == day.year
                else own.replace(year=day.year, day=min(own.day, 28))
            )
            differences = (own.year != meant.year) + (own.month != meant.month) + (own.day != meant.day)
            minute = sign * (meant.toordinal() * DAY + time)
            fits = (not above or sign * above.minute <= minute) and (not below or minute <= sign * below.minute)
            is_far = abs((own - meant).days) > 3 or bool(above and below and above.day == below.day)
            if differences == 1 and fits and is_far and (event.clock or own.year != meant.year):
                return meant
    return None


def _days(timeline: Timeline) -> list[tuple[Moment, date]]:
    """Each date that is written, in what should be the order of time."""
    events = timeline.oldest_first
    return [(dated, dated.day) for dated in dict.fromkeys(event.dated for event in events) if dated.day]


def _misyeared(timeline: Timeline, usual_year: int) -> Iterator[WrongDate]:
    """Where the time goes back by about a year, the dates on one side are in the wrong one."""
    days = _days(timeline)
    for place, ((above, first), (below, second)) in enumerate(pairwise(days), 1):
        if above.has_year and below.has_year and _ALMOST_A_YEAR <= (first - second).days <= 366:
            is_above = second.year == usual_year != first.year
            side, edge, rival, step = (days[:place], first, below, -1) if is_above else (days[place:], second, above, 1)
            for dated, day in side:
                meant = day_or_none(day.year + step, day.month, day.day)
                if meant and dated.has_year and abs(day - edge) <= timedelta(31):
                    why = f"The entries beside this one put it on {spoken_day(meant)}."
                    yield WrongDate(dated, why, (meant,), rival=rival)
            return


def _misheaded(timeline: Timeline) -> Iterator[WrongDate]:
    """One day's heading that goes back, among others that go on."""
    headings = {event.dated for event in timeline.events if event.dated.line.block < event.first_block}
    days = [(dated, day) for dated, day in _days(timeline) if dated in headings]
    back = [place for place in range(1, len(days)) if days[place][1] < days[place - 1][1]]
    if len(back) == 1 and len(days) > 2:
        (above, first), (below, _) = days[back[0] - 1 : back[0] + 1]
        yield WrongDate(below, f"{below.text} is listed after {above.text}.", (first + timedelta(1),), rival=above)


def _in_order(events: Sequence[Event], minutes: Sequence[float], sign: int) -> list[int]:
    # Between two entries of one day, it is the entry of another day that is astray.
    trios = enumerate(zip(events, events[1:], events[2:], strict=False), 1)
    misdated = {
        index
        for index, (above, own, below) in trios
        if above.day == below.day != own.day and _meant_day(own, above, below, sign)
    }
    usable = [index for index in range(len(events)) if index not in misdated]
    return [usable[place] for place in sorted(_in_step([minutes[index] for index in usable]))]


def _strays(timeline: Timeline) -> Iterator[Misplaced | WrongDate]:
    events, sign = timeline.events, -1 if timeline.is_newest_first else 1
    minutes = [sign * (event.minute // 1) for event in events]
    kept = _in_order(events, minutes, sign)
    # Where a third are out of order, it is not meant to be in order.
    if len(events) < 3 or 3 * len(kept) < 2 * len(events):
        return
    times = [minutes[index] for index in kept]
    strays = set(range(len(events))) - set(kept)
    for index in sorted(strays):
        event, place = events[index], bisect_right(kept, index)
        above, below = (events[kept[at]] if 0 <= at < len(kept) else None for at in (place - 1, place))
        neighbour = above if above and minutes[index] < times[place - 1] else below
        if not neighbour or not _is_comparable(event, neighbour):
            continue
        if meant := _meant_day(event, above, below, sign):
            why = f"The entries beside this one put it on {spoken_day(meant, with_year=event.dated.has_year)}."
            yield WrongDate(event.dated, why, (meant,), rival=neighbour.dated)
        # Several together are one slip, which is marked where the time goes back.
        elif index + (1 if neighbour is below else -1) not in strays:
            home = bisect_right(times, minutes[index])
            yield Misplaced(timeline, event, neighbour, events[kept[max(home - 1, 0)]], home > 0)


def _strays_in_usual_zone(timeline: Timeline) -> Iterator[Misplaced]:
    """Zones are often misnamed, so only the entries that name the same one are compared."""
    zones = [event.clock.zone if event.clock else None for event in timeline.events]
    usual = Counter(filter(None, zones)).most_common(1)[0][0]
    originals = {replace(event): event for event, zone in zip(timeline.events, zones, strict=True) if zone == usual}
    for found in _strays(Timeline(*place_in_time(list(originals)), has_one_zone=True)):
        if isinstance(found, Misplaced):
            event, neighbour, anchor = (originals[own] for own in (found.event, found.neighbour, found.anchor))
            yield Misplaced(timeline, event, neighbour, anchor, found.is_after)


def breaks_in(timeline: Timeline, usual_year: int) -> list[Misplaced | WrongDate]:
    """A wrong date puts many entries out of order, so it is marked alone."""
    if misdated := [*_misyeared(timeline, usual_year)] or [*_misheaded(timeline)]:
        return [*misdated]
    return [*_strays(timeline)] if timeline.has_one_zone else [*_strays_in_usual_zone(timeline)]
