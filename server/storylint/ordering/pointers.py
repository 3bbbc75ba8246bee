"""Words that point back at something which the reader must have met: "Those cages", "That is why"."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

# "This" and "these" are left out: they as often give a new name to what was just said.
_PATTERNS: dict[Literal["part", "thing", "reason"], re.Pattern[str]] = {
    "part": re.compile(r"\b(?:this|that) second (?P<noun>[a-z]{3,})\b|^the remaining (?:\d[\d,]*|ones)\b", re.I),
    "thing": re.compile(r"(?:^|(?<=after )|(?<=with ))(?:that|those) (?P<noun>[a-z]{4,})\b", re.I),
    "reason": re.compile(
        r"^(?:that(?: is|'s|’s)(?: also)? why|because of th(?:is|at)(?=,)|for th(?:is|at) (?:same )?reason)\b"
        r"|\btherefore\b|\bfor the reason just given\b",
        re.I,
    ),
}


class Pointer(NamedTuple):
    # One part of a set, a thing by its name, or a reason.
    kind: Literal["part", "thing", "reason"]
    words: str
    noun: str


@lru_cache(maxsize=4096)
def pointer_in(text: str) -> Pointer | None:
    for kind, pattern in _PATTERNS.items():
        if found := pattern.search(text):
            return Pointer(kind, found[0], found.groupdict().get("noun") or "")
    return None
