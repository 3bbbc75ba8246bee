"""`blame/person`: a judgement of a person or a team."""

import re
from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "blame/person"
# A timeline names people all the time, so blame there must be plain. With an insult in it, a faint sign is enough.
_EMPHATIC, _DOUBTFUL = 0.95, 0.25
# Where the head is in doubt, one of these settles it.
_INSULT = re.compile(
    r"\b(?:careless|negligen|thoughtless|slopp|slapdash|incompeten|laz[iy]|reckless|irresponsib|unprofessional"
    r"|complacen|clueless|stupid|inexcusabl)\w*",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"n't\b|\b(?:not?|nobody|never|nor|neither|easy to|tempting|we|our)\b", re.IGNORECASE)
_ADVICE = "Try telling what they saw at the time, and what in the system made the slip easy."


def _judged(analysis: Analysis) -> Iterator[tuple[int, str]]:
    """The sentences, each with the words at fault."""
    sure = marked_by(analysis, "blame")
    for index in sure:
        # A timeline's entries name people all the time, and seldom judge them.
        if analysis.roles[index] != "timeline" or analysis.labels[index].points["blame"] >= _EMPHATIC:
            yield index, words_at_fault(analysis, index, "blame")
    for index, label in enumerate(analysis.labels):
        is_doubtful = label.points["blame"] >= _DOUBTFUL and index not in sure and index not in analysis.quoted
        text = analysis.document.sentences[index].text if is_doubtful else ""
        if text and (found := _INSULT.search(text)) and not _DENIAL.search(text):
            yield index, found[0]


def check(analysis: Analysis) -> Iterator[Finding]:
    for index, words in _judged(analysis) if analysis.has_heads else ():
        message = f"“{words}” reads as a judgement of someone, who may well read this too. {_ADVICE}"
        yield on_sentence(analysis, NAME, "warning", index, message)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A person or a team is judged.",
    about="""\
This marks talk of carelessness, hindsight and "should have known". People who are blamed stop telling you what
happened.

You may name who did what, praise someone, or say that "we" failed.
""",
    failing="Kevin was careless, and he should have known better than to run the script without a review.",
    passing="Kevin ran the script at 10:15, and we had no check that it was pointed at staging.",
    check=check,
    suits="repair",
    priority=12,
    needs_heads=True,
    yields_to=("blame/human-error",),
)
