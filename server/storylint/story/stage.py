"""How far the writer has got. A draft is judged only once they have reached its end."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from storylint.document import Document, Heading, Placeholder
from storylint.profile.types import Profile
from storylint.story.own.outline import Headed, is_filled
from storylint.story.sections import promised, title_of

# `other` is prose that is no story, and `begun` a draft too young to judge.
Stage = Literal["other", "begun", "complete"]
# A draft of this length is judged whatever it holds; a shorter one only once it has reached its ending.
FULL_LENGTH = 10
BRIEF_LENGTH = 5
# One empty section is an oversight. This many are an outline.
_OUTLINE = 2


def required_in_order(profile: Profile) -> list[str]:
    order = profile.guide.order if profile.is_new_genre else profile.categories
    return [category for category in order if category in profile.required]


def _prompts_in(document: Document, heading: Heading) -> list[Placeholder]:
    return [p for p in document.placeholders if p.kind == "prompt" and heading.end <= p.start < heading.section_end]


def _unwritten(document: Document, profile: Profile) -> list[tuple[Heading, str]]:
    """The sections for a required category that hold nothing, or only prompts."""
    title, written = title_of(document), {sentence.heading for sentence in document.sentences}
    return [
        (heading, required[0])
        for index, heading in enumerate(document.headings)
        if index not in written and heading is not title
        if (required := [category for category in promised(heading.text, profile) if category in profile.required])
        if heading.is_empty
        or (
            _prompts_in(document, heading)
            and not any(heading.end <= sentence.start < heading.section_end for sentence in document.sentences)
        )
    ]


def _waiting_sections(document: Document, profile: Profile, outline: Sequence[Headed]) -> list[str]:
    """In a new genre, whose template may hold guidance and not prompts."""
    sections = list(takewhile(lambda own: not is_filled(document, own, profile), reversed(outline)))
    ahead = [
        (own, category) for own in reversed(sections) for category in own.categories if category in profile.required
    ]
    is_template = len(ahead) >= _OUTLINE or any(not document.headings[own.heading].is_empty for own, _ in ahead)
    return [category for _, category in ahead] if is_template else []


def _has_skipped_a_section(outline: Sequence[Headed], profile: Profile, waiting: list[str]) -> bool:
    """Then a last section that says "TBD" is a loose end, and no sign of a template that is being filled in."""
    headed = {category for section in outline for category in section.categories}
    earlier = takewhile(lambda category: category not in waiting, required_in_order(profile))
    return 2 * len(waiting) <= len(profile.required) and not headed.issuperset(earlier)


def waiting_categories(document: Document, profile: Profile, outline: Sequence[Headed]) -> list[str]:
    """In a template or an outline that the writer is still filling in, the required parts that wait for them."""
    if profile.is_new_genre and (waiting := _waiting_sections(document, profile, outline)):
        return [] if _has_skipped_a_section(outline, profile, waiting) else waiting
    unwritten = _unwritten(document, profile)
    reached = document.sentences[-1].start if document.sentences else -1
    ahead = [(heading, category) for heading, category in unwritten if heading.start > reached]
    prompted = [(heading, category) for heading, category in unwritten if not heading.is_empty]
    if len(ahead) >= _OUTLINE or any(not heading.is_empty for heading, _ in ahead):
        return [category for _, category in ahead]
    # Some writers begin with the results.
    return [category for _, category in prompted] if len(prompted) >= _OUTLINE else []


def next_prompt(document: Document) -> Placeholder | None:
    """The first after the last sentence; or else the first of all."""
    prompts = [placeholder for placeholder in document.placeholders if placeholder.kind == "prompt"]
    reached = document.sentences[-1].start if document.sentences else -1
    return next((prompt for prompt in prompts if prompt.start > reached), prompts[0] if prompts else None)


def _has_come_far(sentences: int, counts: Counter[str], profile: Profile) -> bool:
    """In a new genre, whose documents may be of any length. A long opening is still only an opening."""
    order = profile.guide.order
    reached = max((place for place, category in enumerate(order) if counts[category]), default=-1)
    ahead = sum(category in profile.required for category in order[reached + 1 :])
    if reached >= 0 and 2 * ahead > len(profile.required):
        return False
    has_arc = not ahead and 2 * sum(counts[category] > 0 for category in profile.required) >= len(profile.required)
    return sentences >= (1 if has_arc else min(FULL_LENGTH, profile.length))


def is_long_enough(sentences: int, counts: Counter[str], profile: Profile) -> bool:
    if profile.is_new_genre:
        return _has_come_far(sentences, counts, profile)
    # An added category, such as a call to action, is no part of the arc.
    required = required_in_order(profile.modelled)
    has_arc = counts[required[-1]] and 2 * sum(counts[category] > 0 for category in required) >= len(required)
    return sentences >= (BRIEF_LENGTH if has_arc else FULL_LENGTH)
