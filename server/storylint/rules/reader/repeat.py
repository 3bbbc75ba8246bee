"""`reader/repeat`: a sentence that says again what was just said."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from storylint.rules.finding import Finding
from storylint.rules.remarks import deletion, on_sentence
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.wording.repeats import repeats

NAME = "reader/repeat"
_MESSAGE = "This says again what you have just said. Keep the better of the two."
_MOST = 5


def check(analysis: Analysis) -> Iterator[Finding]:
    for first, second in islice(repeats(analysis), _MOST):
        links, fixes = [(first, "It is said here first.")], partial(deletion, analysis, second)
        yield on_sentence(analysis, NAME, "info", second, _MESSAGE, links=links, fixes=fixes)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A sentence says again what was just said.",
    about="""\
The two sentences must be in one section, at most six sentences apart. The fix deletes the repeat.

Summaries, titles and lists are left alone. A before and its after are not a repeat, and nor are a cause and its
action.
""",
    failing="Drivers accept their jobs by text message. They take on each job by replying to a text.",
    passing="Drivers accept their jobs by text message. The depot then prints a loading list for each van.",
    check=check,
    priority=46,
    needs_heads=True,
)
