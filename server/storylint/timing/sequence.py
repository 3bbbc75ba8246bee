"""A timeline's entries that break its order: some are in the wrong place, and some have the wrong date."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from storylint.facts.chronology import DAY, Event
from storylint.facts.restamp import spoken_day
from storylint.facts.timeline import Timeline
from storylint.timing.calendar import WrongDate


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


def breaks_in(timeline: Timeline) -> Iterator[Misplaced | WrongDate]:
    if not timeline.has_one_zone:
        return
    events, sign = timeline.events, -1 if timeline.is_newest_first else 1
    minutes = [sign * (event.minute // 1) for event in events]
    # Between two entries of one day, it is the entry of another day that is astray.
    trios = enumerate(zip(events, events[1:], events[2:], strict=False), 1)
    usable = sorted(
        set(range(len(events)))
        - {
            i
            for i, (above, own, below) in trios
            if above.day == below.day != own.day and _meant_day(own, above, below, sign)
        }
    )
    kept = [usable[place] for place in sorted(_in_step([minutes[index] for index in usable]))]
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
