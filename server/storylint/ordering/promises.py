"""What each heading leads a reader to expect under it."""

import re

import numpy as np
from numpy.typing import NDArray

from storylint.document import Document
from storylint.memory import remembered
from storylint.profile.types import Profile
from storylint.story.sections import promised, title_of

# Longer headings are headlines.
_MAX_WORDS = 7
_NUMBERING = re.compile(r"^(?:\d[\d.]*|[A-Z]\.)[.)]?\s+|\W+$")


@remembered
def expected(title: str, profile: Profile) -> tuple[str, ...]:
    words = _NUMBERING.sub("", title)
    hints = profile.guide.hints.items() if len(words.split()) <= _MAX_WORDS else ()
    patterns = ((category, rf"\b(?:{''.join(hint.splitlines())})(?:\b|$)") for category, hint in hints)
    return (*promised(title, profile), *(own for own, hint in patterns if re.search(hint, words, re.IGNORECASE)))


def heading_promises(document: Document, profile: Profile, end: int) -> NDArray[np.float64]:
    """For each heading before `end`, the categories that it, or else the one above it, promises.

    A last row stands for no heading.
    """
    categories, title, until = profile.categories, title_of(document), 0
    promises = np.zeros((len(document.headings) + 1, len(categories)))
    for index, heading in enumerate(document.headings):
        if heading.start >= end:
            break
        if own := () if heading is title else expected(heading.text, profile):
            promises[index], until = [category in own for category in categories], heading.section_end
        elif heading.start < until:
            promises[index] = promises[index - 1]
    return promises
