"""A summary that contradicts its story, leaves out a key fact, or is still to be written."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from storylint.coverage.components import COMPONENT_TYPES
from storylint.rules.finding import Finding, Fix, Related
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.story.sections import summary_heading

if TYPE_CHECKING:
    from storylint.summary import KeyFact
    from storylint.summary.contradictions import Contradiction
    from storylint.summary.key_facts import Review

# `storylint.summary` is imported where it is used, so that a story with no summary never loads it.


def _draft(analysis: Analysis) -> list[Fix]:
    from storylint.summary import draft_summary

    return [fix] if (fix := draft_summary(analysis)) else []


def _corrections(analysis: Analysis, contradiction: "Contradiction", source: str) -> list[Fix]:
    from storylint.summary.correction import correction

    found = correction(contradiction, analysis.ledger)
    return [Fix(f"Use {found[0]}, as in the {source}", (found[1],))] if found else []


def _contradiction(analysis: Analysis, review: "Review", contradiction: "Contradiction") -> Finding:
    from storylint.summary.wording import message_for

    said, told, title = contradiction.said, contradiction.told, review.halves.title
    source = "title" if told.line is title else "story"
    return Finding(
        f"coverage/{review.component_of(contradiction)}",
        "warning",
        said.span.start,
        said.span.end,
        message_for(contradiction, "title" if said.line is title else "summary", source, analysis.ledger),
        # As one word, so that ignoring it forgives no change to either side.
        subject=re.sub(r"\W+", "_", f"{said.text} against {told.text}"),
        related=(Related(told.span.start, told.span.end, f"The {source} says “{told.text}” here."),),
        fixes=partial(_corrections, analysis, contradiction, source),
    )


def _omission(analysis: Analysis, review: "Review", fact: "KeyFact") -> Finding:
    where = (analysis.summary and summary_heading(analysis.document)) or review.halves.summary[0].prose
    problem = {
        "missing": f"The summary does not say {fact.question}: “{fact.value}”.",
        "changed": f"The summary differs from the story on {fact.question}: “{fact.value}”.",
        "not-in-source": f"The front matter gives “{fact.value}” as a key fact, but the story does not state it.",
    }
    return Finding(
        f"coverage/{fact.component}",
        "hint",
        where.start,
        where.end,
        problem[fact.status],
        subject=fact.value,
        detail=f"To choose this fact, put `storylint: {{facts: {{{fact.component}: ...}}}}` in the front matter.",
        related=(Related(fact.span.start, fact.span.end, "The story says it here."),) if fact.span else (),
    )


def _has_summary(analysis: Analysis) -> bool:
    return bool(analysis.summary or (analysis.document.front_matter and analysis.document.front_matter.summary))


def _weigh(analysis: Analysis) -> None:
    if _has_summary(analysis):
        from storylint.summary.key_facts import weighed

        weighed(analysis)


def check(analysis: Analysis) -> Iterator[Finding]:
    heading = summary_heading(analysis.document)
    if heading and heading.is_empty and not analysis.summary and analysis.is_scored and analysis.profile.guide.summary:
        message = "This summary is empty. Storylint can draft one from the story's own sentences."
        yield Finding("coverage/empty", "hint", heading.start, heading.end, message, fixes=partial(_draft, analysis))
    if not _has_summary(analysis):
        return
    from storylint.summary.key_facts import review

    if not (reviewed := review(analysis)):
        return
    for contradiction in reviewed.contradictions:
        yield _contradiction(analysis, reviewed, contradiction)
    for fact in reviewed.checklist.facts if analysis.is_scored else ():
        if fact.status != "kept" and not reviewed.is_contradicted(fact):
            yield _omission(analysis, reviewed, fact)


RULE = Rule(
    name="coverage",
    severity="warning",
    line="The summary contradicts its story, or leaves out a key fact.",
    about="""\
A figure, date, name or direction in the summary that contradicts the story is a warning. A key fact that the summary
leaves out is a hint, and so is an empty Summary section. The finding is named after the fact, as in `coverage/Result`.
See [Summaries](coverage.md).
""",
    failing="""\
## Summary

Fuel costs fell by 70%.

## Results

Fuel costs fell by 40% across the fleet.
""",
    passing="""\
## Summary

Fuel costs fell by 40%.

## Results

Fuel costs fell by 40% across the fleet.
""",
    check=check,
    ahead=_weigh,
    subjects=lambda: (*COMPONENT_TYPES, "Result", "empty"),
    priority=10,
    yields_to=("figures/arithmetic", "time/duration"),
)
