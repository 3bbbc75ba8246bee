"""`figures/baseline`: a result that gives the after and never the before."""

from collections.abc import Iterator
from itertools import islice

from storylint.facts.lines import Cited
from storylint.reckoning.baselines import bare_results
from storylint.rules.finding import Finding, Fix
from storylint.rules.prompts import is_prompted, prompt_after
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "figures/baseline"
_PROMPT = "[TODO Before: what was this figure before the work?]"
# About the model's own threshold for a result or a problem.
_LIKELY = 0.4
# A writer who has heard this twice knows what to look for.
_MOST = 2


def _finding(analysis: Analysis, after: Cited) -> Finding:
    span, index = after.span, after.line.sentence
    message = f"“{after.phrase}” is the after, but the reader never learns the before. Say what it used to be."

    def fixes() -> list[Fix]:
        return [Fix("Add a prompt for the earlier figure", (prompt_after(analysis, index, _PROMPT),), _PROMPT)]

    return Finding(NAME, "info", span.start, span.end, message, after.line.prose.text, fixes=fixes)


def check(analysis: Analysis) -> Iterator[Finding]:
    results, problems = (
        analysis.likely(category, _LIKELY) for category in (analysis.plot.outcome, analysis.plot.trouble)
    )
    bare = bare_results(analysis.ledger, results - set(analysis.summary), problems)
    for after in islice(bare, _MOST):
        if not is_prompted(analysis, after.line.sentence, _PROMPT):
            yield _finding(analysis, after)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A result gives the after and never the before.",
    about="""\
At most two results in a story are marked. The fix adds a prompt for the earlier figure.

A result is left alone if the earlier figure is anywhere else in the draft, or if it is itself a change, such as "40%
faster".
""",
    failing="Harbour Foods supplies schools. We built a route planner. Loading time is now down to 25 minutes a van.",
    passing="Loading a van took an hour. We built a route planner. Loading time is now down to 25 minutes a van.",
    check=check,
    suits="success",
    priority=32,
)
