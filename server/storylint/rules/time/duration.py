"""`time/duration`: a stated length that its own start and end don't give."""

from collections.abc import Iterator

from storylint.facts.rewrite import figure_like, spoken_length
from storylint.facts.units import DAY, HOUR
from storylint.rules.finding import Finding
from storylint.rules.rule import Rule
from storylint.rules.working import refigured, shown
from storylint.story.analysis import Analysis
from storylint.timing.durations import WrongLength, telling_outage, wrong_lengths

NAME = "time/duration"
# A length is taken for the outage's only in a sentence that surely tells the impact, since this rule warns.
_SURE = 0.7


def _finding(analysis: Analysis, wrong: WrongLength) -> Finding:
    stated, start, end = wrong.stated, wrong.start.moment, wrong.end.moment
    largest = max(stated.figure.size, HOUR if wrong.right < 5 * DAY else DAY)
    right = spoken_length(wrong.right, largest=largest)
    about = "about " * (largest > DAY and not wrong.start.clock)
    message = f"{start.text} to {end.text} is {about}{right}, not {stated.text}. Correct the length, or the times."
    message = message if wrong.start.clock else message.replace("the times", "the dates")
    title = f"Use {figure_like(stated.figure, wrong.right)}"
    links = [
        (m.span_of(m.stamp.date or m.stamp.clock), f"It {verb} here.") for m, verb in ((start, "starts"), (end, "ends"))
    ]
    return shown(NAME, stated.span, message, links, lambda: list(refigured(analysis, stated, wrong.right, title)))


def check(analysis: Analysis) -> Iterator[Finding]:
    harm = analysis.plot.is_repair and telling_outage(analysis.course, analysis.likely(analysis.plot.outcome, _SURE))
    found = wrong_lengths(analysis.course, harm) if harm else analysis.groundwork.wrong_lengths
    return (_finding(analysis, wrong) for wrong in found)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A stated length of time is not what its own start and end give.",
    about="""\
The length may be that of an outage, a project, a time to detect or a gap between two times. Its start and end may be
in the same sentence, in a box of key times or in the timeline. The fix writes the length that they give.

Rounding and office hours are allowed for. So is a length that fits another likely start, such as the release or the
first alert.
""",
    failing="Checkout was down for 25 minutes, from 14:02 to 15:07.",
    passing="Checkout was down for just over an hour, from 14:02 to 15:07.",
    check=check,
    suits="prose",
    priority=3,
    proves_fixes=True,
    fixes_when_named=True,
    yields_to=("time/date", "coverage"),
)
