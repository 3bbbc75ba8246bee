"""`claim/quote`: a quotation with no speaker."""

from collections.abc import Iterator

from storylint.document import Edit
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.story.quotations import Quotation
from storylint.wording.speakers import doubtful_quotations, lacks_speaker_nearby

NAME = "claim/quote"
_PROMPT = "[TODO Speaker: who said this? Give a name and a role.]"
_MESSAGE = "The reader cannot tell who said this, so it carries no weight. Name the speaker, or at least their role."


def _finding(analysis: Analysis, quotation: Quotation) -> Finding:
    span, end = quotation.span, analysis.document.sentences[quotation.sentences[-1]].end
    fix = Fix("Add a prompt for the speaker", (Edit(end, end, f" {_PROMPT}"),), _PROMPT)
    return Finding(NAME, "info", span.start, span.end, _MESSAGE, quotation.words, fixes=lambda: [fix])


def check(analysis: Analysis) -> Iterator[Finding]:
    document, quotations = analysis.document, analysis.quotations
    prompted = {placeholder.start - 1 for placeholder in document.placeholders}
    for place, is_settled in doubtful_quotations(analysis):
        quotation, previous = quotations[place], quotations[place - 1] if place else None
        if (
            analysis.roles[quotation.sentences.start] != "timeline"
            and document.sentences[quotation.sentences[-1]].end not in prompted
            and (is_settled or lacks_speaker_nearby(analysis, quotation, previous))
        ):
            yield _finding(analysis, quotation)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A quotation has no speaker.",
    about="""\
A quotation from "someone" is marked too. The fix adds a prompt for the speaker.

It is enough to name the speaker just before, or to give a role ("one driver said"). Quoted terms, titles and error
messages are left alone.
""",
    failing='Late orders fell.\n\n"Our cooks have stopped watching the gate every morning."',
    passing='Late orders fell.\n\n"Our cooks have stopped watching the gate every morning," said one head teacher.',
    check=check,
    ahead=doubtful_quotations,
    priority=43,
)
