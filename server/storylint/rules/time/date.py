"""`time/date`: a date that the calendar refuses, or one event on two dates."""

from collections.abc import Iterator
from datetime import date

from storylint.document import Edit, apply_edits
from storylint.facts.moments import Moment
from storylint.facts.restamp import with_day, with_weekday
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.rules.working import shown
from storylint.story.analysis import Analysis
from storylint.timing.calendar import WrongDate

NAME = "time/date"


def _fix(source: str, moment: Moment, edits: tuple[Edit, ...]) -> Iterator[Fix]:
    start, end = moment.span.start, moment.span.end
    inside = [Edit(edit.start - start, edit.end - start, edit.text) for edit in edits if start <= edit.start < end]
    if edits:
        yield Fix(f"Change {moment.text} to {apply_edits(source[start:end], inside)}", edits)


def _like(source: str, moment: Moment, model: Moment, with_time: bool) -> Iterator[Fix]:
    time = model.stamp.clock.text if model.stamp.clock and with_time else ""
    if model.day or not moment.day or with_time:
        yield from _fix(source, moment, with_day(source, moment, model.first or moment.first or date.min, time))


def _fixes(source: str, wrong: WrongDate) -> Iterator[Fix]:
    moment = wrong.moment
    if wrong.rival and wrong.is_either:
        yield from _like(source, moment, wrong.rival, wrong.is_of_time)
        yield from _like(source, wrong.rival, moment, wrong.is_of_time)
    if wrong.weekday is not None and len(wrong.days) < 2:
        yield from _fix(source, moment, with_weekday(source, moment, wrong.weekday))
    for day in wrong.days:
        yield from _fix(source, moment, with_day(source, moment, day))
    if wrong.weekday is not None and len(wrong.days) > 1:
        yield from _fix(source, moment, with_weekday(source, moment, wrong.weekday))


def _finding(analysis: Analysis, wrong: WrongDate) -> Finding:
    advice = f"Check which {'time' if wrong.is_of_time else 'day'} was meant."
    advice = "Use one, or say how they differ." if wrong.is_either else advice
    links = [(wrong.rival.span, f"“{wrong.rival.text}” is here.")] if wrong.rival else []
    is_of_weekday = wrong.weekday is not None and len(wrong.days) < 2
    span = wrong.moment.span_of(wrong.moment.stamp.weekday if is_of_weekday else None)
    return shown(NAME, span, f"{wrong.why} {advice}", links, lambda: list(_fixes(analysis.document.text, wrong)))


def check(analysis: Analysis) -> Iterator[Finding]:
    return (_finding(analysis, wrong) for wrong in analysis.groundwork.wrong_dates)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A date is impossible or has the wrong weekday, or one event has two dates.",
    about="""\
This marks 31 September, a weekday that does not match its date, a year that is plainly last year's, and a launch or an
incident with two dates. It also marks a key time, such as "Resolved", that the timeline contradicts. There is a fix
for each date that you may have meant.

Due dates, the date of the review and earlier incidents are left alone.
""",
    failing="The new depot opened on Wednesday 17 April 2025.",
    passing="The new depot opened on Thursday 17 April 2025.",
    check=check,
    suits="prose",
    priority=4,
    proves_fixes=True,
    yields_to=("coverage",),
)
