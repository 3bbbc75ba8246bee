"""`time/zone`: times in several zones, with no common one."""

from collections.abc import Iterator
from functools import partial

from storylint.document import Edit, insert_paragraph
from storylint.facts.moments import Moment
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.rules.working import shown
from storylint.story.analysis import Analysis
from storylint.timing.mixed_zones import MixedZones, mixed_zones

NAME = "time/zone"
_LABEL = "[TODO Time zone:"


def _twin(moment: Moment, mixed: MixedZones) -> Edit | None:
    minutes = mixed.in_usual_zone(moment)
    clock = moment.stamp.clock
    if minutes is None or not clock:
        return None
    end = moment.line.prose.source_span(clock.start, clock.zone_end).end
    return Edit(end, end, f" ({minutes // 60:02}:{minutes % 60:02} {mixed.usual.name})")


def _fixes(analysis: Analysis, mixed: MixedZones) -> list[Fix]:
    text, twins = (
        f"{_LABEL} give every time in {mixed.usual.name}, with local times in brackets.]",
        [_twin(m, mixed) for m in mixed.strays],
    )
    prompt = insert_paragraph(analysis.document, mixed.stray.span.start, text, before=True)
    added = [Fix(f"Give each time in {mixed.usual.name} too", tuple(filter(None, twins)))] if all(twins) else []
    return [Fix("Add a prompt for one time zone", (prompt,), text), *added]


def check(analysis: Analysis) -> Iterator[Finding]:
    is_prompted = any(placeholder.text.startswith(_LABEL) for placeholder in analysis.document.placeholders)
    if not is_prompted and (mixed := mixed_zones(analysis.ledger)):
        names = f"{', '.join(mixed.names[:-1])} and {mixed.names[-1]}"
        message = f"Times are given in {names}, so the reader has to convert them. Give each in {mixed.usual.name} too."
        links = ((moment.span, f"{moment.text} is here.") for moment in mixed.others)
        yield shown(NAME, mixed.stray.span, message, links, partial(_fixes, analysis, mixed), "info")


RULE = Rule(
    name=NAME,
    severity="info",
    line="Times are given in several zones, with no common one.",
    about="""\
This is raised once in a draft. One fix adds a prompt. If the date is known, another adds each time in the draft's
usual zone, in brackets.

A time that is given in two zones is left alone.
""",
    failing="The key was pushed at 16:42 Singapore time. The scanner found it at 09:05 UTC.",
    passing="The key was pushed at 16:42 Singapore time (08:42 UTC). The scanner found it at 09:05 UTC.",
    check=check,
    suits="prose",
    priority=33,
    fixes_when_named=True,
)
