"""When a timeline's entries happened. They take their day from those above, and pass midnight without saying so."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from storylint.facts.clocks import HALF_DAY, Clock
from storylint.facts.moments import Moment

DAY = 2 * HALF_DAY
# A time this much before the entry above is on the next day. A smaller step back is an entry out of place.
_OVERNIGHT = 6 * 60
_NEXT_DAY = re.compile(r"\b(?:next|following) (?:day|morning)\b|\+ ?1\b|\bday 2\b", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Event:
    moment: Moment
    # What gives its day: the same stamp, another cell of its row, or a heading above.
    dated: Moment
    words: str
    first_block: int
    last_block: int
    # On one scale for its timeline, by the clock that it is written in.
    minute: float = 0.0
    # Whether that scale is the calendar's, so that `day` is right.
    is_dated: bool = False

    @property
    def clock(self) -> Clock | None:
        return self.moment.stamp.clock

    @property
    def day(self) -> date | None:
        return date.fromordinal(int(self.minute // DAY)) if self.is_dated else None


def _step(above: Event, below: Event) -> int:
    """1 forward in time, and -1 back."""
    first, second = above.dated.first, below.dated.first
    if first and second and first != second:
        return 1 if first < second else -1
    one, other = above.dated.stamp.weekday, below.dated.stamp.weekday
    if one and other and one.value != other.value and not (first and second):
        return 1 if (other.value - one.value) % 7 <= 4 else -1
    if not (above.clock and below.clock):
        return 0
    turn = HALF_DAY if above.clock.is_vague and below.clock.is_vague else DAY
    gap = (below.clock.value - above.clock.value) % turn
    return 0 if not gap else 1 if gap <= 0.7 * turn else -1


def _is_twelve_hour(events: list[Event]) -> bool:
    """Beside 14:05 or 09:00, 10:25 is in the morning."""
    clocks = [event.clock for event in events if event.clock and not event.clock.is_vague]
    return all(re.search(r"[a-gi-z]", clock.text, re.IGNORECASE) for clock in clocks)


def _is_same_day(events: list[Event], index: int) -> bool:
    """After a long step back: do the other entries show that one is merely misplaced?"""
    times = [event.clock.value if event.clock else -1 for event in events[max(index - 2, 0) : index + 3]]
    if index < 2 or len(times) < 4:
        return False
    earlier, above, own, below = times[:4]
    return 0 < above - own < HALF_DAY and (
        0 <= below - above < HALF_DAY / 4 or (earlier <= own <= below and len(times) == 5)
    )


def _after(events: list[Event], index: int, clock: Clock, last: float, turn: int) -> float:
    leeway = _OVERNIGHT * turn / DAY
    if _NEXT_DAY.search(f"{events[index].moment.stamp.tail[:30]} {events[index].words[:30]}"):
        leeway = -1
    elif turn == DAY and _is_same_day(events, index):
        leeway = HALF_DAY
    return last - leeway + (clock.value - last + leeway) % turn


def _walk(events: list[Event]) -> None:
    is_twelve_hour = _is_twelve_hour(events)
    start = next((event.dated.first for event in events if event.dated.first), None)
    # A day that is named only when the clock has gone round is the second.
    for above, below in pairwise(events):
        if above.dated.first or below.dated.first:
            is_second = not above.dated.first and above.clock and below.clock and below.clock.value < above.clock.value
            start = start - timedelta(1) if start and is_second else start
            break
    last: float | None = None
    weekday = None
    for index, event in enumerate(events):
        clock, day, named = event.clock, event.dated.first, event.dated.stamp.weekday
        is_vague = bool(clock and clock.is_vague and is_twelve_hour)
        time = clock.value if clock else 0
        if day:
            event.minute, weekday = day.toordinal() * DAY + time, day.weekday()
            event.minute += HALF_DAY * (is_vague and last is not None and last - HALF_DAY < event.minute < last - 180)
        elif last is None:
            event.minute = (start.toordinal() if start else 7) * DAY + time
        elif named and weekday is not None:
            # Up to two days back is a slip, and more is next week.
            event.minute = (last // DAY + (named.value - weekday + 2) % 7 - 2) * DAY + time
        else:
            event.minute = _after(events, index, clock, last, HALF_DAY if is_vague else DAY) if clock else last
        if named and not day:
            weekday = int(named.value)
        elif weekday is not None and last is not None and not day:
            weekday = int(weekday + event.minute // DAY - last // DAY) % 7
        event.is_dated = bool(day) or (index > 0 and events[index - 1].is_dated)
        last = event.minute


def place_in_time(events: list[Event]) -> tuple[list[Event], bool]:
    """Those that can be placed, and whether the newest is first."""
    # Whichever day 03/04 is, entries that all have it are on one day.
    is_one_day = len({event.dated.date_text for event in events} - {""}) == 1
    events = [e for e in events if e.dated.first or not e.dated.stamp.date or (is_one_day and e.dated.is_unsure)]
    steps = [_step(*pair) for pair in pairwise(events)]
    is_newest_first = sum(steps) < 0
    if is_newest_first:
        # A day's heading stands above its latest entry, and holds for those below.
        for above, below in pairwise(events):
            if above.dated is not above.moment and not below.dated.stamp.date:
                below.dated = above.dated
    _walk(events[::-1] if is_newest_first else events)
    return events, is_newest_first
