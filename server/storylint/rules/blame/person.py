"""`blame/person`: a judgement of a person or a team."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "blame/person"
_ADVICE = "Try telling what they saw at the time, and what in the system made the slip easy."


def check(analysis: Analysis) -> Iterator[Finding]:
    for index in marked_by(analysis, "blame"):
        words = words_at_fault(analysis, index, "blame")
        message = f"“{words}” reads as a judgement of someone, who may well read this too. {_ADVICE}"
        yield on_sentence(analysis, NAME, "warning", index, message)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A person or a team is judged.",
    about="""\
`blame/person`, a warning: carelessness, hindsight, "should have known". People who are blamed stop telling you what
happened. Naming who did what, praise, and "we" owning a failure are left alone.
""",
    failing="Kevin was careless, and he should have known better than to run the script without a review.",
    passing="Kevin ran the script at 10:15, and we had no check that it was pointed at staging.",
    check=check,
    genres=("incident",),
    priority=12,
    needs_heads=True,
    yields_to=("blame/human-error",),
)
