"""What the headings say about the sentences under them."""

import re
from bisect import bisect_right
from itertools import takewhile
from typing import Literal

from storylint.document import Document, Heading
from storylint.document.types import starting_in
from storylint.facts.timeline import TIMELINE_HEADING
from storylint.memory import by_word, recall, remembered
from storylint.profile.headings import named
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
# These head a summary only at the top of a story that has no other. An overview may be background even there.
_OPENING = re.compile(
    r"\W*(\d+\W+)?(synopsis|in short|in a nutshell|in summary|(the )?short (version|story)|the gist|snapshot"
    r"|(the )?bottom line( up front)?|bluf|the story in (brief|short)|(case study|quick|exec) summary"
    r"|summary of (the )?(incident|outage|project|events))\W*$",
    re.IGNORECASE,
)
OVERVIEW = re.compile(
    r"\W*(\d+\W+)?((executive|incident|outage|project|case study|brief|quick) )?overview\W*$", re.IGNORECASE
)
_TELLS_OUTCOME = re.compile(
    r"\b(?:(?:cut(?:ting)?|reduc\w+|fell|fallen|dropped|rose|risen|increased|decreased|improved|raised|sav(?:e[ds]|ing))"
    r"\b[^.]{0,60}(?:\d|half|third|quarter)|halved|now takes|outage|unavailable|(?:down|offline|failed|degraded) for"
    r"|(?:could not|unable to)[^.]{0,60} for)|(?:%|per ?cent) (?:less|fewer|faster|drop|fall|cut|rise|reduction)",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"\W*(about\b|who we are|contact\b|get in touch|(work|talk) (with|to) us|(find out|learn|read) more|(ready|want) to"
    r"|(for )?(more|further) information|notes? (to|for) editors|related\b|share this|disclaimer)",
    re.IGNORECASE,
)
_LONGEST_OVERVIEW = 12
_CLOCK_TIME = re.compile(r"\W{0,3}(\w{3,9}[ ,]{1,2})?(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[:.h]\d\d\b(?![%.]))")
# Longer headings are headlines: they mention things without promising them.
_MAX_LABEL_WORDS = 5


@by_word(1024)
def heading_role(title: str) -> Role:
    return next((role for role, pattern in _ROLES.items() if pattern.match(title)), "body")


def title_of(document: Document) -> Heading | None:
    """The heading that opens the document, unless it is merely the first of its sections."""
    first = document.headings[0] if document.headings else None
    if first is None or (document.sentences and document.sentences[0].start < first.start):
        return None
    return first if first.level == 1 or all(other.level > first.level for other in document.headings[1:]) else None


def _opening_summary(document: Document) -> Heading | None:
    title = title_of(document)
    first = int(title is not None and not (_OPENING.match(title.text) or OVERVIEW.match(title.text)))
    if len(document.headings) < first + 2 or (document.front_matter and document.front_matter.summary):
        return None
    heading, following = document.headings[first : first + 2]
    if not (_OPENING.match(heading.text) or OVERVIEW.match(heading.text)):
        return None
    opening = takewhile(lambda sentence: sentence.start < following.start, document.sentences)
    texts = [sentence.text for sentence in opening if sentence.heading == first]
    is_story_in_brief = len(texts) <= _LONGEST_OVERVIEW and any(map(_TELLS_OUTCOME.search, texts))
    return heading if texts and (is_story_in_brief or _OPENING.match(heading.text)) else None


def summary_heading(document: Document) -> Heading | None:
    named = (heading for heading in document.headings if heading_role(heading.text) == "summary")
    return next(named, None) or _opening_summary(document)


def section_roles(document: Document) -> list[Role]:
    """A subsection has the role of its section, unless that section holds the whole rest of the story."""
    roles: list[Role] = []
    outer: Role = "body"
    until, title, summary = 0, title_of(document), summary_heading(document)
    for heading in document.headings:
        role = "timeline" if _CLOCK_TIME.match(heading.text) else heading_role(heading.text)
        role = "summary" if heading is summary else role
        if heading is title:
            role = role if role == "summary" and len(document.headings) > 1 else "body"
        elif role != "body" and heading.start >= until:
            is_open_ended = role == "summary" and heading.section_end >= document.headings[-1].end
            outer, until = role, 0 if is_open_ended else heading.section_end
        roles.append(outer if heading.start < until else role)
    return roles


def sentences_under(document: Document, heading: Heading) -> range:
    return starting_in(document.sentences, heading.end, heading.section_end)


def end_of_telling(document: Document) -> int:
    """Where the closing sections start that are no part of the story, such as "About us"; else where the text ends."""
    end = len(document.text)
    opening = document.sentences[0].start if document.sentences else end
    for heading in reversed(document.headings):
        if heading.start < opening:
            break
        if heading.section_end >= end and (_BOILERPLATE.match(heading.text) or heading_role(heading.text) == "aside"):
            end = document.blocks[bisect_right(document.blocks, heading.start, key=lambda block: block.line) - 1].line
    return end


def _opens_with_time(text: str) -> bool:
    return bool(_CLOCK_TIME.match(text))


def sentence_roles(document: Document) -> tuple[Role, ...]:
    """An entry that opens with a time is part of a timeline under any heading."""
    of_heading, opens_with_time = section_roles(document), recall(_opens_with_time)
    roles: list[Role] = []
    block, timed = None, False
    for sentence in document.sentences:
        if sentence.block != block:
            block, timed = sentence.block, opens_with_time(sentence.text)
        role = "body" if sentence.heading is None else of_heading[sentence.heading]
        roles.append("timeline" if timed and role == "body" else role)
    return tuple(roles)


@remembered
def promised(title: str, profile: Profile) -> tuple[str, ...]:
    """The categories that a heading such as "Results" promises."""
    if own := named(title, profile):
        return own
    if len(title.split()) > _MAX_LABEL_WORDS:
        return ()
    return tuple(
        category
        for category in profile.categories
        if title.lower().strip(" .:") in profile.advice[category].whole_headings
        or any(
            re.search(rf"\b{re.escape(word)}s?\b", title, re.IGNORECASE) for word in profile.advice[category].headings
        )
    )
