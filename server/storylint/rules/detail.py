"""`detail/<Category>` and `detail/section`: something is there, but says too little."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from storylint.document import Heading, Sentence
from storylint.rules.finding import Finding
from storylint.rules.prompts import add_detail
from storylint.rules.rule import Rule, profile_subjects
from storylint.rules.specifics import has_figure, is_accounted_for, vagueness
from storylint.story.analysis import Analysis
from storylint.story.sections import heading_role, promised, title_of

# A section fails its heading only when no sentence in it is even this likely to deliver.
FAINT = 0.15
SURE = 0.7


def _members(analysis: Analysis, category: str) -> list[int]:
    return [index for index, label in enumerate(analysis.labels) if category in label.categories]


def _without_figure(analysis: Analysis, category: str, message: str) -> Iterator[Finding]:
    sentences, labels, members = analysis.document.sentences, analysis.labels, _members(analysis, category)
    # A figure in a sentence that only may be of this kind is still a figure.
    possible = (s.text for s, label in zip(sentences, labels, strict=True) if label.probabilities[category] >= FAINT)
    if members and not any(map(has_figure, possible)):
        vaguest = max(
            members, key=lambda i: 0.5 * min(vagueness(sentences[i].text), 3) + labels[i].probabilities[category]
        )
        sentence, fixes = sentences[vaguest], partial(add_detail, analysis, category, after=vaguest)
        yield Finding(f"detail/{category}", "info", sentence.start, sentence.end, message, sentence.text, fixes=fixes)


def _surroundings(text: str, block: list[Sentence]) -> str:
    """A paragraph, or the whole of a list item's or table row's line, since the owner is often in another cell."""
    start, end = block[0].start, block[-1].end
    line_end = text.find("\n", end, end + 500)
    return text[max(text.rfind("\n", 0, start) + 1, start - 500) : line_end if line_end >= 0 else end + 500]


def _without_owner(analysis: Analysis, category: str, message: str) -> Iterator[Finding]:
    document = analysis.document
    for _, pairs in groupby(zip(document.sentences, analysis.labels, strict=True), lambda pair: pair[0].block):
        block = list(pairs)
        actions = [sentence for sentence, label in block if label.probabilities[category] >= SURE]
        if actions and not is_accounted_for(_surroundings(document.text, [sentence for sentence, _ in block])):
            yield Finding(f"detail/{category}", "hint", actions[0].start, actions[0].end, message, actions[0].text)


def _section(analysis: Analysis, heading: Heading) -> Iterator[Finding]:
    document, profile = analysis.document, analysis.profile
    categories = promised(heading.text, profile)
    if heading.is_empty:
        message = "This section is empty. Fill it in or remove its heading."
    else:
        if not categories or not set(categories) <= set(profile.required):
            return
        first, end = (
            bisect_left(document.sentences, at, key=lambda s: s.start) for at in (heading.end, heading.section_end)
        )
        labels = [analysis.labels[index] for index in range(first, end) if index not in analysis.unfinished]
        if not labels or any(label.probabilities[c] >= FAINT for label in labels for c in categories):
            return
        advice = profile.advice[categories[0]]
        message = f"This heading promises the {advice.noun}, but nothing under it gives one. {advice.advice}"
    rule = f"detail/{categories[0] if categories else 'section'}"
    fixes = partial(add_detail, analysis, categories[0], section=heading) if categories else tuple
    yield Finding(rule, "info", heading.start, heading.end, message, heading.text, fixes=fixes)


def check(analysis: Analysis) -> Iterator[Finding]:
    if not analysis.is_scored:
        return
    for category in analysis.profile.categories:
        advice = analysis.profile.advice[category]
        if advice.needs_figure:
            yield from _without_figure(analysis, category, advice.needs_figure)
        if advice.needs_owner:
            yield from _without_owner(analysis, category, advice.needs_owner)
    title = title_of(analysis.document)
    for heading in analysis.document.headings:
        # An empty summary is the coverage rule's to report, with a draft; a timeline's headings are its entries.
        if heading is not title and heading_role(heading.text) != "summary":
            yield from _section(analysis, heading)


RULE = Rule(
    name="detail",
    severity="info",
    line="A result, an action or a section is there, but says too little.",
    about="""\
- `detail/Benefit`, `detail/Impact`, an info: no sentence of the category gives a figure or a before and after; the
  vaguest is marked.
- `detail/<Category>`, an info: a section is empty, or nothing in it delivers its heading, as with "Results" that holds
  only plans.
- `detail/section`, an info: a section whose heading promises no category is empty.
- `detail/Follow_Up`, a hint: an action that is still to be done has no owner, date or ticket.
""",
    failing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
The new system improved performance significantly.
""",
    passing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
""",
    check=check,
    subjects=lambda: {*profile_subjects(), "section"},
)
