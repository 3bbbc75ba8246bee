"""A time in the prose, or in a box of key times, that the timeline gives otherwise."""

import re
from collections.abc import Iterator, Sequence

from storylint.facts.chronology import DAY
from storylint.facts.clocks import HALF_DAY
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant, shifts
from storylint.timing.naming import is_retold, named_by, telling_stems
from storylint.timing.stages import Stage, field_stage, names_only_a_stage

_WORDING: dict[Stage, str] = {
    "onset": "The incident began",
    "detected": "The incident was detected",
    "declared": "The incident was declared",
    "mitigated": "The incident was mended",
    "resolved": "The incident was resolved",
}
_ANOTHER = re.compile(
    r"\b(?:second|third|next|other|another|again|each|every|daily|nightly|usual\w*|planned|due|schedul\w+|expect\w*"
    r"|will|would|should|could have|if|previous\w*|earlier|later|similar|last|not|before|after|some|most|partial\w*)\b"
)
_PAPERWORK = re.compile(r"\b(?:open|rais|report|clos)")
_BOUND = re.compile(r"\b(?:by|before|after|until|since) $")
_ASIDE = re.compile(r", (?:which|\w+ing)\b")
_HEAD = re.compile(r"[.,;(]| (?:in|on|by|via|with) ")
# In minutes. Two clocks, or a deed and its effect, may differ by the least; past the most, it is another event.
_LEAST, _MOST = 4, 180
_MOST_TIMES = 120


def _apart(told: Instant, entry: Instant) -> float:
    """In minutes, by the kindest reading of their clocks."""
    if not (told.clock and entry.clock):
        return DAY
    turn = HALF_DAY if told.clock.is_vague or entry.clock.is_vague else DAY
    gaps = ((entry.clock.value - told.clock.value - shift) % turn for shift in shifts(told, entry))
    return min(min(gap, turn - gap) for gap in gaps)


def _leeway(told: Instant, entry: Instant) -> float:
    clocks = [clock for clock in (told.clock, entry.clock) if clock]
    if any(clock.hedge or clock.value % 60 == 0 for clock in clocks):
        return 20
    is_loose = _BOUND.search(told.moment.stamp.lead) or any(clock.value % 15 == 0 for clock in clocks)
    return 10 if is_loose else _LEAST


def _is_borne_out(told: Instant, rivals: Sequence[Instant], others: Sequence[Instant]) -> bool:
    """By the same event, give or take; or by any other, since the writer may have counted from that."""
    is_round = bool(told.clock and (told.clock.hedge or told.clock.value % 5 == 0))
    is_near = any(_apart(told, entry) <= _leeway(told, entry) for entry in (others if is_round else rivals))
    return is_near or any(_apart(told, other) <= 1 for other in others)


def _may_be_zones_apart(told: Instant, entry: Instant, course: Course) -> bool:
    has_zones = len({i.clock.zone.key for i in course.timed if i.clock and i.clock.zone}) > 1
    hours, minutes = divmod(_apart(told, entry) + 2, 60)
    return minutes <= 4 and (hours > 1 or has_zones)


def _stage_of(told: Instant, course: Course) -> Stage | None:
    """The stage of the whole incident that it gives, and not that of some part."""
    if told.field:
        return told.field
    own = course.by_line[told.moment.line.index]
    if len(own) == 2 and own[0].opens_range and "resolved" in own[1].stages:
        # One end that the timeline bears out shows that the range is the incident's.
        other, stage = (own[1], "resolved") if told is own[0] else (own[0], "onset")
        is_anchored = any(stage in entry.stages and _apart(other, entry) < 1 for entry in course.entries)
        return ("onset" if told is own[0] else "resolved") if is_anchored else None
    is_plain = len(told.stages) == 1 and names_only_a_stage(telling_stems(told.words))
    return next(iter(told.stages)) if is_plain and "mitigated" not in told.stages else None


def _rivals(told: Instant, entries: Sequence[Instant], course: Course) -> tuple[str, list[Instant]]:
    """What happened, and the entries that tell of the same."""
    if stage := _stage_of(told, course):
        if stage == "onset":
            onsets = [e for e in entries[:3] if e.is_trouble and e.stages == {"onset"} and "detected" not in e.stages]
            return _WORDING[stage], onsets[:1]
        # A ticket is opened, reported or closed in its own time, so only an entry that says so is of the same event.
        paperwork = _PAPERWORK.search(told.words.lower())
        alike = (entry for entry in entries if not paperwork or paperwork[0] in entry.words.lower())
        return _WORDING[stage], [entry for entry in alike if stage in entry.stages]
    words = _ASIDE.split(told.words)[0]
    named = named_by(words, entries)
    return "This happened", named if len(named) == 1 and is_retold(words, named[0]) else []


def _named_outright(field: Instant, entries: Sequence[Instant]) -> Instant | None:
    """As in "13:11 Incident resolved", under a box that says "Resolved: 11:21"."""
    exact = [entry for entry in entries if field_stage(_HEAD.split(entry.words)[0]) == field.field]
    return exact[0] if len(exact) == 1 and _apart(field, exact[0]) > 2 else None


def _two_times(what: str, told: Instant, entry: Instant) -> WrongDate:
    why = f"{what} at {told.moment.text} here, and at {entry.moment.text} in the timeline."
    return WrongDate(told.moment, why, rival=entry.moment, is_either=True, is_of_time=True)


def _contradiction(
    told: Instant, entries: Sequence[Instant], inside: Sequence[Instant], course: Course
) -> WrongDate | None:
    if told.field and told is course.fields[told.field] and (entry := _named_outright(told, entries)):
        return _two_times(_WORDING[told.field], told, entry)
    # A time that opens its line is an entry of some other list.
    if _ANOTHER.search(told.words.lower()) or not (told.field or told.moment.stamp.lead):
        return None
    what, rivals = _rivals(told, entries, course)
    if not rivals or _is_borne_out(told, rivals, inside) or any(_may_be_zones_apart(told, e, course) for e in rivals):
        return None
    nearest = min(rivals, key=lambda rival: _apart(told, rival))
    return _two_times(what, told, nearest) if _apart(told, nearest) <= _MOST else None


def retold_times(course: Course) -> Iterator[WrongDate]:
    timeline = course.timeline
    if not timeline or not timeline.has_one_zone:
        return
    spans = [range(own.events[0].first_block, own.events[-1].last_block + 2) for own in course.timelines]
    inside = [i for i in course.timed[:_MOST_TIMES] if not i.field and any(i.moment.line.block in s for s in spans)]
    for told in course.timed[:_MOST_TIMES] if len(course.entries) < _MOST_TIMES else ():
        if told.timeline or told in inside or getattr(told.moment.line.prose, "kind", "") == "quote":
            continue
        entries = [entry for entry in course.entries if not (told.day and entry.day) or told.day == entry.day]
        if found := _contradiction(told, entries, inside, course):
            yield found
