"""Finds a document's timelines: lists, tables and runs of headings or paragraphs whose entries open with a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.facts.chronology import Event, place_in_time
from storylint.facts.ledger import Ledger
from storylint.facts.moments import Moment

TIMELINE_HEADING = re.compile(r".*\b(time ?line|chronology|sequence of events)\b", re.IGNORECASE)
_OPENS = re.compile(r"\W*(?:(?:ca|c|approx|approximately|about|around|circa)\W+)?")
_AT = re.compile(r"\W*(?:at|by|from) (?:about |around )?")
_STATUS = re.compile(r"\W*(?:resolved|monitoring|identified|investigating|update[ \d]*|completed|mitigated|posted)\W+")
_ONLY_A_DAY = re.compile(r"\W*(?:(?:date|day(?: \d+)?|timeline|on)\W+)?")
_AFTER_A_DAY = re.compile(r"\W*(?:\(.*\)|all times.*)?\W*")
_PLAN = re.compile(r"action|follow|next|plan|due|deadline|remedi|prevent|commit|will|to ?do|refer", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-–—]|to) ?")
# The time is in one of a table's first columns.
_TIME_COLUMNS = 3
_LONGEST_LABEL = 60


class Timeline(NamedTuple):
    # As they are written.
    events: list[Event]
    is_newest_first: bool
    has_one_zone: bool

    @property
    def in_order(self) -> list[Event]:
        return sorted(self.events, key=lambda event: event.minute)

    @property
    def has_times(self) -> bool:
        return any(event.clock for event in self.events)


@dataclass
class _Run:
    kind: str
    depth: int
    is_headed: bool
    events: list[Event] = field(default_factory=list)


def _is_alone(moment: Moment) -> bool:
    """Is the stamp all that its cell says?"""
    return bool(_OPENS.fullmatch(moment.stamp.lead)) and len(moment.stamp.tail) <= 12


def _is_day_marker(moment: Moment) -> bool:
    stamp = moment.stamp
    is_day = not stamp.clock and bool(stamp.weekday or (stamp.date and stamp.date.day))
    is_only = len(moment.line.statement.stamps) == 1 and _ONLY_A_DAY.fullmatch(stamp.lead)
    return is_day and bool(is_only and _AFTER_A_DAY.fullmatch(stamp.tail))


def _openings(ledger: Ledger) -> dict[int, Moment]:
    """For each block that opens with a stamp, that stamp."""
    found = {}
    for moment in ledger.moments:
        line, stamp = moment.line, moment.stamp
        is_first = stamp is line.statement.stamps[0] and (
            not line.index or ledger.lines[line.index - 1].block != line.block
        )
        is_point = stamp.clock or stamp.weekday or (stamp.date and stamp.date.months)
        opens = (
            _OPENS.fullmatch(stamp.lead) or (stamp.clock and _STATUS.fullmatch(stamp.lead)) or _is_day_marker(moment)
        )
        # In prose, a later paragraph may go back in time.
        is_item = line.block >= 0 and ledger.document.blocks[line.block].kind == "item"
        is_at = is_item and stamp.clock and _AT.fullmatch(stamp.lead)
        if is_first and is_point and (opens or is_at) and line.block >= 0:
            found[line.block] = moment
    return found


def _row_event(ledger: Ledger, block: int, openings: dict[int, Moment], is_headed: bool) -> Event | None:
    """For the first cell of a row."""
    _, row, column = ledger.cells[block]
    cells = list(row.values())
    moments = [openings[cell] for cell in cells[:_TIME_COLUMNS] if cell in openings and _is_alone(openings[cell])]
    if column != min(row) or not moments:
        return None
    timed = next((moment for moment in moments if moment.stamp.clock), moments[0])
    dated = next((moment for moment in moments if moment.stamp.date), None)
    # "Detected | 09:14" is one of a box of facts, which keep no order.
    if moments[0].line.block != block and (not timed.stamp.clock or (len(cells) == 2 and not is_headed)):
        return None
    words = " ".join(ledger.text_of(cell) for cell in cells if all(m.line.block != cell for m in moments))
    return Event(timed, dated or timed, words, cells[0], cells[-1])


def _block_event(ledger: Ledger, block: int, moment: Moment) -> Event:
    stamp, text = moment.stamp, ledger.text_of(block)
    stamps = moment.line.statement.stamps
    end = stamps[1].end if len(stamps) > 1 and _RANGE.fullmatch(stamp.tail) else stamp.end
    words = text[end:].lstrip(" :–—-|])*.,")
    if _STATUS.fullmatch(stamp.lead):
        words = f"{text[: stamp.start].strip(' ,:–—-(')}. {words}"
    if len(words) < 16 and ledger.document.blocks[block].kind in ("heading", "paragraph"):
        following = ledger.by_block.get(block + 1, [])
        if following and not (following[0].statement.stamps and following[0].statement.stamps[0].start < 2):
            words = f"{words} {ledger.text_of(block + 1)}".strip()
    return Event(moment, moment, words, block, block)


class _Walker:
    """Goes through the blocks, and parts the entries into runs that are meant to be in order."""

    def __init__(self, ledger: Ledger, openings: dict[int, Moment]) -> None:
        self.ledger, self.openings = ledger, openings
        self.runs: list[_Run] = []
        self.open: list[_Run] = []
        self.day: Moment | None = None
        # The level of the heading that says "Timeline", while its section lasts.
        self.headed_at = 0

    def close(self, deeper_than: int = -1, sparing: str = "") -> None:
        self.open = [run for run in self.open if run.depth <= deeper_than or run.kind == sparing]

    def add(self, event: Event, kind: str, depth: int) -> None:
        run = next((run for run in self.open if (run.kind, run.depth) == (kind, depth)), None)
        if run is None:
            run = _Run(kind, depth, bool(self.headed_at))
            self.runs.append(run)
            self.open.append(run)
        if self.day and not event.dated.stamp.date:
            event.dated = self.day
        self.day = None
        run.events.append(event)

    def pass_heading(self, index: int) -> None:
        heading = self.ledger.by_block[index][0].prose
        level = getattr(heading, "level", 0)
        if TIMELINE_HEADING.match(heading.text):
            self.headed_at = level
        elif level <= self.headed_at:
            self.headed_at = 0
        self.close()
        self.day = None

    def visit(self, index: int) -> None:
        ledger = self.ledger
        block, moment = ledger.document.blocks[index], self.openings.get(index)
        depth = (
            1 + len(margin := ledger.document.text[block.line : block.start]) - len(margin.lstrip())
            if block.kind == "item"
            else 1
        )
        if index in ledger.cells:
            if event := _row_event(ledger, index, self.openings, bool(self.headed_at)):
                self.add(event, "cell", 1)
            elif ledger.cells[index][1] is ledger.cells[index][0].header and not self.day:
                self.close(0)
        elif moment and _is_day_marker(moment):
            self.day = moment
        elif moment:
            self.close(0 if block.kind == "heading" else depth)
            self.add(_block_event(ledger, index, moment), block.kind, 0 if block.kind == "heading" else depth)
        elif block.kind == "heading":
            self.pass_heading(index)
        elif block.kind == "item":
            self.close(depth)
        elif block.kind == "paragraph" and not ledger.document.text[block.line].isspace():
            text = ledger.text_of(index)
            if TIMELINE_HEADING.match(text) and len(text) < _LONGEST_LABEL:
                self.headed_at = self.headed_at or 6
            is_label = len(text) < _LONGEST_LABEL and not text.endswith(".")
            self.close(0, sparing="" if is_label else "paragraph")


def _is_history(ledger: Ledger, run: _Run) -> bool:
    """A list of several dated steps, under no heading that makes them a plan."""
    start = run.events[0].moment.line.prose.start
    heading = next((h.text for h in reversed(ledger.document.headings) if h.start < start), "")
    is_dated = all(event.moment.day for event in run.events)
    is_told = run.kind == "item" or (run.kind == "cell" and all(event.words[:1].isalpha() for event in run.events))
    return is_told and len(run.events) > 3 and is_dated and not _PLAN.search(heading)


def timelines_of(ledger: Ledger) -> Iterator[Timeline]:
    """Entries with no time of day must plainly be a timeline: due dates keep no order."""
    openings = _openings(ledger)
    if len(openings) < 2:
        return
    walker = _Walker(ledger, openings)
    for index in range(max(openings) + 1):
        walker.visit(index)
    for run in walker.runs:
        timed = sum(bool(event.clock) for event in run.events)
        if len(run.events) > 1 and (run.is_headed or 2 * timed > len(run.events) or _is_history(ledger, run)):
            events, is_newest_first = place_in_time(run.events)
            zones = [event.clock.zone for event in events if event.clock and event.clock.zone]
            if len(events) > 1:
                yield Timeline(events, is_newest_first, all(zone.is_like(zones[0], None) for zone in zones))
