"""`claim/vague`: a result, or an impact, with no evidence in or beside it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from storylint.rules.finding import Finding
from storylint.rules.prompts import is_prompted, prompt_fix
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.wording.evidence import has_evidence

NAME = "claim/vague"
_PROMPT = "[TODO Evidence: how many, or how much? Give a figure, or say how you know.]"
_MOST = 3
# Two claims that are this alike in meaning are one.
_SAME = 0.6


def _bare_claims(analysis: Analysis) -> Iterator[int]:
    """Each once, however often it is made. Words in quotation marks have their witness."""
    found: list[int] = []
    for index in marked_by(analysis, "vague"):
        before_focus = analysis.document.sentences[index].text[: analysis.labels[index].foci["vague"]]
        is_quoted = sum(map(before_focus.count, '"“”')) % 2
        is_made_again = found and (analysis.meanings[found] @ analysis.meanings[index] >= _SAME).any()
        # The search for evidence comes last, since it passes over the whole draft.
        if not (is_quoted or is_made_again or has_evidence(analysis, index)):
            found.append(index)
            yield index


def check(analysis: Analysis) -> Iterator[Finding]:
    advice = (
        "Say how many were affected, or for how long."
        if analysis.plot.is_repair
        else ("Give a figure, a before and after, or the words of someone who saw it.")
    )
    for index in islice(_bare_claims(analysis), _MOST):
        if not is_prompted(analysis, index, _PROMPT):
            message = f"“{words_at_fault(analysis, index, 'vague')}” asks to be taken on trust. {advice}"
            fixes = partial(prompt_fix, analysis, index, "Add a prompt for the evidence", _PROMPT)
            yield on_sentence(analysis, NAME, "info", index, message, fixes=fixes)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A result or an impact has no evidence, in or beside it.",
    about="""\
At most three sentences in a draft are marked. The fix adds a prompt for the evidence.

A quotation is left alone, and so is a claim whose figures follow it or are given elsewhere.
""",
    failing="We built a route planner for the depot. Complaints from schools are well down.",
    passing="We built a route planner. Complaints from schools are well down. They fell from 40 a month to six.",
    check=check,
    suits="plot",
    priority=22,
    needs_heads=True,
    yields_to=("claim/hype",),
)
