"""`detail/<Category>` and `detail/section`: something is there, but says too little."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from storylint.document import Heading
from storylint.rules.finding import Finding
from storylint.rules.lack import is_called_missing
from storylint.rules.prompts import add_detail
from storylint.rules.remarks import on_sentence
from storylint.rules.rule import Rule, profile_subjects
from storylint.rules.specifics import has_figure, vagueness
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.sections import heading_role, sentences_under, title_of
from storylint.wording.actions import open_actions

# A section fails its heading only when no sentence in it is even this likely to deliver.
FAINT = 0.15
_NONE_TRACKED = "None of these actions has an owner, a date or a ticket. Add them, or say where they are tracked."


def _without_figure(analysis: Analysis, category: str, message: str) -> Iterator[Finding]:
    sentences, labels, members = analysis.document.sentences, analysis.labels, analysis.members(category)
    # A figure in a sentence that only may be of this kind is still a figure.
    possible = (sentences[index].text for index in np.flatnonzero(analysis.column(category) >= FAINT))

    # This only chooses which sentence to mark. The model's own verdict outweighs vague words and the category.
    def vagueness_of(index: int) -> float:
        label = labels[index]
        return (
            0.5 * min(vagueness(sentences[index].text), 3) + label.probabilities[category] + 3 * ("vague" in label.foci)
        )

    if members and not any(map(has_figure, possible)):
        vaguest = max(members, key=vagueness_of)
        sentence, fixes = sentences[vaguest], partial(add_detail, analysis, category, after=vaguest)
        yield Finding(f"detail/{category}", "info", sentence.start, sentence.end, message, sentence.text, fixes=fixes)


def _without_owner(analysis: Analysis, category: str, message: str) -> Iterator[Finding]:
    actions = list(open_actions(analysis, category))
    # A vague action has to be rewritten before anyone can own it.
    loose = [a for a in actions if not a.is_tracked and "vague_action" not in analysis.labels[a.sentence].foci]
    if len(loose) > 1 and not any(action.is_tracked for action in actions):
        links = [(action.sentence, "Nor has this.") for action in loose[1:]]
        yield on_sentence(analysis, f"detail/{category}", "hint", loose[0].sentence, _NONE_TRACKED, links=links)
    else:
        yield from (on_sentence(analysis, f"detail/{category}", "hint", action.sentence, message) for action in loose)


class _Section(NamedTuple):
    heading: Heading
    promised: tuple[str, ...]
    # Its sentences that hold no leftover.
    finished: list[int]


@once_an_analysis
def _sections(analysis: Analysis) -> list[_Section]:
    """Those that are empty, or that promise only what is required."""
    document, required, found = analysis.document, set(analysis.profile.required), []
    title, opening = title_of(document), document.sentences[0].start
    for heading, categories in zip(document.headings, analysis.promises, strict=True):
        is_subtitle = heading.start < opening and not categories
        # An empty summary is the coverage rule's to report, with a draft; a timeline's headings are its entries.
        if heading is title or is_subtitle or heading_role(heading.text) == "summary":
            continue
        if heading.is_empty or (categories and required.issuperset(categories)):
            under = sentences_under(document, heading)
            found.append(_Section(heading, categories, [index for index in under if index not in analysis.unfinished]))
    return found


def _unkept(analysis: Analysis, section: _Section) -> Iterator[Finding]:
    heading, categories, finished = section
    if heading.is_empty:
        message = "This section is empty. Fill it in or remove its heading."
    else:
        if not finished or any(analysis.labels[i].probabilities[c] >= FAINT for i in finished for c in categories):
            return
        advice = analysis.profile.advice[categories[0]]
        message = f"This heading promises the {advice.noun}, but nothing under it gives one. {advice.advice}"
    rule = f"detail/{categories[0] if categories else 'section'}"
    fixes = partial(add_detail, analysis, categories[0], section=heading) if categories else tuple
    yield Finding(rule, "info", heading.start, heading.end, message, heading.text, fixes=fixes)


def check(analysis: Analysis) -> Iterator[Finding]:
    if not analysis.is_scored:
        return
    missing = {category for category in analysis.profile.required if is_called_missing(analysis, category)}
    for category in analysis.profile.categories:
        advice = analysis.profile.advice[category]
        if advice.needs_figure and category not in missing:
            yield from _without_figure(analysis, category, advice.needs_figure)
        if advice.needs_owner:
            yield from _without_owner(analysis, category, advice.needs_owner)
    for section in _sections(analysis):
        if missing.isdisjoint(section.promised):
            yield from _unkept(analysis, section)


RULE = Rule(
    name="detail",
    severity="info",
    line="A result, an action or a section is there, but says too little.",
    about="""\
The finding's name says what is thin:

- `detail/Benefit` and `detail/Impact`: no result or impact gives a figure or a before and after. The vaguest one is
  marked.
- `detail/Solution`, or any other part: a section is empty, or does not deliver what its heading promises, as when
  "Results" holds only plans.
- `detail/section`: any other section is empty.
- `detail/Follow_Up`, which is only a hint: an action that is still to be done has no owner, date or ticket. An Owner
  column, a status of done and one owner for a whole list all count. A report that tracks none of its actions gets a
  single finding.

A part that is missing altogether is marked by [`depth`](#depth) instead.
""",
    failing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Drivers now see each route on a phone, and planners have their evenings back.
""",
    passing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
""",
    check=check,
    ahead=_sections,
    yields_to=("claim/vague", "claim/hype"),
    subjects=lambda: {*profile_subjects(), "section"},
)
