"""Every point in time that a draft gives, with what happened then, and how far apart two of them are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from storylint.facts.chronology import DAY
from storylint.facts.clocks import HALF_DAY, Clock
from storylint.facts.figures import Interval
from storylint.facts.ledger import Ledger
from storylint.facts.moments import Moment
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.timeline import Timeline
from storylint.timing.stages import TROUBLE, Stage, field_stage, stages_in

_CLAUSE_BREAK = re.compile(r";|,? \b(?:and|but|while|whereas|then)\b")
_OPENS_CLAUSE = re.compile(r"\W*(?:(?:at|on|by|from|around|about|approximately|shortly|just|after|before|the) )*")
_ENDS = re.compile(r"(?:\b(?:until|till|to|through)|[-–—]) ?(?:about |around |approximately )?$")
_STARTS = re.compile(r"\b(?:from|since|between|starting(?: at)?) (?:about |around |approximately )?$")
# In minutes: how far out a time may be that is given as "about".
_HEDGE = 10


@dataclass(eq=False)
class Instant:
    moment: Moment
    # What happened, in the writer's words.
    words: str
    day: date | None
    # For an entry of a timeline: which, and the entry's minute on its scale.
    timeline: Timeline | None = None
    minute: float = 0.0
    # For a field such as "Detected: 09:14".
    field: Stage | None = None

    @property
    def clock(self) -> Clock | None:
        return self.moment.stamp.clock

    @property
    def opens_range(self) -> bool:
        return self.timeline is None and bool(_STARTS.search(self.moment.stamp.lead))

    @property
    def is_trouble(self) -> bool:
        return bool(TROUBLE.search(self.words.lower()))

    @cached_property
    def stages(self) -> frozenset[Stage]:
        if self.field:
            return frozenset({self.field})
        told, lead = stages_in(self.words), self.moment.stamp.lead
        if self.timeline is None and (_ENDS.search(lead) or lead == " and "):
            return frozenset({"resolved" if told & {"onset", "resolved"} or not told else "mitigated"})
        return told | {"onset"} if self.opens_range else told


@once_a_statement
def _clauses(statement: Statement) -> dict[int, str]:
    """By where each stamp starts."""
    clauses = {}
    for stamp in statement.stamps:
        before, after = _CLAUSE_BREAK.split(stamp.lead)[-1], _CLAUSE_BREAK.split(stamp.tail)[0]
        runs_on = stamp is statement.stamps[-1] or _OPENS_CLAUSE.fullmatch(before)
        clauses[stamp.start] = f"{before}{after}" if runs_on else before
    return clauses


def clause_of(moment: Moment) -> str:
    """In "We paged Ana at 9:20 and she fixed it at 9:35", each time has its own."""
    return _clauses(moment.line.statement)[moment.stamp.start]


def instants_of(ledger: Ledger, timelines: Sequence[Timeline]) -> list[Instant]:
    """In reading order."""
    entries = {
        event.moment: Instant(event.moment, event.words, event.day, timeline, event.minute)
        for timeline in timelines
        for event in timeline.events
        if not (event.moment.stamp.lead and field_stage(event.words))
    }

    def elsewhere(moment: Moment) -> Instant:
        label = moment.stamp.lead if moment.stamp.lead.strip(" ~(") else ledger.label_of(moment.line)
        is_alone = len(moment.line.statement.stamps) == 1 and len(moment.stamp.tail) < 16
        words = clause_of(moment) if label == moment.stamp.lead else f"{label} {clause_of(moment)}"
        return Instant(moment, words, moment.day, field=field_stage(label) if is_alone else None)

    return [entries.get(m) or elsewhere(m) for m in ledger.moments if m.stamp.clock or m.first]


def shifts(first: Instant, second: Instant) -> set[int]:
    """What the second's clock may be ahead of the first's."""
    one, other = (instant.clock and instant.clock.zone for instant in (first, second))
    day = next((i.day for i in (first, second) if i.day and i.moment.knows_year), None)
    if not one or not other or one.is_like(other, day):
        return {0}
    return {b - a for a in one.offsets(day) for b in other.offsets(day)}


def _minutes(first: Instant, second: Instant, a: Clock, b: Clock, near: float) -> Iterator[float]:
    if first.timeline is not None and first.timeline is second.timeline:
        yield second.minute - first.minute
        return
    gap, named = b.value - a.value, (first.moment.stamp.weekday, second.moment.stamp.weekday)
    # Beside 16:00, 10:00 is in the morning.
    is_vague = all(clock.is_vague or clock.text[-1:].lower() in "m.k" for clock in (a, b)) and (
        a.is_vague or b.is_vague
    )
    turns = (0, HALF_DAY, -HALF_DAY) if is_vague else (0,)
    if first.day and second.day:
        yield from (gap + DAY * (second.day - first.day).days + turn for turn in turns)
    elif named[0] and named[1]:
        yield from (gap + DAY * ((named[1].value - named[0].value) % 7) + turn for turn in turns)
    else:
        gaps = sorted({(gap + turn) % DAY for turn in turns})
        yield from gaps
        # With no dates, whole days may lie between.
        yield from (own + DAY * round((near - own) / DAY) for own in gaps if near > DAY)


def elapsed(first: Instant, second: Instant, near: float = 0) -> list[Interval]:
    """The seconds from one to the other under each reading, the likeliest first. `near` is what a writer claims."""
    a, b = first.clock, second.clock
    if a and b:
        if not (a.zone and b.zone) and any(i.timeline and not i.timeline.has_one_zone for i in (first, second)):
            return []
        slack = 1 + _HEDGE * (bool(a.hedge) + bool(b.hedge))
        gaps = [gap - shift for gap in _minutes(first, second, a, b, near / 60) for shift in shifts(first, second)]
        return [Interval(gap - slack, gap + slack).times(60) for gap in gaps if gap >= 0]
    starts = (first.day, first.day) if first.day else (first.moment.first, first.moment.last)
    ends = (second.day, second.day) if second.day else (second.moment.first, second.moment.last)
    if not (starts[0] and starts[1] and ends[0] and ends[1]) or ends[1] < starts[0]:
        return []
    # Both days may be counted, or only the nights between.
    return [Interval((ends[0] - starts[1]).days - 1, (ends[1] - starts[0]).days + 1).times(60 * DAY)]


def length_between(first: Instant, second: Instant) -> float | None:
    """In seconds, by the likeliest reading."""
    readings = elapsed(first, second)
    return (readings[0].low + readings[0].high) / 2 if readings else None
