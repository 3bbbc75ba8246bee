"""`reader/list`: a bare list of activities, with no purpose or result."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "reader/list"
_FEWEST_BREAKS = 3


def check(analysis: Analysis) -> Iterator[Finding]:
    for index in marked_by(analysis, "list"):
        sentence = analysis.document.sentences[index]
        breaks = sum(map(sentence.text.count, (", ", "; ", " / "))) + (" and " in sentence.text)
        if breaks >= _FEWEST_BREAKS and sentence.kind != "cell":
            message = "This names activities, but not what they were for or what came of them. "
            yield on_sentence(
                analysis, NAME, "info", index, f"{message}Pick the one or two that mattered, and tell those."
            )


RULE = Rule(
    name=NAME,
    severity="info",
    line="A bare list of activities has no purpose or result.",
    about="`reader/list`, an info. Lists of things, places or products are left alone.\n",
    failing="The work covered scoping, workshops, data migration, testing, training, reporting and handover.",
    passing="The depots are in Leeds, York, Hull, Derby and Stoke.",
    check=check,
    priority=45,
    needs_heads=True,
)
