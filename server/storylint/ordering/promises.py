"""What each heading leads a reader to expect under it."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from storylint.document import Document
from storylint.profile.types import Profile
from storylint.story.sections import promised, title_of

# Longer headings are headlines.
_MAX_WORDS = 7
_NUMBERING = re.compile(r"^(?:\d[\d.]*|[A-Z]\.)[.)]?\s+|\W+$")


@cache
def _hints(genre: str) -> dict[str, re.Pattern[str]]:
    patterns = tomllib.loads((Path(__file__).parent / "headings.toml").read_text("utf-8")).get(genre, {})
    joined = {category: "".join(pattern.splitlines()) for category, pattern in patterns.items()}
    return {category: re.compile(rf"\b(?:{pattern})(?:\b|$)", re.IGNORECASE) for category, pattern in joined.items()}


@lru_cache(maxsize=1024)
def _expected(title: str, profile: Profile) -> tuple[str, ...]:
    words = _NUMBERING.sub("", title)
    hints = _hints(profile.genre) if len(words.split()) <= _MAX_WORDS else {}
    return (*promised(title, profile), *(category for category, hint in hints.items() if hint.search(words)))


def heading_promises(document: Document, profile: Profile, end: int) -> NDArray[np.float64]:
    """For each heading before `end`, the categories that it, or else the one above it, promises.

    A last row stands for no heading.
    """
    categories, title, until = profile.categories, title_of(document), 0
    promises = np.zeros((len(document.headings) + 1, len(categories)))
    for index, heading in enumerate(document.headings):
        if heading.start >= end:
            break
        if own := () if heading is title else _expected(heading.text, profile):
            promises[index], until = [category in own for category in categories], heading.section_end
        elif heading.start < until:
            promises[index] = promises[index - 1]
    return promises
