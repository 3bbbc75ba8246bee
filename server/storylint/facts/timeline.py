"""Finds a document's timelines: lists, tables and runs of headings or paragraphs whose entries open with a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from storylint.facts.chronology import Event, place_in_time
from storylint.facts.fences import TIMELINE_HEADING
from storylint.facts.ledger import Ledger
from storylint.facts.moments import Moment
from storylint.facts.openings import STATUS, Openings, is_alone, is_day_marker

__all__ = ["TIMELINE_HEADING", "Timeline", "timelines_of"]

_TIME_HEAD = re.compile(r"(?:time(?:stamp)?|when|date)\b", re.IGNORECASE)
_PLAN = re.compile(r"action|follow|next|plan|due|deadline|remedi|prevent|commit|will|to ?do|refer", re.IGNORECASE)
_BEFORE_ITS_TIME = re.compile(r"(?: at| by)?[ (\[@–—-]*$")
_RANGE = re.compile(r" ?(?:[-–—]|to) ?")
# The time is in one of a table's first columns, unless a later one is headed so.
_TIME_COLUMNS = 3
_LONGEST_LABEL = 60
_JOINTS = " :–—-|])*.,"


class Timeline(NamedTuple):
    # As they are written.
    events: list[Event]
    is_newest_first: bool
    has_one_zone: bool

    @property
    def oldest_first(self) -> list[Event]:
        """As they are written, from the end that should be the earlier."""
        return self.events[::-1] if self.is_newest_first else self.events

    @property
    def in_order(self) -> list[Event]:
        return sorted(self.events, key=lambda event: event.minute)

    @property
    def is_inline(self) -> bool:
        """Are its entries all in one paragraph or fence?"""
        return self.events[0].first_block == self.events[-1].first_block

    @property
    def has_times(self) -> bool:
        return any(event.clock for event in self.events)


@dataclass
class _Run:
    kind: str
    depth: int
    is_headed: bool
    events: list[Event] = field(default_factory=list)


def _row_event(ledger: Ledger, block: int, openings: dict[int, Moment], is_headed: bool) -> Event | None:
    """For the first cell of a row."""
    table, row, column = ledger.cells[block]
    if column != min(row):
        return None
    cells = list(row.values())
    headed = [
        cell for own, cell in row.items() if is_headed and _TIME_HEAD.match(ledger.text_of(table.header.get(own)))
    ]
    places = dict.fromkeys([*cells[:_TIME_COLUMNS], *headed])
    if not (moments := [openings[cell] for cell in places if cell in openings and is_alone(openings[cell])]):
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
    words = text[end:].lstrip(_JOINTS)
    if STATUS.fullmatch(stamp.lead):
        words = f"{text[: stamp.start].strip(' ,:–—-(')}. {words}"
    if len(words) < 16 and ledger.document.blocks[block].kind in ("heading", "paragraph"):
        following = ledger.by_block.get(block + 1, [])
        if following and not (following[0].statement.stamps and following[0].statement.stamps[0].start < 2):
            words = f"{words} {ledger.text_of(block + 1)}".strip()
    return Event(moment, moment, words, block, block)


def _loose_event(ledger: Ledger, block: int, moment: Moment) -> Event:
    """What happened is told all round its time."""
    before, _, after = ledger.text_of(block).partition(moment.text)
    words = _BEFORE_ITS_TIME.sub("", before) if not after.strip(_JOINTS) else after.lstrip(_JOINTS)
    return Event(moment, moment, words, block, block)


def _inline_events(block: int, moments: list[Moment]) -> list[Event]:
    return [Event(m, m, m.stamp.tail.lstrip(_JOINTS).rstrip(" ;|•"), block, block) for m in moments]


class _Walker:
    """Goes through the blocks, and parts the entries into runs that are meant to be in order."""

    def __init__(self, ledger: Ledger, openings: Openings) -> None:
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

    def pass_paragraph(self, index: int) -> None:
        """A label starts afresh. A remark leaves a run of paragraphs open, and any run under "Timeline"."""
        text = self.ledger.text_of(index)
        if len(text) < _LONGEST_LABEL and TIMELINE_HEADING.match(text):
            self.headed_at = self.headed_at or 6
        if len(text) < _LONGEST_LABEL and not text.endswith("."):
            self.close(0)
        elif not (self.headed_at and text.endswith(".")):
            self.close(0, sparing="paragraph")

    def pass_cell(self, index: int) -> None:
        table, row, _ = self.ledger.cells[index]
        if event := _row_event(self.ledger, index, self.openings.plain, bool(self.headed_at)):
            self.add(event, "cell", 1)
        elif row is table.header and not self.day:
            self.close(0)

    def visit(self, index: int) -> None:
        ledger, openings = self.ledger, self.openings
        markdown = ledger.document.as_markdown
        block = markdown.blocks[index]
        margin = markdown.text[block.line : block.start]
        depth = 1 + len(margin) - len(margin.lstrip()) if block.kind == "item" else 1
        moment = openings.plain.get(index)
        if index in ledger.cells:
            self.pass_cell(index)
        elif index in openings.inline:
            self.close(0)
            self.runs.append(_Run("inline", 1, bool(self.headed_at), _inline_events(index, openings.inline[index])))
        elif moment and is_day_marker(moment):
            self.day = moment
        elif moment:
            depth *= block.kind != "heading"
            self.close(depth)
            self.add(_block_event(ledger, index, moment), block.kind, depth)
        elif index in openings.signed:
            self.add(_loose_event(ledger, index, openings.signed[index]), "paragraph", depth)
        elif self.headed_at and depth == 1 and index in openings.loose:
            self.add(_loose_event(ledger, index, openings.loose[index]), f"loose {block.kind}", depth)
        elif block.kind == "heading":
            self.pass_heading(index)
        elif block.kind == "item":
            self.close(depth)
        elif block.kind == "paragraph" and not markdown.text[block.line].isspace():
            self.pass_paragraph(index)


def _is_history(ledger: Ledger, run: _Run) -> bool:
    """A list of several dated steps, under no heading that makes them a plan."""
    start = run.events[0].moment.line.prose.start
    heading = next((h.text for h in reversed(ledger.document.headings) if h.start < start), "")
    is_dated = all(event.moment.day for event in run.events)
    is_told = run.kind == "item" or (run.kind == "cell" and all(event.words[:1].isalpha() for event in run.events))
    return is_told and len(run.events) > 3 and is_dated and not _PLAN.search(heading)


def timelines_of(ledger: Ledger) -> Iterator[Timeline]:
    """Entries with no time of day must plainly be a timeline: due dates keep no order."""
    openings = Openings(ledger)
    blocks = [*openings.plain, *openings.signed, *openings.loose]
    if len(blocks) < 2 and not openings.inline:
        return
    walker = _Walker(ledger, openings)
    for index in range(max((*blocks, *openings.inline)) + 1):
        walker.visit(index)
    for run in walker.runs:
        timed = sum(bool(event.clock) for event in run.events)
        # Two sentences that happen to give a time make no timeline.
        least = 4 if run.kind.startswith("loose") else 2
        if len(run.events) >= least and (run.is_headed or 2 * timed > len(run.events) or _is_history(ledger, run)):
            events, is_newest_first = place_in_time(run.events)
            zones = [event.clock.zone for event in events if event.clock and event.clock.zone]
            if len(events) > 1:
                yield Timeline(events, is_newest_first, all(zone.is_like(zones[0], None) for zone in zones))
