"""A sentence's points in time. A weekday, a date and a time that stand together are one stamp."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storylint.facts.clocks import Clock
from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.facts.terms import Terms

_JOINT = re.compile(
    r"[.,]? ?(?:[-–—@|(] ?)?(?:(?:on|the|of|at|morning|afternoon|evening|night|about|around|approximately|ca\."
    r"|~),? ?){0,4}",
    re.IGNORECASE,
)
_TWIN = re.compile(r" ?[(/\[] ?|,? (?:or|i\.e\.|which is|that is),? |, ")
_REACH = 160


@dataclass(slots=True, eq=False)
class Stamp:
    start: int
    end: int
    weekday: Figure | None = None
    date: Date | None = None
    clock: Clock | None = None
    # The same time in other zones, as in "09:00 PT (17:00 UTC)".
    twins: tuple[Clock, ...] = ()
    # In lower case: the words back to the stamp before, and on to the next.
    lead: str = ""
    tail: str = ""


def _part(term: object) -> str | None:
    if isinstance(term, Figure):
        return "clock" if isinstance(term, Clock) else "weekday" if term.unit == "weekday" else None
    return "date" if isinstance(term, Date) else None


def _is_twin(stamp: Stamp, term: object, gap: str) -> bool:
    if not (stamp.clock and isinstance(term, Clock) and term.zone and _TWIN.fullmatch(gap)):
        return False
    return term.zone != stamp.clock.zone and (term.value - stamp.clock.value) % 15 == 0


def _joins(stamp: Stamp, part: str, term: Figure | Date, gap: str) -> bool:
    """A lone year or month goes with no weekday and no time."""
    date = term if isinstance(term, Date) else stamp.date
    return getattr(stamp, part) is None and (date is None or bool(date.day)) and bool(_JOINT.fullmatch(gap))


def _stamps(text: Terms) -> Iterator[Stamp]:
    stamp: Stamp | None = None
    for term in text.terms:
        if not (part := _part(term)) or not isinstance(term, Figure | Date):
            continue
        gap = text.text[stamp.end : term.start] if stamp else ""
        if stamp and isinstance(term, Clock) and _is_twin(stamp, term, gap):
            stamp.twins += (term,)
        else:
            if not (stamp and _joins(stamp, part, term, gap)):
                yield from filter(None, [stamp])
                stamp = Stamp(term.start, term.end)
            setattr(stamp, part, term)
        stamp.end = term.zone_end if isinstance(term, Clock) else term.end
    yield from filter(None, [stamp])


def find_stamps(text: Terms) -> tuple[Stamp, ...]:
    stamps = tuple(_stamps(text))
    for index, stamp in enumerate(stamps):
        first = max(stamps[index - 1].end if index else 0, stamp.start - _REACH)
        last = min(stamps[index + 1].start if index + 1 < len(stamps) else len(text.text), stamp.end + _REACH)
        stamp.lead, stamp.tail = text.text[first : stamp.start].lower(), text.text[stamp.end : last].lower()
    return stamps
