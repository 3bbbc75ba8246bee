"""Whether a sentence says anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from storylint.story.markers.finder import Marker
from storylint.story.markers.gazetteer import bundled_gazetteer

# A sentence needs this many words that are not names to say anything.
MIN_PLAIN_WORDS = 3
# This many names in a row are a list, whatever introduces them.
LIST_LENGTH = 4
_JOINERS = frozenset(("and", "or", "plus", "also"))


@dataclass(frozen=True, slots=True)
class Content:
    wording: str
    is_padding: bool
    # Whether it is padding that names tools.
    is_tool_list: bool


def _says_nothing(text: str, names: Sequence[tuple[int, int]]) -> bool:
    """A few words, a name alone, or a list of names."""
    words = [word for word in re.finditer(r"\w[\w.+#'-]*", text) if word[0] not in _JOINERS]
    plain = sum(w[0][0].islower() and not any(start <= w.start() < end for start, end in names) for w in words)
    is_list = text.count(",") + text.count(";") >= LIST_LENGTH - 2 and len(words) - plain >= max(LIST_LENGTH + 1, plain)
    return bool(names and is_list) or (plain < MIN_PLAIN_WORDS and (bool(names) or len(words) <= MIN_PLAIN_WORDS))


def content_of(text: str, markers: Sequence[Marker]) -> Content:
    names = [(marker.start, marker.end) for marker in markers if marker.kind == "Skill"]
    names += [(start, end) for start, end, _ in bundled_gazetteer("Skill").find(text)]
    is_padding = _says_nothing(text, names)
    return Content(" ".join(re.findall(r"\w+", text.lower())), is_padding, is_padding and bool(names))
