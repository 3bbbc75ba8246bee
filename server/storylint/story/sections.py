"""What the headings say about the sentences under them."""

import re
from functools import lru_cache
from typing import Literal

from storylint.document import Document, Heading
from storylint.facts.timeline import TIMELINE_HEADING
from storylint.profile.types import Profile

# A summary and a timeline tell the story out of its usual order, on purpose. An aside is not part of the telling.
Role = Literal["body", "summary", "timeline", "aside"]

_ROLES: dict[Role, re.Pattern[str]] = {
    "summary": re.compile(
        r"\W*(\d+\W+)?((executive|issue|incident|project|management|brief|short) )?"
        r"(summary|abstract|tl;? ?dr|at a glance|in brief)\W*$",
        re.IGNORECASE,
    ),
    "timeline": TIMELINE_HEADING,
    "aside": re.compile(
        r"\W*(about the authors?|appendix|references|footnotes|acknowledge?ments|credits|attendees|further reading"
        r"|learn more|contact( us| details)?|glossary|highlights|key (facts|figures|takeaways)|by the numbers)\W*$",
        re.IGNORECASE,
    ),
}
_CLOCK_TIME = re.compile(r"\W{0,3}(\w{3,9}[ ,]{1,2})?(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[:.h]\d\d\b(?![%.]))")
# Longer headings are headlines: they mention things without promising them.
_MAX_LABEL_WORDS = 5


@lru_cache(maxsize=1024)
def heading_role(title: str) -> Role:
    return next((role for role, pattern in _ROLES.items() if pattern.match(title)), "body")


def title_of(document: Document) -> Heading | None:
    """The heading that opens the document, unless it is merely the first of its sections."""
    first = document.headings[0] if document.headings else None
    if first is None or (document.sentences and document.sentences[0].start < first.start):
        return None
    return first if first.level == 1 or all(other.level > first.level for other in document.headings[1:]) else None


def summary_heading(document: Document) -> Heading | None:
    return next((heading for heading in document.headings if heading_role(heading.text) == "summary"), None)


def _section_roles(document: Document) -> list[Role]:
    """A subsection has the role of its section, unless that section holds the whole rest of the story."""
    roles: list[Role] = []
    outer: Role = "body"
    until, title = 0, title_of(document)
    for heading in document.headings:
        role = "timeline" if _CLOCK_TIME.match(heading.text) else heading_role(heading.text)
        if heading is title:
            role = role if role == "summary" and len(document.headings) > 1 else "body"
        elif role != "body" and heading.start >= until:
            is_open_ended = role == "summary" and heading.section_end >= document.headings[-1].end
            outer, until = role, 0 if is_open_ended else heading.section_end
        roles.append(outer if heading.start < until else role)
    return roles


def sentence_roles(document: Document) -> tuple[Role, ...]:
    """An entry that opens with a time is part of a timeline under any heading."""
    of_heading = _section_roles(document)
    roles: list[Role] = []
    block, timed = None, False
    for sentence in document.sentences:
        if sentence.block != block:
            block, timed = sentence.block, bool(_CLOCK_TIME.match(sentence.text))
        role = "body" if sentence.heading is None else of_heading[sentence.heading]
        roles.append("timeline" if timed and role == "body" else role)
    return tuple(roles)


@lru_cache(maxsize=1024)
def promised(title: str, profile: Profile) -> tuple[str, ...]:
    """The categories that a heading such as "Results" promises."""
    if len(title.split()) > _MAX_LABEL_WORDS:
        return ()
    return tuple(
        category
        for category in profile.categories
        if any(
            re.search(rf"\b{re.escape(word)}s?\b", title, re.IGNORECASE) for word in profile.advice[category].headings
        )
    )
