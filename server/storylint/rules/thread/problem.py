"""`thread/problem`: the main problem, when no result speaks to it."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.loose_ends import loose_end
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "thread/problem"
_MESSAGE = "No result seems to say what became of this problem. Close the loop: say how it stands now, with a figure."
_PLOTLESS = "Nothing later seems to take this up. Close the loop: say what is done about it."


def check(analysis: Analysis) -> Iterator[Finding]:
    if analysis.plot.outcome:
        yield from loose_end(analysis, NAME, _MESSAGE, "This result is about something else.", "what became of")
    else:
        yield from loose_end(analysis, NAME, _PLOTLESS, "This is about something else.", "what is done about")


RULE = Rule(
    name=NAME,
    severity="warning",
    line="No result speaks to the main problem.",
    about="""\
The finding marks the problem, and links to the results that the story does offer. It is a warning if none of them
comes near the problem, and otherwise an info. The fix adds a prompt among the results that names the problem.

A side problem is left alone, and so is a problem that a result answers in other words.
""",
    failing="""\
Harbour Foods supplies 300 schools from two depots.
Its biggest problem was that one order in ten arrived late.
Our engineers built a route planner in Python and PostgreSQL.
We tested it at one depot first.
The company now spends £4,000 a year less on printer paper.
""",
    passing="""\
Harbour Foods supplies 300 schools from two depots.
Its biggest problem was that one order in ten arrived late.
Our engineers built a route planner in Python and PostgreSQL.
We tested it at one depot first.
Now 99% of deliveries reach the kitchens on time.
""",
    check=check,
    suits="success",
    priority=21,
    needs_heads=True,
)
