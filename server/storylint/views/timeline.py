"""An incident's timeline as the panel tells it: its entries, and how long it took to detect and to resolve."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storylint.document import Span
from storylint.facts.chronology import DAY, Event
from storylint.facts.moments import Moment
from storylint.facts.rewrite import spoken_length
from storylint.facts.timeline import Timeline
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.instants import Instant, elapsed, length_between
from storylint.views.wording import excerpt

# In minutes. On a shorter scale, an entry that gives only its day could be anywhere.
_LONG = 5 * DAY


@dataclass(eq=False)
class Entry:
    time: str
    # Its day, such as "3 May", if that is known.
    day: str
    words: str
    span: Span
    # Where its sentence or cell starts.
    anchor: int
    # On the timeline's scale. None where it has no sure place.
    minute: float | None = None
    # `began`, `detected`, `mitigated` or `resolved`.
    stage: str = ""
    is_marked: bool = False


@dataclass(frozen=True)
class Length:
    # `detect`, `mitigate` or `resolve`.
    kind: str
    words: str
    start: Entry
    end: Entry


@dataclass(frozen=True)
class Incident:
    # As they are listed, but with the oldest first.
    entries: list[Entry]
    lengths: list[Length]
    has_one_zone: bool

    @property
    def has_days(self) -> bool:
        ends = (entry for length in self.lengths for entry in (length.start, length.end))
        return len({entry.day for entry in (*self.entries, *ends)} - {""}) > 1


def spoken_span(seconds: float) -> str:
    return spoken_length(seconds, largest=60 * DAY if seconds >= 2 * 60 * DAY else 3600)


def _entry(moment: Moment, words: str, day: str) -> Entry:
    clock, prose = moment.stamp.clock, moment.line.prose
    time = prose.text[clock.start : max(clock.zone_end, clock.end)] if clock else moment.text
    return Entry(time, day if clock else "", excerpt(words.strip(" ,:"), 80), moment.span, prose.start)


def _day(at: Event | Instant) -> str:
    return f"{at.day.day} {at.day:%b}" if at.day else ""


def _entries(analysis: Analysis, timeline: Timeline, marked: set[int]) -> dict[Moment, Entry]:
    events = timeline.oldest_first
    misdated = {found.moment for found in analysis.course.breaks if isinstance(found, WrongDate)}
    minutes = [event.minute for event in events if event.dated not in misdated]
    is_long = max(minutes, default=0) - min(minutes, default=0) >= _LONG or not timeline.has_times
    blocks, entries = analysis.document.blocks, {}
    for event in events:
        entry = entries[event.moment] = _entry(event.moment, event.words, _day(event))
        entry.span = Span(blocks[event.first_block].start, blocks[event.last_block].end)
        entry.is_marked = not marked.isdisjoint(range(event.first_block, event.last_block + 1))
        is_placed = event.clock or (is_long and event.dated.day)
        if timeline.has_one_zone and is_placed and event.dated not in misdated:
            entry.minute = event.minute
    return entries


def _is_sure(course: Course, first: Instant, last: Instant) -> bool:
    """Across zones, the clocks alone may not say which entry is first, or how far apart two are."""
    timeline = course.timeline
    # A time in the prose that lacks the entry's day or zone, or adds one, may be on another clock.
    is_told = not (first.timeline or first.field) and last.timeline
    if is_told and len({(bool(i.day), bool(i.clock and i.clock.zone)) for i in (first, last)}) > 1:
        return False
    if not timeline or timeline.has_one_zone or not (first.timeline or last.timeline):
        return True
    return timeline.oldest_first == timeline.in_order and len(elapsed(first, last)) == 1


def _lengths(course: Course, entries: dict[Moment, Entry]) -> Iterator[Length]:
    def entry(instant: Instant, stage: str) -> Entry:
        if instant.moment not in entries:
            words = "" if instant.field else instant.moment.line.prose.text
            entries[instant.moment] = _entry(instant.moment, words, _day(instant))
        entries[instant.moment].stage = stage
        return entries[instant.moment]

    is_resolved = course.end and "resolved" in course.end.stages
    for kind, first, last, stage in (
        ("detect", course.onset, course.detected, "detected"),
        ("resolve", course.start, course.end, "resolved")
        if is_resolved
        else ("mitigate", course.start, course.end, "mitigated"),
    ):
        if first and last and _is_sure(course, first, last) and (seconds := length_between(first, last)):
            start = entry(first, "began" if first is course.onset else "detected")
            yield Length(kind, spoken_span(seconds), start, entry(last, stage))


def _place_ends(course: Course, entries: dict[Moment, Entry]) -> None:
    """A start or an end that is told outside the timeline is placed by its distance from an entry."""
    placed = [i for i in course.entries if i.timeline and entries[i.moment].minute is not None]
    for instant in filter(None, (course.onset, course.detected, course.end)) if placed else ():
        if (entry := entries.get(instant.moment)) and instant.timeline is not course.timeline:
            gaps = (
                (gap, other.minute + sign * gap / 60)
                for other in placed
                for sign, gap in ((1, length_between(other, instant)), (-1, length_between(instant, other)))
                if gap is not None
            )
            entry.minute = min(gaps, default=(0, None))[1]


def incident(analysis: Analysis, findings: Sequence[Finding]) -> Incident | None:
    if not (analysis.is_story and analysis.plot.is_repair):
        return None
    course, blocks = analysis.course, analysis.document.blocks
    timeline = course.timeline or max(analysis.timelines, key=lambda own: len(own.events), default=None)
    starts = [block.start for block in blocks]
    marked = {bisect_right(starts, f.start) - 1 for f in findings if f.rule in ("time/order", "time/date")}
    entries = _entries(analysis, timeline, marked) if timeline else {}
    listed = list(entries.values())
    lengths = list(_lengths(course, entries))
    _place_ends(course, entries)
    return Incident(listed, lengths, not timeline or timeline.has_one_zone) if entries else None
