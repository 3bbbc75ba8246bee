"""A length that is told from or to another event: "20 minutes later", "after the alert", "three days late"."""

import re
from collections.abc import Sequence
from itertools import product

from storylint.facts.amounts import Amount
from storylint.facts.lines import Line
from storylint.timing.course import Course
from storylint.timing.instants import Instant
from storylint.timing.lengths import Length
from storylint.timing.naming import named_by, telling_stems, touched_by
from storylint.timing.spans import Ends, project_ends, times_above
from storylint.timing.stages import stages_in

_ITS_TIME_FOLLOWS = re.compile(r" (?:later|afterwards?|on),? \(?(?:at|on|by|in) ")
_ITS_TIME_LEADS = re.compile(
    r"(?: [a-z]+){0,2}[,(–— ]+(?:(?:that|which) (?:is|was) |so )?(?:after )?(?:just |only |some |a mere |a full )?"
)
_THE_START = re.compile(r"the first |.*\b(?:beg[aiu]n|start|onset)")
_DUE = re.compile(r"\b(?:due|scheduled|should have|pay ?day|deadline)\b")
_A_CALL = re.compile(r"(?:his|her|their|the|that) (?:first |\w+'s )?(?:call|complaint|report|e-?mail)$")
_RECOVERY = re.compile(r"(?:the )?(?:full |complete )?(?:recovery|resolution|restoration|all[ -]clear)$")
_MOST_NAMED = 40
_ENDS_CLAUSE = re.compile(r"[,.;(]| and | but ")
_BETWEEN_EVENTS = re.compile(
    r"\b(?:from|between) (?P<start>[a-z' -]{3,40}?) (?:to|and|until) (?P<end>[a-z' -]{3,40}?)"
    r"(?:[,:]| (?:took|was|passed|elapsed|there (?:was|were)|lay)(?: us)?) $"
)


def _named(words: str, end: Instant, course: Course) -> Instant | None:
    """The earlier event in "… after the first alert"."""
    stages, stems = stages_in(words), telling_stems(words)
    alike = [i for i in course.instants[:_MOST_NAMED] if i is not end and bool(i.clock) == bool(end.clock)]
    if words.startswith(("that", "this")) and len(stems) < 2:
        above = (i for i in reversed(alike) if i.moment.span.start < end.moment.span.start)
        return next((i for i in above if end.moment.line.index - i.moment.line.index < 4), None)
    if _DUE.search(words):
        return _due(end, course)
    sharing = named_by(words, alike)
    is_onset = stages == {"onset"} or (not stages and words.startswith("the first") and not sharing)
    onset = course.onset if course.onset is not end else next((i for i in alike[:1] if "onset" in i.stages), None)
    if end.clock and is_onset and onset:
        return onset
    if end.clock and ("detected" in stages or _A_CALL.match(words)) and course.detected:
        return course.detected
    return _sole(sharing) if len(stems) > 1 or end.clock else None


def _sole(instants: Sequence[Instant]) -> Instant | None:
    """The first, if all give one time."""
    times = {instant.clock.value if instant.clock else instant.moment.first for instant in instants}
    return instants[0] if len(times) == 1 else None


def _due(actual: Instant, course: Course) -> Instant | None:
    earlier = course.instants[: course.instants.index(actual)][:_MOST_NAMED]
    return _sole([i for i in earlier if bool(i.clock) == bool(actual.clock) and _DUE.search(i.moment.stamp.lead[-30:])])


def _entry_named(words: str, course: Course) -> Instant | None:
    """The one entry of the timeline that the words can mean."""
    entries, stages = course.entries[: 2 * _MOST_NAMED] if course.timeline else [], stages_in(words)
    if "first" in words and stages == {"detected"}:
        return course.detected
    if _RECOVERY.match(words):
        return course.end
    return _sole(named_by(words, entries))


def between_events(length: Length, course: Course) -> list[Ends]:
    """As in "From the alert to the restart took 32 minutes": what it names best, then all else that it could mean."""
    if not (found := _BETWEEN_EVENTS.search(length.amount.lead)):
        return []
    start, end = _entry_named(found["start"], course), _entry_named(found["end"], course)
    starts, ends = (touched_by(words, course.timed[: 2 * _MOST_NAMED]) for words in found.groups())
    return [(start, end), *product(starts, ends)] if start and end and start is not end else []


def until(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "It came in on 13 January, three weeks before it was reported on 2 February"."""
    amount, own, text = length.amount, course.by_line.get(line.index, []), line.statement.terms.text.lower()
    earlier = [instant for instant in own if instant.moment.stamp.start < amount.start]
    if not earlier or not _ITS_TIME_LEADS.fullmatch(text, earlier[-1].moment.stamp.end, amount.start):
        return None
    start, words = earlier[-1], _ENDS_CLAUSE.split(amount.rest)[0].removeprefix(" before ")
    following = next(
        (i for i in own[len(earlier) :] if i.moment.stamp.start < amount.figure.end + len(words) + 8), None
    )
    alike = [i for i in course.instants[:_MOST_NAMED] if i is not start and bool(i.clock) == bool(start.clock)]
    end = following or (_sole(named_by(words, alike)) if len(telling_stems(words)) > 1 else None)
    return (start, end) if end else None


def _own_end(line: Line, amount: Amount, is_later: bool, course: Course) -> Instant | None:
    """The sentence's own time, that the length leads up to."""
    own, text = course.by_line.get(line.index, []), line.statement.terms.text.lower()
    earlier = [instant for instant in own if instant.moment.stamp.start < amount.start]
    if earlier and _ITS_TIME_LEADS.fullmatch(text, earlier[-1].moment.stamp.end, amount.start):
        return earlier[-1]
    if len(own) == 1 and own[0].timeline and amount.lead.endswith(", "):
        return own[0]
    if len(own) == len(earlier):
        return None
    following = own[len(earlier)]
    gap = text[amount.figure.end : following.moment.stamp.start]
    is_its = _ITS_TIME_FOLLOWS.fullmatch(gap) if is_later else len(gap) < 50 and re.search(r", \(?(?:at|on) $", gap)
    return following if is_its else None


def _start_above(line: Line, amount: Amount, end: Instant, course: Course) -> Instant | None:
    """What "later" counts from."""
    own = [i for i in course.by_line.get(line.index, []) if i.moment.stamp.start < amount.start and i is not end]
    starts = [*times_above(line, course), *own]
    if not starts and not end.clock and amount.lead.endswith("after "):
        starts = project_ends(course)[0][:1]
    return starts[-1] if starts and not end.timeline else None


def since(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "At 9:20, 20 minutes later" and "We were paged six minutes after the first errors"."""
    amount = length.amount
    link, _, words = _ENDS_CLAUSE.split(amount.rest[1:])[0].partition(" ")
    is_later = link in ("later", "afterwards", "afterward", "on", "in") or amount.lead.endswith("after ")
    end = _own_end(line, amount, is_later, course)
    if not end and not is_later and line.index not in course.by_line:
        is_from_onset = stages_in(words) <= {"onset"} and _THE_START.match(words)
        subject = _ENDS_CLAUSE.split(amount.lead)[-1]
        end = (
            course.detected if is_from_onset and "detected" in stages_in(amount.lead) else _entry_named(subject, course)
        )
    start = end and (_start_above(line, amount, end, course) if is_later else _named(words, end, course))
    return (start, end) if start and end and start is not end else None


def lateness(line: Line, length: Length, course: Course) -> Ends | None:
    """As in "It was due on 4 April" and "It came on 7 April, three days late"."""
    own = [i for i in course.by_line.get(line.index, []) if i.moment.stamp.start < length.amount.start]
    text = line.statement.terms.text.lower()
    if not own or not _ITS_TIME_LEADS.fullmatch(text, own[-1].moment.stamp.end, length.amount.start):
        return None
    due = _due(own[-1], course)
    return (due, own[-1]) if due else None
