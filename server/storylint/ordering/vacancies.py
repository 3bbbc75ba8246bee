"""Sections that wait to be written, and the sentences elsewhere that they promise."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from storylint.document import Document, Heading, Under
from storylint.ordering.runs import EARLIER, LATER, Run, is_exempt, with_followers
from storylint.ordering.storyline import Storyline

# A sentence is plainly of one category when that is this likely, and no other is half as likely.
PLAINLY = 0.8


def _is_waiting(document: Document, heading: Heading) -> bool:
    return heading.is_empty or any(heading.end <= p.start < heading.section_end for p in document.placeholders)


def _is_in_place(story: Storyline, heading: int, category: int) -> bool:
    """No required part is promised on the wrong side of it, or the sentence would only have to move again."""
    is_required = np.isin(story.categories, story.profile.required)
    promises = story.heading_promises * is_required
    return not (promises[:heading, category + 1 :].any() or promises[heading + 1 :, :category].any())


def vacancy(story: Storyline, category: int) -> Under | None:
    """The heading that promises a category, if no such heading has a sentence yet."""
    document, promising = story.analysis.document, np.flatnonzero(story.heading_promises[:, category]).tolist()
    if not promising or story.promises[:, category].any():
        return None
    waiting = (i for i in promising if story.heading_roles[i] == "body" and _is_waiting(document, document.headings[i]))
    return next((Under(heading) for heading in waiting if _is_in_place(story, heading, category)), None)


def _plainly_of(story: Storyline, category: int) -> list[int]:
    others = np.delete(story.probabilities, category, axis=1).max(1)
    is_plain = (story.probabilities[:, category] >= PLAINLY) & (others < PLAINLY / 2) & story.is_body
    return [index for index in np.flatnonzero(is_plain).tolist() if not is_exempt(story, index)]


def awaited_runs(story: Storyline) -> Iterator[tuple[Run, Under]]:
    """Of the required categories. The last comes first, since each lands at the top of its section."""
    sentences = story.sentences
    for category in map(story.categories.index, story.profile.required):
        if not (under := vacancy(story, category)):
            continue
        start, plain = story.analysis.document.headings[under.heading].start, _plainly_of(story, category)
        stretches = groupby(enumerate(plain), lambda pair: (pair[1] - pair[0], sentences[pair[1]].block))
        for members in reversed([[index for _, index in group] for _, group in stretches]):
            first = sentences[members[0]]
            run = with_followers(story, members[0], members[-1], category, LATER if first.start < start else EARLIER)
            # What a writer put alone under a heading is taken to belong there.
            if run and sum(sentence.heading == first.heading for sentence in sentences) > run.tail - run.first + 1:
                yield run, under
