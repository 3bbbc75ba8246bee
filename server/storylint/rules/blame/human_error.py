"""`blame/human-error`: an analysis that ends at someone's slip."""

from collections.abc import Iterator
from functools import partial

from storylint.rules.finding import Finding
from storylint.rules.prompts import is_prompted, prompt_fix
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "blame/human-error"
_PROMPT = "[TODO Why: what let one slip do this much harm? Name the missing check, or the misleading tool.]"
_ADVICE = "Anyone can slip, so go one step further: what let it do harm, and what would have caught it?"
# A sentence that is this sure closes the analysis, whatever follows it.
_EMPHATIC = 0.97
_REACH = 3


def _goes_on(analysis: Analysis, index: int) -> bool:
    """To why the system allowed it."""
    sentences, gaps = analysis.document.sentences, analysis.raising.get("gap", ())
    return any(0 <= gap - index <= _REACH and sentences[gap].heading == sentences[index].heading for gap in gaps)


def check(analysis: Analysis) -> Iterator[Finding]:
    closing = marked_by(analysis, "human_error")
    ends = [i for i in closing if analysis.labels[i].points["human_error"] >= _EMPHATIC or not _goes_on(analysis, i)]
    if ends and not is_prompted(analysis, ends[0], _PROMPT):
        message = f"“{words_at_fault(analysis, ends[0], 'human_error')}” ends the analysis at someone's slip. {_ADVICE}"
        fixes = partial(prompt_fix, analysis, ends[0], "Add a prompt for why it was possible", _PROMPT)
        links = [(other, "This does too.") for other in ends[1:]]
        yield on_sentence(analysis, NAME, "warning", ends[0], message, links=links, fixes=fixes)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="The analysis ends at someone's slip.",
    about="""\
This is raised once in a report. The fix adds a prompt that asks why the slip was possible.

A slip is left alone if you go on to say why the system allowed it.
""",
    failing="The root cause was human error.",
    passing="An engineer picked the wrong cluster. The tool showed both under one name, and asked for no confirmation.",
    check=check,
    suits="repair",
    priority=11,
    needs_heads=True,
)
