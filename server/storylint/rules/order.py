"""`order/<Category>`: a sentence stands where a reader does not expect it."""

from dataclasses import replace
from functools import partial

from storylint.document import Gap, move
from storylint.ordering.moves import MAX_MOVES, Move, editor_moves, paper_moves, premature_moves
from storylint.profile.types import spoken
from storylint.rules.finding import Finding, Fix, Related
from storylint.rules.rule import Rule, profile_subjects
from storylint.story.analysis import Analysis
from storylint.story.metrics.flow import position


def _fixes(analysis: Analysis, proposed: Move, gap: Gap) -> list[Fix]:
    edits = move(analysis.document, proposed.first, proposed.last, gap)
    what = "this {} sentence" if proposed.first == proposed.last else "these {} sentences"
    title = f"Move {what.format(spoken(proposed.category))} {'later' if proposed.is_early else 'earlier'}"
    return [Fix(title, edits)] if edits else []


def _finding(analysis: Analysis, proposed: Move) -> Finding:
    sentences, name, gap = analysis.document.sentences, spoken(proposed.category), proposed.gap
    advice, band = analysis.profile.advice[proposed.category], analysis.profile.positions[proposed.category]
    plain = f"This {name} sentence comes {'earlier' if proposed.is_early else 'later'} than is usual."
    reason = advice.too_early if proposed.is_early else advice.too_late
    beside = gap and sentences[gap.sentence]
    return Finding(
        rule=f"order/{proposed.category}",
        severity="warning" if proposed.is_sure else "info",
        start=sentences[proposed.first].start,
        end=sentences[proposed.last].end,
        message=reason if reason and analysis.settings.order == "editor" else plain,
        subject=sentences[proposed.first].text,
        detail=f"It stands {position(proposed.first, len(sentences)):.0%} of the way through. "
        f"{name} sentences usually stand between {max(band.low, 0):.0%} and {min(band.high, 1):.0%}.",
        related=(Related(beside.start, beside.end, f"It would go {gap.side} this sentence."),)
        if gap and beside
        else (),
        fixes=partial(_fixes, analysis, proposed, gap) if gap else tuple,
    )


def _premature(analysis: Analysis, proposed: Move) -> Finding:
    message = f'"{proposed.pointer}" points back at something that the reader has not met yet. Introduce it first.'
    return replace(_finding(analysis, proposed), message=message, detail="")


def check(analysis: Analysis) -> list[Finding]:
    if not analysis.is_scored:
        return []
    if analysis.settings.order == "paper":
        return [_finding(analysis, proposed) for proposed in paper_moves(analysis)]
    findings = [_finding(analysis, proposed) for proposed in editor_moves(analysis)]
    return [*findings, *(_premature(analysis, proposed) for proposed in premature_moves(analysis))][:MAX_MOVES]


RULE = Rule(
    name="order",
    severity="warning",
    line="A sentence stands where a reader does not expect it.",
    about="""\
`order/<Category>`: a sentence, or a run of them, stands where an editor would not leave it. It is a warning when the
rule is sure, and otherwise an info. **Move this … sentence later** (or earlier) puts it among its own kind.
**Reorder the story** makes all the moves as one edit.

The rule weighs how sure the label is, how far the sentence is from its usual place, where sentences so worded tend to
stand, its neighbours' categories, the heading above it, whether it tells a plan or repeats a figure, and whether its
subject is that of its neighbours or of a far part of the story. It would rather miss a sentence than mark a sound one,
most of all in an incident report. It shows at most 10 findings at once.

- A sentence that opens a section, or stands alone, and points back at something that only comes after it ("Those
  cages…", "this second alert", "That is why…") is an info. Its fix puts it after what introduces it.
- A result among the first three sentences is a lede, and no fault. Nor is a kicker, or a line of a box of facts.
- Summaries, timelines, table cells and asides such as "References" are never moved, and nothing moves into them.
- A sentence under a heading that promises its category is in place, so a story may have several rounds of problem and
  solution.
- A sentence that leans on the one before ("This…", "It…") stays with it, and travels with it. A pronoun that is in the
  right place, and that a stray only interrupts, stays behind.
- A move changes no word and keeps all markup. Each one brings the story nearer its usual order, or a sentence after
  what it points at, so moves come to an end.

`order = "paper"` marks every sentence that [SCF](profiles.md#scores) counts, which is about a third of any story.
""",
    failing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
Drivers struggled with routes that ignored school opening times.

We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
We designed a mobile app for the drivers and tested it at one depot.

Late orders fell from 10% to 1% within a term.
The new routes save the company £90,000 a year in fuel.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
""",
    passing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
Drivers struggled with routes that ignored school opening times.

We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
We designed a mobile app for the drivers and tested it at one depot.

Late orders fell from 10% to 1% within a term.
The new routes save the company £90,000 a year in fuel.
""",
    check=check,
    subjects=profile_subjects,
    priority=30,
)
