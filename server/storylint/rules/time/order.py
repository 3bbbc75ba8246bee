"""`time/order`: a timeline entry that is out of order."""

import re
from collections.abc import Iterator
from functools import partial

from storylint.document import Span
from storylint.document.entries import move_entry, move_inline
from storylint.facts.chronology import Event
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.rules.working import shown
from storylint.story.analysis import Analysis
from storylint.timing.sequence import Misplaced

NAME = "time/order"
_ENDS_ENTRY = re.compile(r" ?[;•]|\.?$")


def _inline_span(event: Event) -> Span:
    """From its time to the next entry, or to the end of its sentence or row."""
    stamp, prose = event.moment.stamp, event.moment.line.prose
    start = stamp.start if any(map(str.isalnum, prose.text[: stamp.start])) else 0
    end = _ENDS_ENTRY.search(prose.text, stamp.end)
    return prose.source_span(start, end.start() if end else len(prose.text))


def _move(analysis: Analysis, found: Misplaced) -> list[Fix]:
    event, anchor = found.event, found.anchor
    # An entry takes its day from the heading above it, so it must not leave that heading.
    if event.dated is not event.moment and event.dated.line.block < event.first_block and not found.is_after:
        return []
    document, events = analysis.document, found.timeline.events
    if found.timeline.is_inline:
        spans = [_inline_span(other) for other in events]
        edits = move_inline(document, spans, events.index(event), events.index(anchor), after=found.is_after)
    else:
        starts = [other.first_block for other in events]
        edits = move_entry(document, starts, event.first_block, anchor.first_block, after=found.is_after)
    return (
        [Fix(f"Move this entry {'after' if found.is_after else 'before'} {anchor.moment.text}", edits)] if edits else []
    )


def _entry(analysis: Analysis, event: Event) -> Span:
    """Its time and its first sentence, or its row."""
    lines = [
        line
        for block in range(event.first_block, event.last_block + 1)
        for line in analysis.ledger.by_block.get(block, ())
    ]
    told = (
        next((line for line in lines if line.sentence >= 0), lines[-1])
        if event.first_block == event.last_block
        else lines[-1]
    )
    return Span(lines[0].prose.start, told.prose.end)


def check(analysis: Analysis) -> Iterator[Finding]:
    for found in analysis.course.breaks:
        if isinstance(found, Misplaced):
            own, other = found.event.moment, found.neighbour.moment
            side = "after" if other.span.start < own.span.start else "before"
            message = f"{own.text} is listed {side} {other.text}. Move the entry, or correct its time."
            yield shown(
                NAME,
                _inline_span(found.event) if found.timeline.is_inline else _entry(analysis, found.event),
                message,
                [(other.span, f"{other.text} is here.")],
                partial(_move, analysis, found),
            )


RULE = Rule(
    name=NAME,
    severity="warning",
    line="An entry of a timeline is out of order.",
    about="""\
A timeline can be a list, a table, or a run of headings or paragraphs that each open with a time. The fix moves the
entry with its sub-items, or moves its table row.

A timeline may pass midnight or put the newest entry first, and a draft may have several.
""",
    failing="- 14:02 Writes fail.\n- 14:41 The database restarts.\n- 14:20 The cause is found.\n- 15:07 All is well.",
    passing="- 23:02 Writes fail.\n- 23:20 The cause is found.\n- 23:41 The database restarts.\n- 00:07 All is well.",
    check=check,
    suits="prose",
    priority=5,
    proves_fixes=True,
    fixes_when_named=True,
    yields_to=("time/date",),
)
