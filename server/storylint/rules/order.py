"""`order/<Category>`: a section, a paragraph or a sentence stands where a reader does not expect it."""

from dataclasses import replace
from functools import partial

from storylint.document import Document, Gap, Under, move, move_chunks
from storylint.ordering.moves import proposed_moves
from storylint.ordering.proposals import Move, Whole
from storylint.ordering.storyline import frame_of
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
The finding is a warning when Storylint is sure, and otherwise an info. It is named after the part that is out of
place, as in `order/Problem`. **Move this … later** (or earlier) makes one move, and **Reorder the story** makes all
the moves that are shown, as one edit. A move changes no word and keeps all markup. Storylint would rather miss a fault
than mark a sound story, above all in an incident report, and it shows at most 10 of these findings at once.

It looks for the largest thing to move first:

- A **section** or a **paragraph** moves whole, with its lists, tables and subsections, and numbered headings still
  count up afterwards. This is tried in a text of up to 250 sentences and 80 paragraphs and headings.
- A **sentence**, or a run of them, goes among others of its kind. Storylint weighs its wording, its usual place, its
  neighbours, its heading and what it is about.
- A sentence goes under the heading that promises it, if that section is empty or holds only a prompt.
- A sentence that points back at something that comes later ("Those cages…", "That is why…") is an info, in a text of
  up to 250 sentences. The fix puts it after what it points at.

These are left alone:

- A result in the first three sentences, an opening paragraph of results that the story tells again, a closing line and
  a box of facts.
- Summaries, timelines, table cells, asides such as "References" and a closing "About us". Nothing moves into them
  either.
- A sentence under a heading that promises it. A story may have several rounds of problem and solution, and a problem
  is never moved into the results.
- A sentence that leans on the one before ("This…", "It…"). It travels with that sentence, unless it is already in the
  right place and a stray sentence has only come between.

Each move brings the story nearer to its usual order, so the moves come to an end. In [a genre of your own](genres.md),
the rule marks a section that stands on the wrong side of another. With `order = "paper"` in your
[settings](settings.md), it marks every sentence outside its usual place, which is about a third of any story.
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
    ahead=frame_of,
    subjects=profile_subjects,
    suits="profile",
    priority=30,
    fixes_when_named=True,
)
