"""`order/<Category>`: a section, a paragraph or a sentence stands where a reader does not expect it."""

from dataclasses import replace
from functools import partial

from storylint.document import Document, Gap, Under, move, move_chunks
from storylint.ordering.moves import proposed_moves
from storylint.ordering.proposals import Move, Whole
from storylint.profile.types import spoken
from storylint.rules.finding import Finding, Fix, Related
from storylint.rules.rule import Rule, profile_subjects
from storylint.story.analysis import Analysis
from storylint.story.metrics.flow import position


def _title(proposed: Whole | Move, unit: str, count: int) -> str:
    what = f"this {spoken(proposed.category)} {unit}" if count == 1 else f"these {spoken(proposed.category)} {unit}s"
    return f"Move {what} {'later' if proposed.is_early else 'earlier'}"


def _sentence_fixes(document: Document, proposed: Move, gap: Gap | Under) -> list[Fix]:
    edits = move(document, proposed.first, proposed.last, gap)
    title = "Move this sentence later" if proposed.pointer else _title(proposed, "sentence", len(proposed.sentences))
    return [Fix(title, edits)] if edits else []


def _whole_fixes(document: Document, proposed: Whole) -> list[Fix]:
    edits = move_chunks(document, proposed.members, proposed.anchor + proposed.is_early)
    headings = (proposed.chunks[index].heading for index in proposed.members)
    levels = [document.headings[heading].level for heading in headings if heading is not None]
    unit, count = ("section", levels.count(levels[0])) if levels else ("paragraph", len(proposed.members))
    return [Fix(_title(proposed, unit, count), edits)] if edits else []


def _place(document: Document, place: Gap | Under) -> Related:
    if isinstance(place, Under):
        heading = document.headings[place.heading]
        return Related(heading.start, heading.end, "It would go under this heading.")
    beside = document.sentences[place.sentence]
    return Related(beside.start, beside.end, f"It would go {place.side} this sentence.")


def _whole_place(document: Document, proposed: Whole) -> Related:
    anchor, side = proposed.chunks[proposed.anchor], "after" if proposed.is_early else "before"
    if anchor.sentences and (proposed.is_early or anchor.heading is None):
        beside = document.sentences[anchor.sentences[-1 if proposed.is_early else 0]]
        return Related(beside.start, beside.end, f"It would go {side} this paragraph.")
    return Related(
        anchor.start, anchor.end, f"It would go {side} this {'line' if anchor.heading is None else 'heading'}."
    )


def _finding(analysis: Analysis, proposed: Whole | Move) -> Finding:
    """With no place to go yet."""
    sentences, name = analysis.document.sentences, spoken(proposed.category)
    first, last = sentences[proposed.sentences[0]], sentences[proposed.sentences[-1]]
    advice, band = analysis.profile.advice[proposed.category], analysis.profile.positions[proposed.category]
    plain = f"This {name} sentence comes {'earlier' if proposed.is_early else 'later'} than is usual."
    reason = advice.too_early if proposed.is_early else advice.too_late
    return Finding(
        rule=f"order/{proposed.category}",
        severity="warning" if proposed.is_sure else "info",
        start=first.start,
        end=last.end,
        message=proposed.reason or (reason if reason and analysis.settings.order == "editor" else plain),
        subject=first.text,
        detail=f"It stands {position(proposed.sentences[0], len(sentences)):.0%} of the way through. "
        f"{name} sentences usually stand between {max(band.low, 0):.0%} and {min(band.high, 1):.0%}.",
    )


def finding_for(analysis: Analysis, proposed: Whole | Move) -> Finding:
    document, finding = analysis.document, _finding(analysis, proposed)
    if isinstance(proposed, Whole):
        heading = proposed.chunks[proposed.members.start].heading
        start = finding.start if heading is None else document.headings[heading].start
        related, fixes = (_whole_place(document, proposed),), partial(_whole_fixes, document, proposed)
        return replace(finding, start=start, related=related, fixes=fixes)
    if proposed.pointer:
        message = f"“{proposed.pointer}” points back at something that the reader has not met yet. Introduce it first."
        finding = replace(finding, message=message, detail="")
    if proposed.is_awaited and isinstance(proposed.gap, Under):
        noun, title = analysis.profile.advice[proposed.category].noun, document.headings[proposed.gap.heading].text
        finding = replace(finding, message=f"This {noun} belongs under “{title}”, which has nothing yet.", detail="")
    if gap := proposed.gap:
        return replace(
            finding, related=(_place(document, gap),), fixes=partial(_sentence_fixes, document, proposed, gap)
        )
    return finding


def check(analysis: Analysis) -> list[Finding]:
    return [finding_for(analysis, proposed) for proposed in proposed_moves(analysis)]


RULE = Rule(
    name="order",
    severity="warning",
    line="A section, a paragraph or a sentence stands where a reader does not expect it.",
    about="""\
`order/<Category>`: part of the story stands where an editor would not leave it. It is a warning when the rule is sure,
and otherwise an info. **Move this … later** (or earlier) moves it, and **Reorder the story** makes the moves of all the
findings that are shown, as one edit. It would rather miss a fault than mark a sound story, most of all in an incident
report, and shows at most 10 findings at once.

The largest unit comes first:

- A **section** or a **paragraph** gets one finding and moves whole, with its lists, tables and subsections. Numbered
  headings still count up. The rule weighs what has been told by each point of the story, and what the headings promise.
  It does this in a text of up to 250 sentences and 80 paragraphs and headings.
- A **sentence**, or a run of them, goes among its own kind. The rule weighs how sure its label is, how far it is from
  its usual place, its wording, its neighbours, its heading, and whether its subject is that of a far part of the story.
- A sentence goes under the heading that promises it when that section is empty or holds only a prompt.
- A sentence that points back at something that only comes after it ("Those cages…", "this second alert", "The
  remaining 31…", "That is why…") is an info. Its fix puts it after what introduces it. This needs the model's heads,
  and a text of up to 250 sentences.

What is left alone:

- A result among the first three sentences is a lede, and so is an opening paragraph of results that the story tells
  again. A kicker, or a line of a box of facts, is no fault either.
- Summaries, timelines, table cells, asides such as "References" and a closing "About us" are never moved, and nothing
  moves into them.
- A sentence under a heading that promises its category is in place, and a story may have several rounds of problem and
  solution. A problem is never moved into the results.
- A sentence that leans on the one before ("This…", "It…") stays with it, and travels with it. A pronoun or a problem
  that is in the right place, and that a stray only interrupts, stays behind.

A move changes no word and keeps all markup. Each one brings the story nearer its usual order, or a sentence to its
heading or after what it points at, so moves come to an end.

In [a genre of your own](genres.md), it marks a section that stands on the wrong side of another.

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
    suits="profile",
    priority=30,
    fixes_when_named=True,
)
