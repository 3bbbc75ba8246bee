"""The "Add ... detail" fix: a prompt, inserted where its category belongs."""

from collections.abc import Iterator
from math import inf

import numpy as np

from storylint.document import Edit, Gap, Heading, Placeholder, can_land, insert_paragraph
from storylint.document.containers import aside_around
from storylint.ordering.cues import tells_plan
from storylint.ordering.storyline import storyline_of
from storylint.profile.template import prompt, prompt_label
from storylint.profile.types import spoken
from storylint.rules.finding import Fix
from storylint.rules.own_prompts import own_insertion
from storylint.story.analysis import Analysis
from storylint.story.sections import title_of

# The work is told once this many sentences' worth of it have passed. Plans are looked for in this many last sentences.
LATE, PLANS = 1, 6
# A sentence must be this much of an earlier category to draw a prompt past it.
RELUCTANCE = 0.3


def waiting_prompt(analysis: Analysis, subject: str) -> Placeholder | None:
    """A prompt for this category that the writer has not yet replaced."""
    return next((p for p in analysis.document.placeholders if p.text.startswith(prompt_label(subject))), None)


def sections_for(analysis: Analysis, category: str) -> Iterator[Heading]:
    """The headings, apart from the title, that promise this category."""
    if category in analysis.profile.own:
        return (analysis.document.headings[own.heading] for own in analysis.outline if category in own.categories)
    title = title_of(analysis.document)
    headings = zip(analysis.document.headings, analysis.promises, strict=True)
    return (heading for heading, promised in headings if category in promised and heading is not title)


def _home(analysis: Analysis, subject: str) -> int:
    """The column of the category that a prompt stands among."""
    return analysis.profile.modelled.categories.index(analysis.profile.advice[subject].home or subject)


def _home_section(analysis: Analysis, subject: str) -> Heading | None:
    """The first section of the telling that promises it; one that promises little else is better."""
    story = storyline_of(analysis)
    promising = np.flatnonzero(story.heading_promises[:, _home(analysis, subject)]).tolist()
    told = [index for index in promising if story.heading_roles[index] == "body"]
    return (
        analysis.document.headings[min(told, key=lambda index: story.heading_promises[index].sum())] if told else None
    )


def sentence_to_follow(analysis: Analysis, subject: str) -> int:
    """The sentence after which this category has the earlier ones behind it and the later ones ahead; -1 for none."""
    story, home = storyline_of(analysis), _home(analysis, subject)
    template = analysis.profile.guide.order
    ranks = np.array([template.index(category) for category in story.categories])
    promised_share = story.promises / np.maximum(story.promises.sum(1), 1)[:, None]
    told = np.where(
        story.promises.any(1, keepdims=True), (story.probabilities + 2 * promised_share) / 3, story.probabilities
    )
    # Once the work is told, what reads as an opening is boilerplate, and a prompt stays above it and above plans.
    is_closing = told[:, story.categories.index(analysis.plot.remedy)].cumsum() > LATE
    is_closing &= np.arange(len(story)) >= len(story) / 2
    told[is_closing, ranks.argmin()] = 0
    told[[index for index in np.flatnonzero(is_closing)[-PLANS:] if tells_plan(story.sentences[index].text)]] = 0
    fit = np.concatenate([[0], ((told @ np.where(ranks <= ranks[home], 1, -1) - RELUCTANCE) * story.is_body).cumsum()])
    # A paragraph is better left whole, and a sentence must stay beside the one that it leans on.
    fit[1:-1] -= 1.2 * (story.blocks[1:] == story.blocks[:-1]) + 2 * story.leans[1:]
    fit -= len(story) * ~(np.append(False, story.is_body) | np.append(story.is_body, False))
    return int(fit.argmax()) - 1


def is_prompted(analysis: Analysis, index: int, text: str) -> bool:
    """Does this prompt wait after that sentence, or after its list, table or aside?"""
    document = analysis.document
    end, group = document.sentences[index].end, document.blocks[document.sentences[index].block].group
    waiting = [p.start for p in document.placeholders if p.start >= end and p.text.startswith(text.partition(":")[0])]
    if not waiting:
        return False
    passed = aside.end if (aside := aside_around(document, end - 1, end - 1)) else 0
    beyond = (s for s in document.sentences[index:] if document.blocks[s.block].group != group and s.start >= passed)
    return min(waiting) <= next((sentence.start for sentence in beyond), inf)


def prompt_after(analysis: Analysis, index: int, text: str) -> Edit:
    document = analysis.document
    sentence, following = document.sentences[index], document.sentences[index + 1 : index + 2]
    is_inline = following and following[0].block == sentence.block and can_land(document, Gap(index, "after"))
    if is_inline and not aside_around(document, sentence.end, sentence.start):
        return Edit(sentence.end, sentence.end, f" {text}")
    return insert_paragraph(document, sentence.start, text)


def prompt_fix(analysis: Analysis, index: int, title: str, text: str) -> list[Fix]:
    return [Fix(title, (prompt_after(analysis, index, text),), text)]


def insertion(analysis: Analysis, subject: str, text: str, section: Heading | None = None) -> Edit:
    document = analysis.document
    if analysis.profile.is_new_genre or subject in analysis.profile.own:
        return own_insertion(analysis, subject, text)
    section = section or _home_section(analysis, subject)
    if section:
        own = [s for s in document.sentences if s.heading is not None and document.headings[s.heading] is section]
        return insert_paragraph(document, own[-1].start if own else section.start, text)
    index = sentence_to_follow(analysis, subject)
    if index < 0 or (index + 1 < len(document.sentences) and not storyline_of(analysis).is_body[index]):
        return insert_paragraph(document, document.sentences[index + 1].start, text, before=True)
    return prompt_after(analysis, index, text)


def add_detail(
    analysis: Analysis, subject: str, *, after: int | None = None, section: Heading | None = None
) -> list[Fix]:
    """After a given sentence, in a given section, or else where it fits best. Never a second prompt."""
    if waiting_prompt(analysis, subject):
        return []
    text = prompt(analysis.profile, subject)
    edit = insertion(analysis, subject, text, section) if after is None else prompt_after(analysis, after, text)
    is_absent = subject in analysis.profile.own and not any(sections_for(analysis, subject))
    title = f"Add the {analysis.profile.advice[subject].noun}" if is_absent else f"Add {spoken(subject)} detail"
    return [Fix(title, (edit,), text)]
