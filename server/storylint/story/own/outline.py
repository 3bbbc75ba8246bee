"""The sections of a draft whose headings name a team's own categories. Under one, the heading decides."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storylint.document import Document, Heading
from storylint.profile.headings import named, named_exactly
from storylint.profile.own import GUIDANCE_LEAD
from storylint.profile.types import Profile
from storylint.story.sections import sentences_under, title_of

_WORD = re.compile(r"[^\W_]+")
# So few words of the guidance are an answer that it offers, such as "Accepted" or "No known risks".
_LONGEST_CHOICE = 3


class Headed(NamedTuple):
    # Into the document's headings and its sentences.
    heading: int
    sentences: range
    categories: tuple[str, ...]


def section_level(headings: Sequence[Heading], names: Mapping[int, tuple[str, ...]]) -> int:
    """The shallowest level at which two different parts are headed."""
    levels = sorted({headings[index].level for index in names})
    kinds = ({own for index, own in names.items() if headings[index].level == level} for level in levels)
    return next((level for level, own in zip(levels, kinds, strict=True) if len(own) > 1), levels[0] if levels else 0)


def outline_from(document: Document, names: Mapping[int, tuple[str, ...]]) -> list[Headed]:
    """`names` are by heading. The "Drawbacks" of one alternative, in a subsection, are not those of the whole."""
    headings, found, until = document.headings, list[Headed](), 0
    level = section_level(headings, names)
    for index in sorted(names):
        heading = headings[index]
        if heading.level <= level or heading.start >= until:
            own = sentences_under(document, heading)
            if found and found[-1].sentences.stop > own.start:
                found[-1] = found[-1]._replace(sentences=range(found[-1].sentences.start, own.start))
            found.append(Headed(index, own, names[index]))
            until = heading.section_end
    return found


def outline_of(document: Document, profile: Profile) -> list[Headed]:
    if not profile.own:
        return []
    title = title_of(document)
    names = ((named_exactly if heading is title else named)(heading.text, profile) for heading in document.headings)
    return outline_from(document, {index: own for index, own in enumerate(names) if own})


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text))} "


def is_filled(document: Document, section: Headed, profile: Profile) -> bool:
    """With more than prompts, leftovers and the template's own guidance. Code or a picture will do."""
    heading = document.headings[section.heading]
    guidance = _words(" ".join(profile.advice[category].advice for category in section.categories))
    if section.sentences:
        if any(_words(document.sentences[index].text) not in guidance for index in section.sentences):
            return True
        words = _words(" ".join(document.sentences[index].text for index in section.sentences))
        return len(words.split()) <= _LONGEST_CHOICE and guidance != _words(GUIDANCE_LEAD + words)
    return not heading.is_empty and not any(heading.end <= p.start < heading.section_end for p in document.placeholders)
